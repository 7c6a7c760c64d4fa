"""Homebrew rows of the carousing table and of downtime's stories."""

import pytest

from rules.errors import Invalid
from rules.game import Situation
from rules.machinations.downtime.actions import Grade
from rules.machinations.downtime.stories import story_of
from rules.machinations.sessions.carousing import ROWS, Outcome, carouse
from tests.rules.dice import loaded
from tests.rules.inventing import game_with
from tests.table import KILLER

WEDDING = {"name": "Wed", "summary": "woke up married", "faces": 5, "debt": "12.50 gp"}


def night(game, *faces):
    return carouse(game.sheet(KILLER, Situation()), loaded(*faces), game.carousing)


def test_a_row_adds_its_faces_to_the_die_and_a_hidden_one_takes_its_own_away():
    game = game_with(("carousing", WEDDING), hidden=["carousing/company"])
    [table] = game.tables["carousing"]
    assert (table.headings[0], table.rows[-1]) == (f"1d{100 + 5 - 8}", ("93–97", "Wed"))
    assert night(game, 93) == [Outcome("woke up married.", "Wed.", debt=1_250)]


def test_rolling_twice_ends_with_only_one_other_row():
    hidden = [f"carousing/{row.key}" for row in ROWS if row.roll_outcome]
    assert len(night(game_with(("carousing", WEDDING), hidden=hidden), 1, 2, 5)) == 1


def test_a_story_takes_its_turn_for_its_own_action_and_grade():
    own = game_with(("downtime", {"summary": "ate a map.", "grade": "failure"})).downtime_stories
    failures = [story_of("ask-around", Grade.FAILURE, turn, own) for turn in range(5)]
    assert (failures.count("ate a map."), len({*failures})) == (1, 5)
    assert "ate a map." not in (story_of("ask-around", Grade.SUCCESS, n, own) for n in range(9))


def test_a_blank_that_nothing_would_fill_is_refused():
    with pytest.raises(Invalid, match="can fill are none"):
        game_with(("downtime", {"summary": "met {stranger}.", "grade": "failure"}))
