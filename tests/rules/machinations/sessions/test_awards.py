import pytest

from rules.errors import Invalid
from rules.parsing import parse
from tests.rules.machinations.characters import GAME, award, party


def earned(*deeds, shares=(1,), hours=0, outcome="none"):
    """Everything is stored and read back first, as it is in a campaign."""
    stored = [award(deed).data for deed in deeds]
    ending = parse(GAME.ending, {"hours": hours, "outcome": outcome}).as_json()
    return [total.value for total in GAME.xp_shares(stored, ending, party(*shares))]


def kill(hit_dice, **more):
    return {"kind": "kill", "hit_dice": hit_dice} | more


def test_kills_follow_the_table_and_then_climb_by_250():
    printed = [5, 10, 25, 50, 75, 100, 250, 500, 750, 1_000, 1_250, 1_500, 1_750]
    assert [earned(kill(hit_dice))[0] for hit_dice in range(13)] == printed


@pytest.mark.parametrize(
    ("grade", "xp"), [("cannon-fodder", 30), ("goon", 150), ("Hard-Bastard", 300)]
)
def test_a_grade_multiplies_the_xp_for_each_enemy(grade, xp):
    assert earned(kill(3, count=3, grade=grade)) == [xp]


@pytest.mark.parametrize(
    ("disarm", "effect", "xp"),
    [(2, "alarm", 1), (1, "alarm", 1), (0, "d4", 10), (0, "d20", 35), (0, "incapacitation", 30)],
)
def test_a_trap_is_worth_at_least_one_xp(disarm, effect, xp):
    assert earned({"kind": "trap", "disarm": disarm, "effect": effect}) == [xp]


@pytest.mark.parametrize(
    ("outcome", "xp"),
    [("none", 0), ("epic-fail", 0), ("fail", 50), ("draw", 100), ("win", 200), ("epic-win", 500)],
)
def test_a_finished_adventure_earns_its_bonus(outcome, xp):
    assert earned(outcome=outcome) == [xp]


@pytest.mark.parametrize(("hours", "xp"), [(3, 300), ("2.5", 250), (1.15, 115), (0.29, 29)])
def test_part_of_an_hour_counts_in_proportion(hours, xp):
    assert earned(hours=hours) == [xp]


@pytest.mark.parametrize(
    ("typed", "loot"), [("1,500", 1500_00), (" 1500 gp", 1500_00), (1500.5, 1500_50)]
)
def test_loot_is_money_and_a_tenth_of_it_is_xp(typed, loot):
    assert award({"kind": "loot", "amount": typed}).loot == loot
    assert earned({"kind": "loot", "amount": typed}) == [150]


def test_the_total_is_divided_and_rounded_down_once():
    # 5 + 1.5 + 2.5 is 9, though each of them alone leaves a remainder among three.
    deeds = [kill(0), {"kind": "loot", "amount": 15}]
    assert earned(*deeds, hours="0.025", shares=[1, 1, 1]) == [3, 3, 3]
    assert earned(hours=1, shares=[1, 1, 1]) == [33, 33, 33]


def test_half_a_share_earns_half_as_much():
    assert earned(hours=5, shares=[1, 1, "1/2", 0]) == [200, 200, 100, 0]


@pytest.mark.parametrize(
    ("each", "label", "xp"), [(True, "100 XP each", 100), (False, "100 XP to share", 25)]
)
def test_a_bonus_says_whether_it_is_for_each_or_to_share(each, label, xp):
    bonus = {"kind": "xp", "amount": 100, "each": each}
    assert award(bonus).label == label
    assert earned(bonus, shares=[1] * 4) == [xp] * 4


@pytest.mark.parametrize("shares", [[], [0, 0]])
def test_xp_for_nobody_is_refused(shares):
    with pytest.raises(Invalid, match="nobody to get it"):
        earned(kill(1), shares=shares)
    assert earned(shares=shares) == shares


def test_a_kill_is_labelled_with_its_worth():
    logged = award(kill(2, count=4, name="Pirates", kind=" Kill"))
    assert (logged.label, logged.loot) == ("Pirates: 4 × 2 HD goon, 100 XP", 0)


@pytest.mark.parametrize(
    ("deed", "field"),
    [
        ({}, "kind"),
        ({"kind": "heroism"}, "kind"),
        (kill(-1), "hit_dice"),
        (kill(1, count=0), "count"),
        (kill(1, grade="boss"), "grade"),
        ({"kind": "trap", "disarm": 3, "effect": "d6"}, "disarm"),
        ({"kind": "trap", "effect": "d7"}, "effect"),
        ({"kind": "loot", "amount": "1,5"}, "amount"),
        ({"kind": "loot", "amount": 0}, "amount"),
        ({"kind": "xp", "amount": 10**9}, "amount"),
    ],
)
def test_a_bad_award_is_refused_by_field(deed, field):
    with pytest.raises(Invalid) as refusal:
        award(deed)
    assert [fault.field for fault in refusal.value.faults] == [field]


@pytest.mark.parametrize("hours", [-1, 49, "NaN", "Infinity", "all night", None])
def test_impossible_hours_are_refused(hours):
    with pytest.raises(Invalid, match="Hours"):
        parse(GAME.ending, {"hours": hours}).as_json()
