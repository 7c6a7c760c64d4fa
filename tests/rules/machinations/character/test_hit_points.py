"""M9's order: each level with its minimum, then flat effects, then multipliers, then rounding."""

import pytest

from tests.rules.machinations.characters import totals


def hit_points(class_="killer", level=1, **choices):
    return totals(class_, level, **choices)["max_hit_points"]


def test_constitution_is_added_to_every_roll():
    assert hit_points(level=3, hit_rolls=[8, 1, 5], constitution=14) == 10 + 3 + 7


def test_each_level_gives_at_least_one():
    assert hit_points(level=3, hit_rolls=[8, 1, 3], constitution=4) == 5 + 1 + 1


def test_per_level_effects_come_before_the_minimum():
    assert hit_points(level=2, hit_rolls=[1, 6], constitution=4, traits={"large": 1}) == 1 + 4
    assert hit_points(level=2, hit_rolls=[1, 6], traits={"small": 1}) == 1 + 5


def test_flat_effects_come_after_the_minimum():
    assert hit_points(hit_rolls=[1], constitution=3, skills={"juggernaut": 2}) == 1 + 2


def test_dead_flesh_doubles_flat_effects_too():
    assert hit_points(hit_rolls=[5], skills={"juggernaut": 2}, traits={"dead-flesh": 1}) == 14


@pytest.mark.parametrize(
    ("traits", "expected"),
    [
        (["gasbag"], 3),
        (["gasbag", "no-vitals"], 2),
        (["dead-flesh", "no-vitals"], 5),
        (["dead-flesh", "gasbag", "no-vitals"], 3),
    ],
)
def test_five_hit_points_are_multiplied_and_rounded_up_once(traits, expected):
    assert hit_points(hit_rolls=[5], traits=dict.fromkeys(traits, 1)) == expected


@pytest.mark.parametrize(
    ("class_", "last_roll", "gain"),
    [("expert", 10, 2), ("killer", 9, 3), ("psion", 9, 2), ("scholar", 10, 1)],
)
def test_constitution_stops_counting_when_the_dice_stop(class_, last_roll, gain):
    assert hit_points(class_, last_roll + 2, constitution=16) == last_roll * (4 + 3) + 2 * gain


def test_per_level_effects_carry_on_after_the_dice_stop():
    assert hit_points(level=11, traits={"painless": 1}) == 9 * 4 + 2 * 3 + 11


def test_juggernaut_adds_one_a_level_only_at_rank_six():
    assert hit_points(level=5, skills={"juggernaut": 5}) == 5 * 4 + 5
    assert hit_points(level=5, skills={"juggernaut": 6}) == 5 * 4 + 6 + 5


def test_injuries_never_take_the_maximum_below_one():
    assert hit_points(hit_rolls=[2], conditions=["lodged-shrapnel"] * 3) == 1
