import pytest

from tests.rules.machinations.characters import build, changes, faults, sheet, totals


def test_everyone_has_one_free_rank_in_the_ten_everyman_skills():
    new = sheet()
    assert [ranks.total.value for ranks in new.skills.values()] == [1] * 10
    assert new.skill_points_left == 2


def test_free_granted_and_bought_ranks_add_up():
    sneak = sheet(traits={"sneaky": 1}, skills={"stealth": 2})
    assert sneak.skills["stealth"].total.parts == (
        ("Everyman", 1),
        ("Sneaky", 1),
        ("Points spent", 2),
    )


@pytest.mark.parametrize(
    ("class_", "skill", "total"),
    [
        ("killer", "combat-dodge", "close_defence"),
        ("killer", "defensive-gunfighter", "ranged_defence"),
        ("killer", "combat-reflexes", "initiative"),
        ("killer", "juggernaut", "max_hit_points"),
        ("killer", "training-saving-roll:logic", "logic"),
        ("psion", "power-reserve", "max_psi_points"),
        ("psion", "psychic-training", "power_points"),
    ],
)
def test_each_rank_adds_one_to_a_total(class_, skill, total):
    assert changes(class_, skills={skill: 2}) == {skill: 2, total: 2}


@pytest.mark.parametrize(("ranks", "strength"), [(5, 10), (6, 11), (11, 11), (12, 12)])
def test_every_sixth_rank_of_training_raises_an_ability(ranks, strength):
    trained = {"level": 12, "skills": {"training-attribute:strength": ranks}}
    assert totals(**trained)["strength"] == strength
    assert faults(**trained) == []


def test_a_subject_is_read_whatever_its_case_and_spacing():
    keeper = sheet(skills={"Lore : Space  Bees": 1})
    assert keeper.skills["lore:space bees"].name == "Lore (Space Bees)"


def test_a_noisy_witch_mark_refunds_every_rank_of_stealth():
    noisy = {"witch_mark": "melodious", "traits": {"sneaky": 1}, "skills": {"stealth": 2}}
    assert build("psion", **noisy)["skills"] == {}
    assert sheet("psion", **noisy).rank("stealth") == 0
    assert sheet("psion", **noisy).skill_points_left == 2 + 1 + 1


def test_a_skill_stops_at_six_with_its_free_ranks_counted():
    assert faults("expert", 3, skills={"climb": 5}) == []
    assert faults("expert", 3, skills={"climb": 6}) == [
        "skills: Climb has room for 5 points, free ranks counted (ruling M14)."
    ]


def test_languages_have_no_cap():
    assert faults("expert", 3, skills={"languages": 9}) == []


def test_tech_zen_takes_experimental_tech_to_seven_and_no_further():
    zen = {"level": 6, "traits": {"tech-zen": 1}}
    assert totals("scholar", skills={"experimental-tech": 6}, **zen)["experimental-tech"] == 7
    assert faults("scholar", skills={"experimental-tech": 6}, **zen) == []
    assert len(faults("scholar", skills={"experimental-tech": 7}, **zen)) == 1


def test_a_granted_skill_from_another_class_works_but_cannot_be_raised():
    assert sheet(traits={"tech-zen": 1}).rank("experimental-tech") == 1
    assert faults(traits={"tech-zen": 1}, skills={"experimental-tech": 1}) == [
        "skills: Experimental Tech is a Scholastic skill, which Killers cannot buy (ruling M13)."
    ]
