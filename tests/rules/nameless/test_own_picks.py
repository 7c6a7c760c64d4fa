"""Homebrew in Nameless. The plain character has Focus 2, 3 in all else, and 23 DP."""

from fractions import Fraction

import pytest

from rules.errors import Invalid
from rules.game import Situation
from rules.goods import Held
from rules.nameless.catalogues import BOOK
from tests.rules.fighting import Fight
from tests.rules.inventing import game_with, key_of
from tests.rules.nameless.characters import attempts, pick
from tests.table import BUILDS

FIRST, SECOND = key_of(0), key_of(1)


def nameless_with(*entries, **more):
    return game_with(*entries, game="nameless", **more)


def sheet(game, *picks, **options):
    situation = Situation(options=options)
    build = game.complete(BUILDS["nameless"] | {"picks": picks}, situation, None)
    return game.sheet(build, situation)


def faults(made, by_player=True):
    return [each.message for each in made.faults(by_player)]


def test_each_point_has_the_effects_and_they_change_no_price_or_cash():
    effects = "+2 Power, +1 armor, Defence +1, +1 Own 0, works as lucky, glows"
    game = nameless_with(("skill", {}), ("endowment", {"effects": effects, "most": 0}))
    made = sheet(game, pick(SECOND, 2), pick("power"))
    assert made.me.ratings["power"].total.parts == (
        ("At the start", 3),
        ("Bought", 1),
        ("Own 1", 4),
    )
    assert (made.me.defence.value, made.me.value(FIRST)) == (8 // 5 + 2 + 2, 2)
    assert attempts(made, "power")[0].checks[0].knack.lucky == 2
    assert [step.cost for step in made.growth.steps] == [2 * 5, 4]
    assert made.starting_cash == 100 * 100 * 4
    assert made.me.endowments[0][1].endswith("+2 Own 0 · Works as Lucky · glows")


def test_a_new_free_skill_changes_nobodys_starting_cash():
    game = nameless_with(("skill", {"starts_at": "power"}))
    build = {"qualities": {"power": 10}, "picks": [pick("shrink", tier="always")]}
    made = game.sheet(build, Situation())
    assert (made.me.value(FIRST), made.starting_cash) == (10, 100 * 100 * 5)


def test_a_skill_can_be_tried_untrained_unless_it_is_not_on_offer():
    entries = ("skill", {}), ("skill", {"starts_at": "charm"})
    hidden = ["skills/science", "skills/brawl"]
    assert sheet(nameless_with(*entries)).me.ratings.keys() >= {FIRST, SECOND, "science"}
    game = nameless_with(*entries, unlisted=[0, 1], hidden=hidden)
    assert sheet(game).me.ratings.keys() & {FIRST, SECOND, "science", "brawl"} == {"brawl"}
    assert sheet(game, pick(SECOND)).me.value(SECOND) == 3 + 1


@pytest.mark.parametrize(
    "picked",
    [
        pick(FIRST),
        pick("gifted", subject=FIRST),
        pick("gifted", subject="Own 0"),
        pick("malignant-gift", subject=FIRST),
        pick("armor", object="a pot"),
    ],
)
def test_what_is_not_on_offer_is_refused_to_a_player_and_not_named(picked):
    game = nameless_with(("ability", {}), unlisted=[0], hidden=["endowments/object"])
    said = " ".join(faults(sheet(game, picked)))
    assert "not on offer" in said or FIRST not in said
    assert said
    assert "Own 0" not in said


def test_a_hidden_requirement_binds_nobody_and_stays_free_for_whoever_met_it():
    game = nameless_with(hidden=["endowments/armor"])
    options = {"required": ["armor"], "required_are_free": True}
    assert faults(sheet(game, **options)) == []
    assert sheet(game, pick("armor"), **options).points_left == 23


def test_a_part_changes_its_vehicle_and_a_downgrade_pays_for_it():
    game = nameless_with(
        ("vehicle-part", {"effects": "+2 Handling, +1 Guns", "most": 0}),
        ("vehicle-part", {"effects": "-1 Hull", "is_downgrade": True, "points": 3}),
    )
    parts = pick(SECOND, on="Van"), pick(FIRST, 2, on="Van")
    made = sheet(game, pick("vehicle", subject="Van"), *parts)
    [van] = made.vehicles
    assert [total.value for total in van.totals.values()] == [-2 + 4, 2 - 1, 5]
    assert (van.guns, made.points_left) == (2, 23 - 5 - (10 - 3))


def test_a_copy_of_each_book_entry_has_its_price():
    book = nameless_with()
    for shape in book.homebrew_kinds.values():
        for original in filter(shape.can_copy, book.catalogues[shape.catalogues[0]]):
            fields = shape.copy_of(original, BOOK) | {"name": "Mine"}
            copy = shape.model_validate(fields).entry(FIRST, BOOK)
            if hasattr(original, "raises"):
                assert copy.facts[:2] == original.facts[:2]
                assert bool(copy.defences) == bool(original.defences)
            elif original.tiers:
                assert (copy.tiers[0].points, copy.most) == (
                    original.tiers[0].points,
                    original.most,
                )


def test_a_rating_cannot_take_a_name_that_an_effect_already_means():
    with pytest.raises(Invalid, match="already has something called shoot"):
        nameless_with(("ability", {"name": "shoot"}))


def test_a_skill_attacks_with_its_weapon_and_an_enemy_can_have_it():
    fight = Fight("nameless")
    fight.roster.game = nameless_with(("skill", {"is_attack": True, "resisted_by": ["power"]}))
    whip = Held("Whip", {"skill": FIRST, "damage": 2})
    fight.person("Ace", whip, picks=[pick(FIRST, 2)])
    fight.gm("add-enemies", name="Foe", nimbleness=1, power=1, **{FIRST: 6})
    fight.gm("start")
    # 2 and the whip's 2, less Power 1. Then 6, less Power 3.
    assert fight.outlook("Ace", "attack", means=FIRST, targets=["Foe"]).odds == Fraction(1, 2)
    fight.do("Ace", "end-turn")
    assert fight.outlook("Foe", "attack", means=FIRST, targets=["Ace"]).odds == Fraction(1, 2)
