"""Every worked example in the book, with the odds that were reckoned by hand."""

from fractions import Fraction as F

import pytest

from rules.nameless.checks import DiceTraits, Outcome
from tests.rules.dice import loaded
from tests.rules.nameless.characters import attempts, costs, pick, sheet


def test_the_great_unnamed_one():
    qualities = {
        "power": 2,
        "nimbleness": 1,
        "perception": 1,
        "intellect": 10,
        "charm": 1,
        "focus": 2,
    }
    made = sheet(pick("disabled", subject="Blind"), pick("magic", 3), options={}, **qualities)
    assert [step.cost for step in made.growth.steps] == [-16, 45]
    assert made.allowance == {"xp": 1, "money": 1000_00, "chances": 1}
    assert (made.me.brawn.value, made.me.value("magic"), made.open_choices) == (0, 3, [])


@pytest.mark.parametrize(("power", "brawn"), [(4, 0), (5, 1), (20, 4), (25, 5)])
def test_hercules(power, brawn):
    assert sheet(power=power).me.brawn.value == brawn


def test_raising_a_quality_from_two_to_five():
    assert costs(pick("charm", 3), charm=2) == [12]


@pytest.mark.parametrize(
    ("rating", "how", "targets", "odds"),
    [
        pytest.param(6, {"modifier": -5}, [1], F(1, 6), id="phonebook"),
        pytest.param(3, {"modifier": 5}, [8], F(17, 18), id="sneaking"),
        pytest.param(8, {"ways": 2}, [4, 4], F(2, 3), id="Georgie"),
        pytest.param(5, {"resistance": 3}, [2], F(1, 3), id="Presto"),
        pytest.param(7, {"resistance": 3}, [4], F(2, 3), id="Smoky"),
        pytest.param(5, {"assistants": 2}, [7], F(17, 18), id="Johannson"),
        pytest.param(2, {"partners": [("J", 5), ("K", 3)]}, [7], F(17, 18), id="his helper"),
        pytest.param(9, {"resistance": 6}, [3], F(1, 2), id="Max Tia picks a pocket"),
    ],
)
def test_plain_checks(rating, how, targets, odds):
    planned = attempts(sheet(power=rating), "power", **how)
    assert [each.checks[0].target.value for each in planned] == targets
    assert {each.success for each in planned} == {odds}


def test_hans_is_opposed_by_two_yin():
    check = attempts(sheet(power=4), "power")[0].checks[0].shifted("Yin", -2)
    assert (check.target.value, check.success) == (2, F(1, 3))


def test_stinky_winky_has_no_chance_at_all():
    made = sheet(pick("bad-odor"), pick("lucky", 4), charm=2)
    [attempt] = attempts(made, "charm", resistance=4)
    assert (attempt.checks[0].target.value, attempt.success) == (-2, 0)
    assert attempts(made, "charm", resistance=4, own_kind=True)[0].success == F(1, 6)


def test_margot_must_focus_before_her_magic():
    [attempt] = attempts(sheet(pick("magic", 5), focus=4), "magic", modifier=-2)
    assert [check.target.value for check in attempt.checks] == [2, 3]
    assert attempt.success == F(1, 6)


def test_max_tia_knocks_out_seven_dwarves():
    made = sheet(pick("brawl", 48), pick("gifted", 3, subject="nimbleness"))
    checks = [each.checks[0] for each in attempts(made, "brawl", ways=7, resistance=2)]
    assert [(each.target.value, each.success) for each in checks] == [(5, F(1295, 1296))] * 7
    for check, kept in zip(checks, (4, 2, 2, 5, 3, 3, 5), strict=True):
        thrown = check.rolled(loaded(6, kept, 5, 6, 6))
        assert (thrown.kept, thrown.outcome) == (kept, Outcome.SUCCESS)


def test_ohio_smith_reads_what_he_cannot():
    [check] = attempts(sheet(), "academia")[0].checks
    assert (check.target.value, check.success) == (0, F(1, 18))
    assert check.rolled(loaded(1, 6)).outcome == Outcome.CRITICAL


def test_the_supreme_jerk():
    assert attempts(sheet(pick("create", 20)), "create", modifier=-20)[0].success == F(1, 18)


@pytest.mark.parametrize(
    ("target", "traits", "odds"),
    [
        (3, {"gifted": 1}, F(3, 4)),
        (3, {"inept": 1}, F(1, 4)),
        (0, {"lucky": 2}, F(1, 9)),
        (0, {"gifted": 1, "lucky": 1}, F(11, 72)),
        (6, {"unlucky": 2}, F(8, 9)),
        (6, {"inept": 1, "unlucky": 4}, F(25, 36)),
        (4, {"narcolepsy": 2, "unlucky": 1}, F(7, 12)),
    ],
)
def test_traits_change_the_odds(target, traits, odds):
    picks = [pick(key, points, subject="power") for key, points in traits.items()]
    assert attempts(sheet(*picks), "power", modifier=target - 1)[0].success == odds


def test_the_narcoleptic_sleeps_one_time_in_six():
    assert DiceTraits(narcolepsy=2, unlucky=1).odds(4)[Outcome.ASLEEP] == F(1, 6)
