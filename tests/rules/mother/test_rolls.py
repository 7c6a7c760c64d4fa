from fractions import Fraction as F
from itertools import product

import pytest
from icepool import Die, d, d8, d12
from icepool import map as icepool_map

from rules.errors import Invalid
from rules.mother import attack_rolls, rolls, wounds
from rules.mother.attack_rolls import Aim
from rules.mother.rolls import Attempt
from tests.rules.dice import loaded
from tests.rules.mother.characters import attack, held, sheet


def test_the_odds_to_hit_agree_with_icepool():
    for target, accuracy in product(range(45), range(8)):
        plain = (2 @ d12).map(lambda n, least=target - accuracy: n == 24 or n >= least)
        locked = icepool_map(
            lambda n, more, least=target - accuracy: n == 24 or n + more >= least, 2 @ d12, d8
        )
        assert Attempt(target, accuracy, is_attack=True).odds == plain.probability(True)
        assert Attempt(target, accuracy, is_attack=True, locked_on=True).odds == locked.probability(
            True
        )


def oracle(threshold, bonus, lucky, margin, retries) -> Die:
    def after(total):
        short = threshold - max(1, total + bonus)
        if short <= 0:
            return True
        if short <= margin:
            return oracle(threshold, bonus, lucky, 0, retries)
        if retries:
            return oracle(threshold, bonus, lucky, margin, retries - 1)
        return luck(threshold, bonus, lucky, margin, retries)

    return (2 @ d12).map(after)


def luck(threshold, bonus, lucky, margin, retries) -> Die:
    return (
        (d12 <= lucky).if_else(oracle(threshold, bonus, 0, margin, retries), False)
        if lucky
        else Die([False])
    )


@pytest.mark.parametrize(
    ("traits", "rerolls"),
    [
        (["lucky"], (2, 0, 0)),
        (["opportunist"] * 2, (0, 3, 0)),
        (["mechanic"], (0, 0, 2)),
        (["lucky"] * 3 + ["opportunist"], (4, 2, 0)),
    ],
)
def test_the_odds_with_rerolls_failings_and_armor_agree_with_icepool(traits, rerolls):
    made = sheet("clumsy", "unlucky", *traits, items=[held("ballistic-armor", on=True)])
    for threshold in (1, 12, 20, 21):
        spoiled = (d(4) == 1) | (d12 == 1)
        theirs = spoiled.if_else(
            luck(threshold, 2 - 6, *rerolls), oracle(threshold, 2 - 6, *rerolls)
        )
        assert rolls.plan_attempt(
            made, "physique", threshold, 2, repairing=True
        ).odds == theirs.probability(True)


def test_the_race_to_stabilize_agrees_with_icepool():
    for stability, loss in product(range(3), range(5)):
        tosses = (3 - stability) + (5 - loss) - 1
        assert wounds.Struggle(stability, loss, 3, 5).odds == (tosses @ Die([0, 1])).probability(
            ">=", 3 - stability
        )


def test_a_tie_succeeds_and_two_twelves_help_only_an_attack():
    assert Attempt(15, 2).roll(loaded(6, 7)).succeeded
    assert not Attempt(30, 2).roll(loaded(12, 12)).succeeded
    assert Attempt(30, 2, is_attack=True).roll(loaded(12, 12)).succeeded


def test_each_reroll_is_had_once_and_only_lucky_helps_an_outright_failure():
    both = Attempt(15, 2, failings=(("Unlucky", 12),), lucky=2, margin=2)
    assert not both.roll(roll := loaded(5, 6, 6, 6, 6, 2, 6, 6)).succeeded
    assert not roll.left
    assert not both.roll(loaded(1, 3)).succeeded
    assert both.roll(loaded(1, 2, 9, 9)).succeeded


