import pytest

from rules.game import Situation
from rules.goods import Held
from rules.machinations.equipment.craft import CraftSheet
from rules.machinations.equipment.experimental_tech import possible_boosts
from rules.machinations.equipment.goods import Goods
from tests.rules.machinations.characters import GAME, attacks, build
from tests.table import FIGHTER, PISTOL, ROPE


def each_boost(goods, times=1):
    return dict.fromkeys(possible_boosts(Goods(**goods)), times)


def wearing(goods, times=1):
    held = Held("It", goods, equipped=True, wear=each_boost(goods, times))
    return GAME.sheet(build(), Situation(items=[held]))


@pytest.mark.parametrize(("times", "figures"), [(1, (1, "d10")), (6, (6, "d20"))])
def test_a_d8_pistol_hits_more_often_and_harder(times, figures):
    assert attacks(wearing(PISTOL, times))["It"] == figures


@pytest.mark.parametrize(("base", "armour"), [("medium", "d6+1"), ("ultralight", "2")])
def test_armour_gains_a_die_size_or_a_point(base, armour):
    assert str(wearing({"kind": "armour", "base": base}).armour) == armour


@pytest.mark.parametrize(("base", "points"), [("light-absorption", 6), ("heavy-absorption", 22)])
def test_a_field_absorbs_a_point_or_a_tenth_more(base, points):
    assert wearing({"kind": "forcefield", "base": base}).kit.absorbs == [("It", points)]


def test_a_deflector_turns_one_more():
    sheet = wearing({"kind": "forcefield", "base": "heavy-deflector"})
    assert sheet.stats["ranged_defence"].value == 12 + 3 + 1


def test_every_boost_on_a_fighter_with_ninety_hit_points():
    goods = FIGHTER | {"options": {"solid": 17}, "weapons": [PISTOL]}
    craft = CraftSheet(Goods(**goods), each_boost(goods))
    assert (craft.hit_points.value, craft.defence.value, str(craft.armour)) == (99, 11, "d6")
    assert [total.value for total in craft.saves.values()] == [6, 9, 6]
    assert [*attacks(craft).values()] == [(2, "d10")]
    assert not craft.criticals


def test_rope_has_no_figure_to_boost():
    assert not each_boost(ROPE)
