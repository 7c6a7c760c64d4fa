"""The book has no examples, so these cases were worked by hand from its rules."""

from fractions import Fraction as F

import pytest

from rules.game import Attendee
from rules.mother.wounds import Struggle
from tests.rules.dice import loaded
from tests.rules.mother.characters import GAME, attack, build, price, sheet


@pytest.mark.parametrize(
    ("traits", "xp"),
    [(["inventory-access"], 9), (["costly"], 15), (["inventory-access", "costly"], 12)],
)
def test_a_pulse_rifle(traits, xp):
    assert price(sheet(*traits), "weapon", "pulse-rifle") == xp


def test_ammunition_is_neither_discounted_nor_surcharged():
    assert price(sheet("inventory-access"), "ammunition", "pulse-rifle") == 1
    assert price(sheet("costly"), "ammunition", "refill") == 3


def test_advancement():
    assert sheet("resourceful", "resourceful", "debt").price_of("fast").value == 56
    assert sheet(*["expert"] * 4).price_of("accuracy").value == 6
    assert sheet("expert").price_of("endurance").value == 18


def shares(traits, enemies, *faces):
    """For three fighters, of whom the first has the traits."""
    party = [Attendee(1, "A", build(*traits)), Attendee(2, "B", build()), Attendee(3, "C", build())]
    roll = loaded(*faces)
    logged = [GAME.award({"kind": "defeat", "enemy": key}, party, roll).data for key in enemies]
    assert not roll.left
    return [each.value for each in GAME.xp_shares(logged, {}, party)]


def test_each_enemy_is_divided_and_rounded_up_on_its_own():
    assert shares([], ["warrior", "facehugger"]) == [17, 17, 17]


@pytest.mark.parametrize(
    ("traits", "faces", "xp"),
    [
        (["efficient"], [2], 9),
        (["inefficient"], [1], 1),
        (["efficient", "inefficient"], [1, 1], 2),
        (["efficient", "inefficient"], [3, 2], 2),
        (["efficient"], [3], 2),
    ],
)
def test_a_facehugger_on_reduced_rations(traits, faces, xp):
    assert shares([*traits, "reduced-rations"], ["facehugger"], *faces) == [xp, 7, 7]


@pytest.mark.parametrize(
    ("aimed", "parts", "odds"),
    [
        (attack("pistol", "drone", 11), [10, 5, 2, 1], F(45, 144)),
        (attack("pulse-rifle", "queen", 20, shot="burst", accuracy=3), [6, 10, 5, 3], F(10, 144)),
        (attack("sniper-rifle", "drone", 60, accuracy=3), [10, 30, 5, 1], F(1, 144)),
        (attack(None, "drone", 4), [10, 2], F(108, 144)),
    ],
)
def test_the_number_to_hit(aimed, parts, odds):
    assert ([part.value for part in aimed.to_hit.parts], aimed.odds) == (parts, odds)


def test_a_burst_at_the_queen_is_six_d2_halved_for_three_rounds():
    roll = loaded(11, 10, 2, 2, 2, 1, 1, 1)
    blow = attack("pulse-rifle", "queen", 20, shot="burst", accuracy=3).roll(roll)
    assert (blow.damage.value, blow.rounds, roll.left) == (5, 3, [])


def test_unaided_stabilization():
    assert Struggle(0, 0, *sheet().struggle_limits).odds == F(99, 128)
    assert Struggle(0, 0, *sheet("infirm").struggle_limits).odds == F(29, 128)