def test_points_are_multiplied_first_and_then_halved():
    kit = [
        held("motion-tracker", on=True),
        held("adrenaline-boost", on=True, uses=5),
        held("sight-reticle"),
    ]
    made = sheet(accuracy=3, items=kit)
    assert [rolls.ability_points(made, key).value for key in ("accuracy", "intellect")] == [3, 4]
    crashing = sheet(accuracy=3, items=[held("adrenaline-boost", on=True, uses=6)])
    assert rolls.ability_points(crashing, "accuracy").value == 2


def test_an_exo_suit_replaces_everything_else():
    made = sheet(items=[held("exo-suit", on=True), held("pistol"), held("sight-reticle", on=True)])
    assert [rolls.ability_points(made, key).value for key in ("accuracy", "physique")] == [2, 4]
    assert [each.rounds for each in attack_rolls.attack_options(made)] == [20, 144, 14, None]


def test_the_parts_of_the_number_to_hit():
    assert [Aim(area=n).to_hit.value for n in (2, 22, 24, 60)] == [11, 1, 0, 0]
    assert (
        Aim(area=24, distance=3.9, size="LARGE", shot="barrage", pinpoint=True).to_hit.value == 28
    )


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ({"distance": 101}, "range is 100"),
        ({"shot": "barrage"}, "standard or burst"),
        ({"shot": "burst", "wear": {"pistol": 8}}, "with 2 loaded"),
    ],
)
def test_an_attack_that_cannot_be_made(how, cause):
    with pytest.raises(Invalid, match=cause):
        attack("pistol", "drone", **{"distance": 4} | how)


def test_a_miss_spends_its_rounds_and_a_jam_does_not():
    aimed = attack("pistol", "drone", 11, "weapon-jammer")
    assert (aimed.roll(loaded(2, 1, 1)).rounds, aimed.roll(loaded(1)).rounds) == (1, 0)
    assert aimed.odds == F(45, 144) * F(9, 10)


def damage(aimed, *faces):
    return aimed.roll(loaded(12, 12, *faces)).damage.value


def test_the_order_of_damage():
    traits = ("strategist", "critical-strike", "visually-impaired", "weak")
    # 3 tripled and doubled is 18, halved is 9, less 1 is 8, and the Queen's Armor halves it again.
    assert damage(attack("laser", "queen", 4, *traits, first_strike=True), 3, 2, 1, 1) == 4
    assert damage(attack("laser", "drone", 4, *traits), 3, 3, 2, 2) == 3


def test_what_blunts_a_blow():
    assert damage(attack("pistol", "queen", 4, shot="burst"), 2, 2, 1) == 3
    assert damage(attack("pistol", "queen", 4, shot="burst", piercing=True), 2, 2, 1) == 5
    assert damage(attack(None, "queen", 4), 2) == 2
    assert damage(attack("sniper-rifle", "mercenary", 4), 10, 5, 7) == 7
    assert damage(attack("laser", "vydrach", 4), 3) == 1
    assert [damage(attack("shotgun", "drone", feet), 3, 3) for feet in (5, 6, 9, 48)] == [
        6,
        5,
        4,
        1,
    ]


def test_worn_armor_halves_its_own_type_and_only_then_spends_a_use():
    made = sheet(items=[held("ballistic-armor", on=True, uses=11)])

    def taken(*args, faces=(), **more):
        through, armor = wounds.damage_after_armor(made, *args, loaded(*faces), **more)
        return through.value, bool(armor)

    assert taken(5, "physical", faces=[7]) == (2, True)
    assert taken(5, "physical", faces=[8]) == taken(5, "acid") == (5, False)
    assert taken(5, "physical", bypass=True) == (5, False)
    assert not sheet(items=[held("ballistic-armor", on=True, uses=12)]).kit.armor
    assert wounds.damage_after_armor(sheet("fragile"), 2, "acid", loaded(1))[0].value == 3


def test_a_turret_fires_six_rounds_at_its_own_chance():
    [turret] = sheet(items=[held("auto-turret", on=True)]).kit.things
    blow = attack_rolls.roll_volley(turret, loaded(7, 4, 8, 1, 3, 12, 12, 9))
    assert (blow.story, blow.rounds) == ("2 of 6 rounds hit, for 7 physical damage.", 6)
