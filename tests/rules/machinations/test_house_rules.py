import pytest

from rules.game import Modifier, Situation
from tests.rules.machinations.characters import GAME, build, dice, faults, sheet, totals


@pytest.mark.parametrize(
    ("trait", "picks", "total", "expected"),
    [
        ("strong", {}, "strength", 13),
        ("sneaky", {}, "stealth", 4),
        ("engineered", {"engineered": "wisdom"}, "wisdom", 13),
    ],
)
def test_numeric_traits_repeat_only_by_house_rule(trait, picks, total, expected):
    thrice = {"traits": {trait: 3}, "picks": picks}
    assert faults(**thrice) == [f"traits: {trait.title()} can be picked only once (ruling M5)."]
    assert faults(house_rules=["repeat-traits"], **thrice) == []
    assert totals(house_rules=["repeat-traits"], **thrice)[total] == expected


@pytest.mark.parametrize("traits", [{"flight": 2}, {"self-sustaining": 2}, {"slow": 3}])
def test_other_traits_keep_their_limits_under_the_house_rule(traits):
    (fault,) = faults(house_rules=["repeat-traits"], traits=traits)
    assert "can be picked only" in fault


def test_repeated_traits_do_not_take_a_skill_past_six():
    found = totals(house_rules=["repeat-traits"], traits={"weapon": 4}, picks={"weapon": "heavy"})
    assert found["weapon-expert:heavy"] == 6


@pytest.mark.parametrize(
    ("house_rules", "expected"), [([], 4 * (4 + 2)), (["constitution-forward"], 4 + 4 + 6 + 6)]
)
def test_constitution_gained_at_level_two_reaches_back_unless_by_house_rule(house_rules, expected):
    played = build(level=2)
    for level in (3, 4):
        now = Situation(level, house_rules, modifiers=[Modifier("Serum", "constitution", 4)])
        played = GAME.complete(played, now, dice(), played)
    assert GAME.sheet(played, now).pools["hit-points"].maximum == expected


@pytest.mark.parametrize(("house_rules", "attack"), [([], 3), (["dexterous-melee"], 1)])
def test_close_attack_may_use_dexterity_but_damage_never_does(house_rules, attack):
    found = totals(house_rules=house_rules, strength=16, dexterity=12)
    assert (found["close_attack"], found["close_damage"]) == (attack, 3)


@pytest.mark.parametrize(("house_rules", "dead_at"), [([], -10), (["early-death"], -4)])
def test_death_comes_at_minus_ten_or_below_minus_three(house_rules, dead_at):
    assert sheet(house_rules=house_rules).pools["hit-points"].minimum == dead_at


@pytest.mark.parametrize(
    ("savings", "by_rank", "by_table"), [(0, 50, 50), (1, 150, 100), (4, 450, 550), (6, 650, 2_550)]
)
def test_the_stipend_is_by_rank_or_by_the_savings_table(savings, by_rank, by_table):
    saver = {"level": 5, "skills": {"savings": savings}}
    assert sheet(**saver).income.value == by_rank * 100
    assert sheet(house_rules=["savings-table"], **saver).income.value == by_table * 100
