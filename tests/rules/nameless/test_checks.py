from itertools import product

import pytest
from icepool import Die, d6
from icepool import map as icepool_map

from rules.errors import Invalid
from rules.goods import Held
from rules.nameless import karma
from rules.nameless.check_planning import impact_modifier, tools
from rules.nameless.checks import DiceTraits, Outcome
from tests.rules.dice import loaded
from tests.rules.nameless.characters import attempts, pick, sheet

FACES = [{1, 6}, {1, 5, 6}, {1, 4, 5, 6}, {1, 3, 4, 5, 6}, {1, 2, 3, 4, 5, 6}]
DROWSY = [set(), {5}, {4, 5}, {3, 4, 5}, {2, 3, 4, 5}]


def oracle(target, extra, lucky, unlucky, narcolepsy, no_criticals) -> Die:
    """The book's procedure in icepool. `extra` is Gifted if positive, and Inept if negative."""

    def outcome(kept, again):
        if kept == 1 and again in FACES[lucky] and not no_criticals:
            return "critical success"
        if again in FACES[unlucky] and (kept == 6 or kept in DROWSY[narcolepsy]):
            return "fumble" if kept == 6 else "asleep"
        return "success" if kept <= target else "failure"

    kept = d6.lowest(1 + extra) if extra >= 0 else d6.highest(1 - extra)
    return icepool_map(outcome, kept, d6)


@pytest.mark.parametrize("extra", [-3, -1, 0, 1, 4])
@pytest.mark.slow
def test_the_odds_of_every_outcome_agree_with_icepool(extra):
    for target, *luck in product(range(8), range(5), range(5), range(5), (False, True)):
        traits = dict(zip(("lucky", "unlucky", "narcolepsy", "no_criticals"), luck, strict=True))
        ours = DiceTraits(gifted=max(0, extra), inept=max(0, -extra), **traits).odds(target)
        theirs = oracle(target, extra, *luck)
        assert ours == {each: theirs.probability(each.value) for each in Outcome}


def target(made, rating, **how):
    return [each.checks[-1].target.value for each in attempts(made, rating, **how)]


def test_yin_and_yang_turn_a_failure_but_never_a_fumble():
    [check] = attempts(sheet(power=3), "power")[0].checks
    missed = check.rolled(loaded(5, 1))
    fumbled = check.rolled(loaded(6, 1))
    assert (missed.shown, fumbled.shown) == ([5], [6, 1])
    assert missed.shifted("Yang", 2).outcome == Outcome.SUCCESS
    assert fumbled.shifted("Yang", 9).outcome == Outcome.FUMBLE
    assert fumbled.rerolled(0, loaded(1, 3)).outcome == Outcome.SUCCESS


def test_a_rating_is_split_before_its_modifiers():
    made = sheet(pick("sixth-sense"), power=8)
    assert target(made, "power", parts=[5, 3], modifier=-2) == [4, 2]
    assert target(made, "power", ways=3) == [4, 4, 3]
    for how in ({"parts": [5, 4]}, {"parts": [8, 0]}, {"ways": 9}):
        with pytest.raises(Invalid):
            target(made, "power", **how)


def test_an_attack_adds_the_weapon_and_brawn_for_close_combat_only():
    items = [
        Held("Axe", {"skill": "melee-weapons", "damage": 2}),
        Held("Gun", {"skill": "shoot", "damage": 3}),
    ]
    made = sheet(power=10, nimbleness=4, items=items)
    axe = tools(made, made.me, "melee-weapons")[-1]
    [gun] = tools(made, made.me, "shoot")
    assert target(made, "melee-weapons", tool=axe, resistance=3, defence=1) == [4 + 2 + 2 - 3 - 1]
    assert target(made, "shoot", tool=gun) == [4 + 3]


@pytest.mark.parametrize(
    ("more", "rating", "damage"),
    [
        ({"tier": "body"}, "brawl", 3),
        ({"tier": "body", "object": "Gloves"}, "melee-weapons", 3),
        ({"tier": "ranged"}, "shoot", 2),
        ({"tier": "mental"}, "focus", 2),
    ],
)
def test_a_natural_weapon_goes_with_its_own_rating(more, rating, damage):
    made = sheet(pick("natural-weapon", 3, subject="It", **more))
    assert tools(made, made.me, rating)[-1][:2] == ("It", damage)


def test_ambidexterity_doubles_brawl_or_repeats_a_weapon_attack():
    made = sheet(pick("ambidexterity", 2), pick("grasper"), nimbleness=3)
    assert target(made, "brawl", both_hands=True, ways=2) == [3, 3]
    assert target(made, "shoot", both_hands=True) == [3, 3, 3]


def test_odd_skeptic_and_magical():
    made = sheet(pick("odd"), pick("teleport", 6), pick("magical"), charm=3)
    assert target(made, "guile") == [2]
    assert target(made, "teleport", resistance=2, skeptic=True) == [2]
    assert target(made, "power", ambient=2) == [3]
    assert target(sheet(), "power", ambient=2) == [1]


def test_an_ability_that_is_not_owned_cannot_be_rolled():
    with pytest.raises(Invalid):
        attempts(sheet(pick("gifted", subject="heal")), "heal")


def test_the_impact_table():
    speeds = (10, 19, 20, 30, 40, 50, 60, 69, 70, 5000)
    assert [impact_modifier(each) for each in speeds] == [2, 2, -1, -2, -5, -10, -15, -15, -20, -20]
    with pytest.raises(Invalid, match="no check"):
        impact_modifier(9)
    made = sheet(pick("malleability"), pick("padding"), pick("vehicle", subject="Car"), power=6)
    assert target(made, "power", impact=45) == [6 - 5 + 3]
    assert target(made, "hull:car", impact=20) == [2 - 1]


def test_yin_and_yang_cancel_unless_both_are_kept():
    has = {"yin": 3, "yang": 0}
    assert karma.gain(has, "yang", 5, keeps_both=False) == {"yin": -3, "yang": 2}
    assert karma.gain(has, "yang", 5, keeps_both=True) == {"yin": 0, "yang": 5}
    assert karma.payment({"yin": 3, "yang": 4}, 5, keeps_both=True) == {"yin": -1, "yang": -4}
    with pytest.raises(Invalid):
        karma.payment({"yin": 3, "yang": 4}, 5, keeps_both=False)
