import pytest

from rules.game import Modifier, Situation
from tests.rules.machinations.characters import (
    ABILITIES,
    ABILITY_OF,
    GAME,
    changes,
    sheet,
    totals,
)

DISTINCT = dict(zip(ABILITIES, [3, 6, 14, 13, 9, 18, 16], strict=True))


def test_a_save_is_half_its_ability_rounded_up():
    found = totals(**DISTINCT)
    assert [found[save] for save in ABILITY_OF] == [2, 3, 7, 7, 5, 9, 8]


@pytest.mark.parametrize(
    ("class_", "save", "bonus"),
    [("expert", "looks", 1), ("killer", "power", 2), ("psion", "charm", 2), ("scholar", "will", 1)],
)
def test_a_class_raises_the_chosen_save(class_, save, bonus):
    assert changes(class_, class_save=save) == {save: bonus}


def test_each_statistic_follows_its_own_ability():
    expected = {
        "close_attack": 2 + 4,
        "ranged_attack": 2 + 1,
        "close_defence": 12 + 2,
        "ranged_defence": 12 + 1,
        "close_damage": 4,
        "ranged_damage": 3,
        "initiative": 2 + 3,
        "social_reaction": -4 - 2,
        "max_psi_points": 3 - 1 + 3,
        "skill_points": 2 - 1 + 3 + 2,
        "power_points": 0,
        "speed": 10,
    }
    assert totals("killer", 3, **DISTINCT).items() >= expected.items()


def test_only_a_killers_attack_bonus_keeps_rising():
    assert totals("killer", 12)["close_attack"] == 11
    assert totals("expert", 12)["close_attack"] == 1


def test_level_one_gives_at_least_one_of_each_kind_of_point_before_traits():
    dim = totals("psion", 3, intelligence=3, wisdom=3, traits={"adaptable": 2, "woo": 1})
    assert dim["skill_points"] == 1 + 2 + 2
    assert dim["max_psi_points"] == 1 + 2 + 1
    assert dim["power_points"] == 1 + 2 + 3


def test_power_points_grow_by_nine_at_most():
    assert totals("psion", 11, wisdom=14)["power_points"] == 3 + sum(range(2, 10)) + 9 + 9


def test_intelligence_lost_in_play_costs_no_points():
    hurt = changes("psion", conditions=["brain-damage-intelligence"] * 2)
    assert hurt == {"intelligence": -2, "logic": -1}


@pytest.mark.parametrize(
    ("traits", "metres"),
    [({"fast": 1}, 12), ({"queen": 1}, 7), ({"fast": 1, "queen": 1}, 9), ({"slow": 2}, 2)],
)
def test_speed_is_multiplied_and_then_rounded_down(traits, metres):
    assert totals(traits=traits)["speed"] == metres


def test_flying_speed_follows_walking_speed():
    assert ("Flight", "Fly 24 m") in sheet(traits={"flight": 1, "fast": 1}).reminders


def test_a_bonus_for_one_situation_is_a_reminder_and_not_in_the_total():
    assert changes(traits={"fur": 1, "camouflage": 1}) == {}
    assert {
        ("Fur", "+2 Toughness against harsh weather"),
        ("Camouflage", "+2 Stealth when unclothed"),
    } <= set(sheet(traits={"fur": 1, "camouflage": 1}).reminders)


def test_a_lost_arm_reaches_everything_that_rests_on_dexterity():
    assert changes(conditions=["lost-arm"]) == {
        "dexterity": -4,
        "reflexes": -2,
        "ranged_defence": -2,
        "ranged_attack": -2 - 1,
        "close_attack": -1,
    }


def test_conditions_add_up():
    assert changes(conditions=["hunger", "hunger", "thirst"]) == dict.fromkeys(ABILITY_OF, -3)


def test_a_gms_modifier_to_an_ability_reaches_what_rests_on_it():
    assert changes(modifiers=[Modifier("Serum", "strength", 4)]) == {
        "strength": 4,
        "power": 2,
        "close_attack": 2,
        "close_damage": 2,
    }


def test_a_skill_from_the_gm_works_and_costs_no_points():
    gift = [Modifier("Dojo", "skill:combat-dodge", 2)]
    assert changes("scholar", modifiers=gift) == {"combat-dodge": 2, "close_defence": 2}
    assert sheet("scholar", modifiers=gift).skill_points_left == 3


def test_every_target_offered_to_the_gm_moves_a_total():
    for target in GAME.targets.keys() - {"armour", "hit_points_per_level"}:
        assert changes(modifiers=[Modifier("Gift", target, 1)])[target.removeprefix("skill:")] == 1
    assert str(sheet(modifiers=[Modifier("Gift", "armour", 2)]).armour) == "2"
    hardy = [Modifier("Gift", "hit_points_per_level", 2)]
    assert changes(level=3, modifiers=hardy) == {"max_hit_points": 6}


def test_each_part_of_a_total_names_its_source():
    shown = sheet(
        dexterity=14,
        class_save="reflexes",
        traits={"wary": 1},
        skills={"training-saving-roll:reflexes": 2},
        conditions=["stiff-joints"],
        modifiers=[Modifier("Blessing", "reflexes", 3)],
        equipped=["heavy"],
    )
    assert dict(shown.saves["reflexes"].parts) == {
        "Dexterity": 7,
        "Killer": 2,
        "Wary": 1,
        "Training: Saving Roll (Reflexes)": 2,
        "Stiff Joints": -1,
        "Blessing": 3,
        "heavy": -1,
    }


def test_open_choices_are_listed_until_they_are_made():
    born = {"traits": {"engineered": 1}}
    assert sheet("psion", **born).as_json()["open_choices"] == [
        "A save to raise for the class.",
        "Engineered: +1 to one ability",
        "2 skill points to spend.",
        "1 Power Point to spend or save.",
    ]
    made = {"picks": {"engineered": "strength"}, "skills": {"climb": 2}, "powers": ["bearing"]}
    assert sheet("psion", class_save="will", **born, **made).open_choices == []


def test_savings_from_the_gm_raise_the_stipend_but_not_the_starting_cash():
    heir = sheet(traits={"ascetic": 1}, modifiers=[Modifier("Legacy", "skill:savings", 2)])
    assert (heir.starting_cash.value, heir.income.value) == (850_00, 350_00)


def test_the_xp_span_runs_from_this_level_to_the_next():
    assert GAME.levels.span({"class": "psion"}, 3) == (3_500, 7_000)
    assert [GAME.levels.earned({"class": "psion"}, xp) for xp in (3_499, 3_500)] == [2, 3]


def test_the_title_gives_level_race_and_class():
    assert sheet("expert", 2, race="Xef").title == "Level 2 Xef Expert"
    assert GAME.sheet({"class": "Expert"}, Situation()).title == "Level 1 Expert"


def test_outlines_differ_only_where_the_sheets_do():
    before = sheet().outline
    after = sheet(skills={"combat-dodge": 1}).outline
    assert after.items() - before.items() == {("Skill: Combat Dodge", "1"), ("Close Defence", "13")}
