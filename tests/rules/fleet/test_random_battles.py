"""Battles of random legal moves, between random legal ships."""

from collections import Counter

import pytest

from tests.rules.fleet.random_battles import fight

BATTLES = 200


@pytest.mark.parametrize("first", range(0, BATTLES, 50))
@pytest.mark.slow
def test_random_battles_never_stall_or_overspend(first):
    made = sum((fight(seed) for seed in range(first, first + 50)), Counter())
    assert {"boost", "invoke", "name", "board", "launch", "yield"} <= made.keys()


@pytest.mark.slow
def test_left_to_run_they_end():
    assert all(fight(seed, most_steps=3000)["ended"] for seed in range(4))


@pytest.mark.slow
def test_nor_do_they_when_the_gm_meddles():
    made = sum((fight(seed, meddling=0.2) for seed in range(25)), Counter())
    assert {"skip", "remove", "hit", "add", "set", "concede"} <= made.keys()
