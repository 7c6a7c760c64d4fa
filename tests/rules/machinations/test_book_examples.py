"""The book's worked examples. Those for Heal and Teleport are with the powers."""

import pytest

from rules.machinations.content.races import RACES
from tests.rules.machinations.characters import (
    ABILITIES,
    GAME,
    attacks,
    changes,
    faults,
    party,
    sheet,
    totals,
)


@pytest.mark.parametrize(
    ("race", "expected"),
    [
        ("human", {"skill_points": 3}),
        ("urlanth-female", {"skill_points": 2, "comeliness": 1, "looks": 1}),
        # Dexterity 11 gives Reflexes 6 in place of 5, before Air's own +2.
        ("xef", {"skill_points": 1, "dexterity": 1, "reflexes": 3}),
        ("kattimah", {"skill_points": 1}),
        ("hesk", {"skill_points": 2}),
    ],
)
def test_a_sample_race_changes_what_the_book_says_and_nothing_else(race, expected):
    assert changes(traits=RACES[race].traits) == expected
    assert faults(traits=RACES[race].traits) == []


def test_an_urlanth_male_pays_charisma_for_a_fourth_trait():
    # Intelligence and Wisdom of 11 can each lose a point and keep their bonus.
    male = {"traits": RACES["urlanth-male"].traits, "intelligence": 11, "wisdom": 11}
    scores = totals(**male)
    assert [scores[ability] for ability in ABILITIES] == [6, 11, 11, 10, 10, 11, 10]
    assert scores["skill_points"] == 2 + 2
    assert faults(**male) == []


def test_an_urlanth_males_fists_follow_the_soldier_trait_and_not_the_printed_d6():
    assert attacks(sheet(traits=RACES["urlanth-male"].traits))["Natural weapons"] == (0, "d4")


def test_a_kattimah_has_gas_and_spines_that_call_for_saves():
    assert attacks(sheet(traits=RACES["kattimah"].traits)) == {
        "Spines": (None, "d4"),
        "Toxic gas": (None, "d4"),
        "Unarmed": (0, "d2"),
    }


def test_a_hesk_takes_half_damage_from_heat_and_double_from_cold():
    reminders = sheet(traits=RACES["hesk"].traits).reminders
    assert {("Boiling", "Heat damage ×0.5"), ("Boiling", "Cold damage ×2")} <= set(reminders)


def test_erins_scores_give_the_printed_bonuses():
    erin = sheet("expert", **dict(zip(ABILITIES, [13, 5, 8, 10, 8, 8, 7], strict=True))).as_json()
    bonuses = {
        part["label"]: part["value"]
        for key in ("social_reaction", "close_defence", "close_attack", "skill_points")
        for part in erin[key]["parts"]
    }
    found = [bonuses.get(ability.title(), 0) for ability in ABILITIES]
    assert found == [1, -3, -1, 0, -1, -1, -2]
    assert erin["ranged_defence"]["value"] == 12


def test_dazz_takes_both_penalties_on_charisma():
    dazz = {"charisma": 11, "traits": {"adaptable": 5}}
    assert totals(**dazz)["charisma"] == 3
    assert totals(**dazz)["skill_points"] == 2 + 5
    assert faults(**dazz) == []


@pytest.mark.parametrize(
    ("class_", "skill", "rank", "meaning"),
    [
        ("psion", "penetrating-insight", 3, "-3 to saves against your powers"),
        ("psion", "ravaging-intellect", 2, "+2 damage with powers"),
        ("killer", "power-attack", 1, "Attack at -4 for +5 damage"),
        ("killer", "ready-blow", 3, "Wait up to 3 turns for up to +3 to hit"),
        ("killer", "snipe", 3, "Wait up to 3 turns for up to +3 to hit"),
        ("scholar", "experimental-tech", 1, "1 boost of +1, a die step or +10%"),
    ],
)
def test_the_sheet_gives_the_figure_that_a_skills_example_uses(class_, skill, rank, meaning):
    assert sheet(class_, level=2, skills={skill: rank}).skills[skill].meaning == meaning


def test_hellens_knife_from_the_dark_does_2d6_and_a_d4_and_2():
    hellen = sheet("expert", skills={"sneak-attack": 1, "ambush": 2}, equipped=["small-simple"])
    assert hellen.skills["ambush"].meaning == "+2d6 damage"
    assert attacks(hellen)["small-simple"] == (0, "d4")
    assert ("Sneak Attack", "+2 Close Damage from behind or by surprise") in hellen.reminders


def test_reaching_level_five_gives_five_power_points():
    assert totals("psion", 5)["power_points"] - totals("psion", 4)["power_points"] == 5


def test_gerta_starts_with_950_gp():
    assert sheet(skills={"savings": 2}).starting_cash.value == 950_00


def test_the_crew_of_mans_ruin_earn_250_xp_each():
    deeds = [{"kind": "kill", "hit_dice": 5, "count": 3}, {"kind": "loot", "amount": "3,000"}]
    shares = GAME.xp_shares(deeds, {"hours": 2, "outcome": "win"}, party(1, 1, 1, 1))
    assert [share.value for share in shares] == [250] * 4


@pytest.mark.parametrize(
    ("disarm", "effect", "xp"),
    [
        pytest.param(-1, "alarm", 10, id="Laser Tripwire"),
        pytest.param(-2, "d12", 40, id="Plasma Mine"),
        pytest.param(+2, "d6", 5, id="Pit Trap, misprinted as 1"),
        pytest.param(+1, "d8", 15, id="Shotgun Mine"),
        pytest.param(-2, "death", 65, id="Unmatter Orb"),
    ],
)
def test_the_sample_traps_follow_the_formula(disarm, effect, xp):
    trap = {"kind": "trap", "disarm": disarm, "effect": effect}
    assert GAME.xp_shares([trap], {"hours": 0}, party(1))[0].value == xp
