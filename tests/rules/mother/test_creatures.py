"""The special rules of stat blocks. Ace has Accuracy 2, Physique 2 and endurance 4."""

import pytest

from tests.rules.fighting import Fight
from tests.rules.mother.duels import duel, gear, weapon


def clutch(*goods, hidden=False, **build):
    fight = Fight("mother")
    fight.person("Ace", *goods, **build)
    fight.gm("add-enemies", 2, 2, enemy="ovomorph", count=2, hidden=hidden)
    fight.gm("start", 10, 3)
    return fight


def test_an_attacked_egg_becomes_a_facehugger_with_a_turn_of_its_own():
    fight = clutch()
    hugger = "Hatched Facehugger 1"
    fight.do("Ace", "attack", 12, 12, 2, 1, 5)
    assert (fight.life(hugger), fight.awards) == (3, [])
    assert (fight[hugger].initiative, fight["Ovomorph 2"].initiative) == (5 + 4, 3 + 0)
    fight.do("Ace", "end-turn")
    assert (fight.up, fight[hugger].actions) == ([hugger], 4)


def test_even_a_jammed_attack_hatches_an_egg():
    fight = clutch(weapon("pistol"), liabilities=["weapon-jammer"])
    assert "Ovomorph 1 hatches" in fight.do("Ace", "attack", 1, 1, 1, 5)


def test_moving_near_an_egg_hatches_it():
    fight = clutch()
    fight.do("Ace", "move", 1, 1, 5, passed=["Ovomorph 2"], player="Ace")
    assert [each.stats.get("enemy") for each in fight.scene()] == [None, "ovomorph", "facehugger"]


def test_only_mother_hears_of_a_hidden_egg():
    fight = clutch(hidden=True)
    assert "within 12 ft of Ovomorph 1" in fight.do("Ace", "move", player="Ace")
    fight.do("Ovomorph 1", "hatch", 1, 1, 5)
    assert ["Ovomorph" in fight.told, "Facehugger" in fight.told] == [False, False]


def test_eggs_ignore_a_pheromone_masker_even_as_they_are_killed():
    fight = clutch(gear("pheromone-masker"))
    fight.do("Ace", "attack", 6, 6, 2)  # To hit 11 + 2.
    assert [each["enemy"] for each in fight.awards] == ["ovomorph"]


@pytest.mark.parametrize(
    ("enemy", "dice", "sensed"),
    [("civilian", 4, True), ("standard", 6, False), ("worker", 6, False)],
)
def test_eggs_do_not_sense_synthetics_or_xenomorphs(enemy, dice, sensed):
    fight = clutch()
    fight.gm("add-enemies", *[1] * dice, 20, enemy=enemy, name="Foe")
    scene = fight.scene()
    [move] = [each for each in scene.moves_of(scene[fight["Foe"].id]) if each.key == "move"]
    assert bool(move.asks) == sensed


def test_a_scorpionid_halves_bare_hands():
    fight = duel(enemy="tanakan-scorpionid", dice=8)
    fight.do("Ace", "attack", 6, 6, 2)
    assert fight.life("Foe") == 16 - 1


@pytest.mark.parametrize(
    ("contest", "left"), [([5, 5, 6, 5], 3), ([5, 5, 5, 4, 2], 1), ([5, 5, 5, 5, 9, 9, 1, 1, 1], 2)]
)
def test_a_sting_is_a_physique_contest_whose_ties_are_rolled_again(contest, left):
    fight = duel(enemy="running-flatfish", dice=7)  # Physique 2.
    fight.do("Foe", "attack", 6, 6, 1, *contest)
    assert fight.life("Ace") == left


def test_a_saurian_halves_two_hits():
    fight = duel(
        weapon("sniper-rifle"), enemy="three-headed-saurian", dice=36, assets=["dexterous"]
    )
    left = []
    for head in ([3], [2], [2], [1], []):  # 2 in 3, and then 1 in 2.
        fight.do("Ace", "attack", 9, 9, 2, 3, *head)
        left.append(fight.life("Foe"))
    assert left == [67, 64, 59, 56, 51]


