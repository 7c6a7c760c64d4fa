"""Once a character has played, its player may fill in the build but take nothing back."""

import pytest

from tests.rules.machinations.characters import GAME, build

PLAYED = build(
    "scholar",
    level=3,
    class_save="will",
    traits={"engineered": 1, "psi-talent": 1, "educated": 1},
    picks={"engineered": "wisdom"},
    skills={"hacker": 2, "trained-animal": 2},
    powers=["bearing"],
    companions={"trained-animal": {"boosts": {"saves": 1}}},
)


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"skills": {"hacker": 3, "trained-animal": 2, "climb": 1}},
        {"picks": {"engineered": "wisdom", "educated": "bees"}},
        {"powers": ["beguile", "bearing"]},
        {"appearance": "A new haircut."},
        {"companions": {"trained-animal": {"name": "Rex", "boosts": {"saves": 1, "damage": 1}}}},
    ],
)
def test_adding_to_a_build_takes_nothing_back(change):
    assert GAME.retractions(PLAYED, PLAYED | change) == []


def test_a_missing_witch_mark_can_be_added_but_never_swapped():
    marked = PLAYED | {"witch_mark": "floaty"}
    assert GAME.retractions(PLAYED, marked) == []
    (fault,) = GAME.retractions(marked, PLAYED | {"witch_mark": "pestilence"})
    assert fault.field == "witch_mark"


def test_a_class_save_left_open_can_be_chosen_later():
    assert GAME.retractions(PLAYED | {"class_save": None}, PLAYED) == []


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("class", "expert"),
        ("class_save", "logic"),
        ("class_save", None),
        ("method", "heroic"),
        ("abilities", PLAYED["abilities"] | {"strength": 18}),
        ("hit_rolls", [6, 4, 4]),
        ("race", "Hesk"),
        ("traits", PLAYED["traits"] | {"tough": 1}),
        ("penalties", {"strength": 1}),
        ("light_body", 2),
        ("picks", {"engineered": "strength"}),
        ("skills", {"hacker": 1, "trained-animal": 2, "medicine": 1}),
        ("powers", ["beguile"]),
        ("companions", {}),
        ("companions", {"trained-animal": {"boosts": {"damage": 1}}}),
    ],
)
def test_undoing_a_choice_is_for_the_gm(field, value):
    (fault,) = GAME.retractions(PLAYED, PLAYED | {field: value})
    assert fault.field == field
    assert "only the GM can undo" in fault.message
