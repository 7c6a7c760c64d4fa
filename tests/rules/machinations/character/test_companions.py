import pytest

from rules.game import Situation
from tests.rules.machinations.characters import GAME, attacks, build, dice, faults, sheet

ROBOT = "robotic-companion"
ANIMAL = "trained-animal"
FOUR_TRAITS = dict.fromkeys(["fur", "fast", "tough", "scales"], 1)


def owner(kind, rank, choices):
    return {"class_": "scholar", "level": 4, "skills": {kind: rank}, "companions": {kind: choices}}


def companion(kind, rank=6, **choices):
    assert faults(**owner(kind, rank, choices)) == []
    return sheet(**owner(kind, rank, choices)).companions[0]


@pytest.mark.parametrize("kind", [ROBOT, ANIMAL])
def test_one_rank_brings_a_companion_with_the_books_figures(kind):
    (new,) = sheet("scholar", skills={kind: 1}).companions
    assert attacks(new) == {"Close": (1, "d4")}
    assert new.hit_points.parts == (("1d8", 4),)
    assert [save.value for save in new.saves.values()] == [6] * 7
    assert (new.boosts_left, new.skill_points_left) == (1, 1)


def test_what_a_companion_lacks_is_among_its_owners_open_choices():
    assert sheet(**owner(ANIMAL, 2, {"name": "Rex"})).as_json()["open_choices"][-3:] == [
        "Rex: 2 boosts to choose.",
        "Rex: 4 traits to choose.",
        "Rex: 1 skill point to choose.",
    ]


def test_each_boost_raises_one_figure():
    boosts = {"close-attack": 1, "damage": 2, "hit-dice": 1, "saves": 1, "skill": 1}
    robot = companion(ROBOT, boosts=boosts)
    assert attacks(robot) == {"Close": (2, "d8")}
    assert (robot.hit_points.value, robot.saves["will"].value) == (4 + 4, 7)
    assert (robot.boosts_left, robot.skill_points_left) == (0, 2)


def test_a_robots_gun_is_built_up_from_plus_zero_and_a_d4():
    assert attacks(companion(ROBOT, boosts={"ranged-damage": 1}))["Ranged"] == (0, "d4")
    better = companion(ROBOT, boosts={"ranged-damage": 3, "ranged-attack": 2})
    assert attacks(better)["Ranged"] == (2, "d8")


def test_an_animal_attacks_at_range_through_its_traits():
    assert attacks(companion(ANIMAL, traits={"dart": 2, "fire-breathing": 1})) == {
        "Close": (1, "d4"),
        "Dart": (0, "d6"),
        "Fire breath": (None, "d4"),
    }


def test_any_natural_weapon_steps_up_an_animals_bite():
    animal = companion(ANIMAL, traits={"natural-weapons": 1, "soldier": 1})
    assert attacks(animal) == {"Close": (1, "d8")}


def test_traits_reach_a_companions_totals():
    animal = companion(ANIMAL, traits=FOUR_TRAITS)
    assert (animal.speed.value, animal.saves["toughness"].value, str(animal.armour)) == (12, 8, "1")


def test_skills_reach_a_companions_totals():
    robot = companion(ROBOT, boosts={"skill": 2}, skills={"combat-dodge": 2, "juggernaut": 1})
    shown = robot.as_json()
    assert shown["skills"] == {"Combat Dodge": 2, "Juggernaut": 1}
    assert (shown["close_defence"]["value"], shown["max_hit_points"]["value"]) == (14, 4 + 1)


def test_an_animals_first_four_traits_are_free_and_a_robots_never_are():
    assert companion(ANIMAL, 1, traits=FOUR_TRAITS).boosts_left == 1
    assert companion(ANIMAL, 1, traits=FOUR_TRAITS | {"flight": 1}).boosts_left == 0
    assert companion(ROBOT, 1, traits={"painless": 1}).boosts_left == 0


def test_the_app_rolls_a_companions_hit_dice_whatever_it_is_sent():
    sent = owner(ROBOT, 1, {"boosts": {"hit-dice": 1}, "hit_rolls": [8, 8, 8]})
    assert build(**sent)["companions"][ROBOT]["hit_rolls"] == [4, 4]


def test_each_hit_die_gives_at_least_one_hit_point():
    chosen = {"traits": {"small": 1}, "boosts": {"hit-dice": 2}}
    completed = GAME.complete(build(**owner(ANIMAL, 2, chosen)), Situation(4), dice(*[1] * 7))
    assert GAME.sheet(completed, Situation(4)).companions[0].hit_points.value == 3


@pytest.mark.parametrize(
    ("kind", "rank", "choices", "cause"),
    [
        (ROBOT, 1, {"boosts": {"saves": 2}}, "1 over"),
        (ROBOT, 1, {"boosts": {"saves": 1}, "traits": {"painless": 1}}, "1 over"),
        (ROBOT, 1, {"traits": {"fur": 1}}, "“fur” is not a trait"),
        (ROBOT, 1, {"skills": {"climb": 2}}, "1 more skill points"),
        (ROBOT, 1, {"skills": {"hacker": 1}}, "“hacker” is not a skill"),
        (ROBOT, 6, {"boosts": {"skill": 6}, "skills": {"climb": 7}}, "stops at 6"),
        (
            ROBOT,
            6,
            {"boosts": {"skill": 5}, "traits": {"interface": 1}, "skills": {"security": 6}},
            "stops at 6",
        ),
        (ANIMAL, 1, {"boosts": {"ranged-damage": 1}}, "“ranged-damage” is not a boost"),
        (ANIMAL, 1, {"traits": {"tough": 2}}, "Tough can be picked only once"),
    ],
)
def test_a_companion_keeps_to_its_limits(kind, rank, choices, cause):
    (fault,) = faults(**owner(kind, rank, choices))
    assert cause in fault
