from collections import Counter

import pytest

from rules.machinations.content.glossary import GLOSSARY, explain
from rules.machinations.content.skills import SAVINGS_TABLE, SKILLS
from rules.machinations.content.stats import Ability, Save, Stat


def test_all_sixty_eight_skills_are_listed_by_category():
    counts = {"Everyman": 10, "Psi": 7, "Combat": 27, "Scholastic": 11, "General": 13}
    assert Counter(skill.section for skill in SKILLS) == counts
    assert list(SKILLS.problems()) == []


@pytest.mark.parametrize(
    ("key", "rank", "meaning"),
    [
        ("power-attack", 1, "Attack at -4 for +5 damage"),
        ("power-attack", 6, "Attack at +1 for +5 damage"),
        ("penetrating-insight", 3, "-3 to saves against your powers"),
        ("ravaging-intellect", 2, "+2 damage with powers"),
        ("ambush", 2, "+2d6 damage"),
        ("sneak-attack", 2, "+2 damage"),
        ("armour-eater", 2, "Attack at -3 to step armour down a die"),
        ("ready-blow", 3, "Wait up to 3 turns for up to +3 to hit"),
        ("snipe", 3, "Wait up to 3 turns for up to +3 to hit"),
        ("experimental-tech", 1, "1 boost of +1, a die step or +10%"),
        ("savings", 2, "+200 gp a session (+100 gp by the Savings table house rule)"),
        ("stun-attack", 2, "Attack at -3 to stun, with -2 to their Will save"),
        ("distant-mind", 7, "+14 m of range or radius"),
        ("juggernaut", 5, "+5 hit points"),
        ("juggernaut", 6, "+6 hit points, and +1 per level"),
        ("training-attribute", 5, "+0 to the ability, 5 of 6 towards the next"),
        ("training-attribute", 13, "+2 to the ability, 1 of 6 towards the next"),
    ],
)
def test_a_rank_is_put_into_figures(key, rank, meaning):
    assert SKILLS[key].at_rank(rank) == meaning


def test_mental_armour_grows_to_a_d12_and_stops():
    dice = [SKILLS["mental-armour"].at_rank(rank).split()[0] for rank in range(1, 8)]
    assert dice == ["1", "d4", "d6", "d8", "d10", "d12", "d12"]


def test_every_skill_is_rolled_or_says_what_a_rank_does():
    assert [skill.key for skill in SKILLS if not (skill.rolled or skill.at_rank)] == []


def test_ranks_add_to_the_sheet_and_some_only_in_the_right_situation():
    assert {
        skill.key: [(adjust.target, adjust.amount, bool(adjust.when)) for adjust in skill.per_rank]
        for skill in SKILLS
        if skill.per_rank
    } == {
        "combat-dodge": [(Stat.CLOSE_DEFENCE, 1, False)],
        "combat-reflexes": [(Stat.INITIATIVE, 1, False)],
        "defensive-gunfighter": [(Stat.RANGED_DEFENCE, 1, False)],
        "juggernaut": [(Stat.HIT_POINTS, 1, False)],
        "power-reserve": [(Stat.PSI_POINTS, 1, False)],
        "psychic-training": [(Stat.POWER_POINTS, 1, False)],
        "sneak-attack": [(Stat.CLOSE_DAMAGE, 1, True), (Stat.RANGED_DAMAGE, 1, True)],
        "wrestle": [(Stat.CLOSE_ATTACK, 1, True), (Save.POWER, 1, True)],
    }


def test_only_four_skills_pass_rank_six():
    uncapped = {skill.key for skill in SKILLS if not skill.capped}
    assert uncapped == {"languages", "distant-mind", "power-reserve", "training-attribute"}


def test_six_skills_take_a_speciality():
    assert {s.key: set(s.specialities) for s in SKILLS if s.specialities is not None} == {
        "lore": set(),
        "make": set(),
        "perform": set(),
        "weapon-expert": {"pistol", "rifle", "heavy", "one-handed", "two-handed"},
        "training-saving-roll": set(Save),
        "training-attribute": set(Ability),
    }


def test_the_savings_table_matches_the_book():
    gp = {rank: cash / 100 for rank, cash in SAVINGS_TABLE.items()}
    assert gp == {0: 0, 1: 50, 2: 100, 3: 250, 4: 500, 5: 1_000, 6: 2_500}


@pytest.mark.parametrize(
    ("key", "facts"),
    [
        ("lore", ["Rolled on a d6", "Name a subject"]),
        ("power-reserve", ["Each rank: +1 Psi Points", "Can pass rank 6"]),
        ("weapon-expert", ["Rank 1: +1 to hit with these weapons", "Choose a speciality"]),
    ],
)
def test_facts_say_how_a_skill_is_used(key, facts):
    assert SKILLS[key].facts == facts


def test_the_glossary_explains_every_number_on_the_sheet():
    targets = [*Ability, *Save, *Stat]
    assert {term.name: term.summary for term in GLOSSARY} == {t.label: explain(t) for t in targets}
    assert list(GLOSSARY.problems()) == []
    assert GLOSSARY["max-hit-points"].section == "Statistics"
    assert "Half your Comeliness" in explain(Save.LOOKS)