def test_a_mudbug_slows_until_it_is_lost():
    fight = duel(enemy="mudbug", dice=1, liabilities=["debt"])
    fight.do("Foe", "attack", 6, 6, 1)
    assert "up to 6 ft" in fight.do("Ace", "move")
    fight.gm("damage", amount=2, targets=["Foe"])
    assert "up to 8 ft" in fight.do("Ace", "move")


def test_a_lion_worm_opens_with_its_spray():
    fight = duel(enemy="lion-worm", dice=7)
    fight.do("Ace", "end-turn")
    fight.do("Foe", "attack", 6, 6, 1, 9, 9, 1, 1)
    assert (fight.life("Ace"), fight["Foe"].actions) == (3, 2)
    assert "its body" in fight.do("Foe", "attack", 1, 1)
    fight.do("Foe", "end-turn")
    assert (fight["Ace"].actions, "move" in fight.moves("Ace")) == (3, False)
    fight.do("Ace", "other")
    assert "move" in fight.moves("Ace")


def test_mother_is_told_what_a_grotye_and_a_malakak_may_do():
    fight = duel(enemy="grotye", dice=24, liabilities=["debt"])
    assert "push Ace back 8 ft" in fight.do("Foe", "attack", 6, 6, 1)
    fight = duel(weapon("pistol"), enemy="malakak", dice=6)
    assert "take one weapon" in fight.do("Foe", "attack", 6, 6, 1, 1, 5, 5, 5, 5)  # 13 and 12.


def test_a_thrown_combistick_has_to_be_fetched():
    fight = duel(weapon("combistick"))
    fight.do("Ace", "attack", 1, 1, arm="1-combistick-1")
    assert "Bare hands" in fight.do("Ace", "attack", 1, 1)
    fight.do("Ace", "fetch-combistick")
    assert "with combistick" in fight.do("Ace", "attack", 1, 1, arm="1-combistick-0")


def test_a_smart_disk_strikes_four_times_and_an_action_doubles_its_accuracy():
    fight = duel(weapon("smart-disk"), assets=["dexterous"] * 2)  # 7 actions.
    said = [fight.do("Ace", "attack", 1, 1, guided=True)]
    said += [fight.do("Ace", "attack", 1, 1) for _ in range(4)]
    assert ["1 + 1 + 4" in each for each in said] == [True] * 4 + [False]
    assert (fight["Ace"].actions, "fetch-smart-disk" in fight.moves("Ace")) == (1, True)


def test_a_prowler_costs_one_action_however_often_it_hits():
    fight = duel(enemy="prowler", dice=13, advances=["endurance"])
    fight.do("Ace", "end-turn")
    for _ in range(2):
        fight.do("Foe", "attack", 6, 6, 1, 1)
    fight.do("Foe", "end-turn")
    assert (fight.life("Ace"), fight["Ace"].actions) == (1, 3)


@pytest.mark.parametrize(("aimed", "other"), [("Foe", "Civilian"), ("Civilian", "Foe")])
def test_a_predators_cloak_covers_nobody_else_in_a_blast(aimed, other):
    """Both are hit on 15. The dice show 13, and Accuracy is 2, or 1 against the cloak."""
    fight = duel(weapon("explosive-grenades"), enemy="scout", dice=7)
    fight.gm("add-enemies", 2, 2, 2, 2, 9, enemy="civilian")
    fight.do("Ace", "attack", 6, 7, 1, 1, target=aimed, others=[other])
    assert (fight.life("Foe"), fight.life("Civilian")) == (14, 6)


def test_a_hatched_facehugger_still_counts_when_it_is_removed():
    fight = clutch()
    hugger = "Hatched Facehugger 1"
    fight.do("Ovomorph 1", "hatch", 1, 1, 5)
    fight.do(hugger, "set", out="lost")
    fight.do(hugger, "remove")
    assert [(each["enemy"], each["count"]) for each in fight.awards] == [("facehugger", 1)]


def test_a_facehugger_that_hatches_unseen_has_no_number_that_tells_of_its_clutch():
    fight = clutch(hidden=True)
    fight.do("Ovomorph 2", "hatch", 1, 1, 5)
    fight.do("Hatched Facehugger 2", "reveal")
    assert "Now in sight: Hatched Facehugger." in fight.told
