from collections import Counter
from random import Random

import pytest

from rules.dice import roller
from rules.encounters import attitudes, port
from rules.encounters.charts import roll_on_chart
from rules.encounters.people_tables import PATRONS, RUMOURS, STRANGERS
from rules.encounters.recorded_dice import RecordedDice
from rules.encounters.reference import CHARTS
from tests.rules.dice import loaded
from tests.rules.encounters.odds import odds


@pytest.mark.parametrize("chart", [STRANGERS, PATRONS], ids=lambda chart: chart.key)
def test_a_d66_table_is_alphabetical_and_flat(chart):
    *listed, last = chart.entries
    assert (listed, last) == (sorted(listed), "Referee’s Choice")
    assert list(odds(lambda roll: chart.throw(RecordedDice(roll))).values()) == [1] * 36


def test_the_random_table_has_two_robots_and_a_way_to_a_patron():
    assert [total for total, entry in STRANGERS.rows.items() if "Robots" in entry] == [32, 53]
    found = roll_on_chart("random", CHARTS, RecordedDice(loaded(4, 2, 5, 2)))
    assert found.title == "Potential Patron › Pirate"
    assert [each.total for each in found.throws] == [42, 52]


def test_rumours_are_weighted_by_repetition_and_a_quarter_mislead():
    found = odds(lambda roll: RUMOURS.throw(RecordedDice(roll)))
    assert (len(found), Counter(found.values())) == (22, {3: 3, 2: 8, 1: 11})
    false = [total for total, entry in RUMOURS.rows.items() if entry in RUMOURS.notes]
    assert false == [16, 26, 42, 43, 44, 45, 46, 51, 53]


@pytest.mark.parametrize(("key", "ways"), [("random", 15), ("patrons", 10), ("rumours", 21)])
def test_how_often_a_social_check_succeeds(key, ways):
    assert odds(lambda roll: bool(port.social_check("", key, CHARTS, roll).name))[True] == ways


def test_the_law_stops_the_crew_on_its_level_or_less():
    found = [odds(lambda roll, n=n: port.legal_check("", n, roll).name)[""] for n in range(13)]
    assert [36 - quiet for quiet in found] == [0, 0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36]


def test_a_week_is_sixteen_checks():
    law, *week = port.roll_week(4, CHARTS, roller(Random(1)))
    assert Counter(each.check.label.split(": ")[1] for each in week) == {
        **{"legal, 4 or less": 7, "random encounters, 8+": 7},
        **{"patrons, 9+": 1, "rumours, 7+": 1},
    }
    assert law.name == "Law level 4 (medium)"
    assert ("submachine" in law.text, "concealable" in law.text) == (True, False)


def test_how_strict_each_law_level_is():
    names = [port.describe_law(n, None)[1].name.split("(")[1][:-1] for n in range(12)]
    assert names == ["none", *["low"] * 3, *["medium"] * 3, *["high"] * 3, *["extreme"] * 2]


def test_a_balkanised_state_has_a_law_level_from_nought_to_ten():
    assert odds(lambda roll: port.describe_law(None, roll)[0]) == {
        n: 6 - abs(n - 5) for n in range(11)
    }


@pytest.mark.parametrize(
    ("step", "skill", "dm", "expected"),
    [
        (0, 0, 0, {-2: 6, 0: 24, 1: 6}),
        (0, 3, 2, {0: 6, 1: 27, 2: 3}),
        (0, None, 0, {-2: 21, 0: 15}),
        (1, 3, 2, {1: 6, 2: 30}),
        (-1, None, 0, {-2: 21, -1: 15}),
    ],
)
def test_influence_moves_an_attitude_along_the_ladder(step, skill, dm, expected):
    assert odds(lambda roll: attitudes.influence(step, skill, dm, roll)[0]) == expected


def test_a_rewritten_entry_keeps_the_meaning_of_its_name_however_it_is_typed():
    own = CHARTS | {"random": STRANGERS.rewritten({"11": "potential  PATRON", "66": "Nuns"})}
    assert roll_on_chart("random", own, RecordedDice(loaded(1, 1, 1, 1))).name == "Agent"
    assert roll_on_chart("random", own, RecordedDice(loaded(6, 6))).text == ""
    assert "or reroll" in roll_on_chart("random", CHARTS, RecordedDice(loaded(6, 6))).text
