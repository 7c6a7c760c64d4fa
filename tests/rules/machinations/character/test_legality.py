import pytest

from rules.game import Situation
from tests.rules.machinations.characters import GAME, build, dice, faults

LIGHT = {"traits": {"light-body": 1}}


@pytest.mark.parametrize(
    ("choices", "fault"),
    [
        ({"class_save": "charm"}, "class_save: Killers raise one of Toughness, Reflexes, Power"),
        ({"hit_rolls": [9]}, "hit_rolls: Level 1 rolls a d8 for hit points, not 9"),
        ({"class_": "scholar", "level": 2, "hit_rolls": [6, 5]}, "hit_rolls: Level 2 rolls a d4"),
        ({"hit_rolls": [4, 4]}, "hit_rolls: A level 1 Killer has rolled for hit points 1 time,"),
        ({"traits": {"avian": 1}}, "traits: There is no trait called “avian”"),
        ({"traits": {"tough": 2}}, "traits: Tough can be picked only once"),
        ({"traits": {"tail": 4}}, "traits: Tail can be picked only 3 times"),
        ({"traits": {"non-combat": 1}}, "traits: Non-Combat needs Serene first"),
        ({"traits": {"host-powers": 1}}, "traits: Host Powers needs Parasite first"),
        ({"traits": {"gasbag": 1, "adaptable": 1}}, "traits: Adaptable and Gasbag cannot go"),
        ({"traits": {"slow": 1, "cannot-move": 1}}, "traits: Cannot Move and Slow cannot go"),
        ({"penalties": {"charisma": 1}}, "penalties: These traits cost 0 penalties"),
        ({"traits": {"adaptable": 4}, "penalties": {"wisdom": 1}}, "penalties: These traits cost"),
        ({"traits": {"adaptable": 6}, "charisma": 18}, "penalties: Extra traits can take at most"),
        ({"traits": {"adaptable": 4}, "charisma": 4}, "penalties: These traits take Charisma to 0"),
        ({"light_body": 1}, "penalties: Only Light Body trades"),
        (LIGHT | {"light_body": 9}, "penalties: Light Body must leave at least 2"),
        ({"witch_mark": "floaty"}, "picks: Only a Psion has a witch-mark"),
        ({"class_": "psion", "witch_mark": "warts"}, "picks: There is no witch-mark called"),
        ({"traits": {"weapon": 1}, "picks": {"weapon": "spoon"}}, "picks: Weapon: which"),
        ({"skills": {"juggling": 1}}, "skills: There is no skill called “juggling”"),
        ({"skills": {"climb:trees": 1}}, "skills: There is no skill called “climb:trees”"),
        ({"skills": {"lore": 1}}, "skills: Lore needs a speciality"),
        ({"skills": {"weapon-expert:spoon": 1}}, "skills: Weapon Expert needs a speciality"),
        ({"skills": {"hacker": 1}}, "skills: Hacker is a Scholastic skill, which Killers cannot"),
        ({"skills": {"climb": 2, "drive": 1}}, "skills: 3 skill points are spent, out of 2"),
        ({"powers": ["bearing"]}, "powers: Only a Psion, or someone with the Psi Talent"),
        ({"class_": "psion", "powers": ["smite"]}, "powers: There is no power called “smite”"),
        ({"class_": "psion", "powers": ["bearing"] * 2}, "powers: Bearing is listed more than"),
        ({"class_": "psion", "powers": ["bearing", "beguile"]}, "powers: 2 Power Points are spent"),
        ({"class_": "psion", "level": 4, "powers": ["teleport"]}, "powers: Teleport has to wait"),
        ({"companions": {"trained-animal": {}}}, "companions: A companion needs a rank"),
    ],
)
def test_one_broken_rule_gives_one_fault_that_names_it(choices, fault):
    assert [found[: len(fault)] for found in faults(**choices)] == [fault]


@pytest.mark.parametrize(
    "choices",
    [
        {},
        {"traits": {"goo-body": 1, "shapeshifting": 1}},
        {"traits": {"adaptable": 4}, "charisma": 5},
        {"traits": {"adaptable": 3, "charming": 1}, "charisma": 4},
        {"traits": {"psi-talent": 1}, "powers": ["bearing"]},
        {"class_": "psion", "level": 5, "powers": ["teleport"]},
        LIGHT | {"light_body": 8},
    ],
)
def test_a_build_at_the_limit_or_with_choices_open_is_legal(choices):
    assert faults(**choices) == []


def test_light_body_trades_what_is_left_after_penalties():
    choices = {"traits": {"light-body": 1, "adaptable": 4}, "penalties": {"constitution": 1}}
    assert faults(light_body=4, **choices) == []
    assert faults(light_body=5, **choices) == [
        "penalties: Light Body must leave at least 2 Constitution (ruling M8)."
    ]


def test_every_fault_is_reported_at_once():
    found = faults(
        abilities={"strength": 18},
        class_save="will",
        hit_rolls=[12],
        traits={"strong": 2, "wings": 1},
        light_body=1,
        witch_mark="floaty",
        skills={"medicine": 3},
        powers=["bearing"],
        companions={"robotic-companion": {}},
    )
    assert [fault.partition(":")[0] for fault in found] == [
        *("class_save", "abilities", "hit_rolls", "traits", "traits", "penalties", "picks"),
        *("skills", "skills", "powers", "companions"),
    ]


@pytest.mark.parametrize(
    ("choices", "allowed"),
    [
        ({"method": "hardcore"}, True),
        ({"method": "heroic"}, False),
        ({"method": "hardcore", "hit_rolls": [6]}, False),
        ({"method": "hardcore", "witch_mark": "evolutionary"}, False),
        ({"abilities": build()["abilities"]}, False),
    ],
)
def test_a_gm_may_insist_on_one_method_and_on_the_apps_dice(choices, allowed):
    completed = GAME.complete({"class": "psion"} | choices, Situation(), dice())
    found = GAME.faults(
        completed, Situation(options={"rolling_method": "hardcore"}), by_player=True
    )
    assert [fault.field for fault in found] == ([] if allowed else ["abilities"])
    assert GAME.faults(completed, Situation()) == []
