"""Every figure is worked by hand. A plain character is Accuracy 2, Physique 2, endurance 4."""

from fractions import Fraction

import pytest

from rules.errors import Conflict, Invalid
from rules.goods import Held
from tests.rules.fighting import Fight
from tests.rules.mother.duels import duel, gear, weapon


def test_a_whole_fight():
    fight = Fight("mother")
    magazine = Held("Magazine", {"kind": "ammunition", "base": "pistol"})
    fight.person("Ace", weapon("pistol"), magazine, gear("ballistic-armor"))
    fight.person("Bolt", weapon("flamethrower"), liabilities=["indecisive"])
    fight.gm("add-enemies", *[1] * 12, enemy="drone")  # 12 endurance.
    fight.gm("start", 15, 3, 14, 11, 4)  # Ace and the Drone tie on 17, and roll 11 and 4.
    assert (fight.up, fight["Ace"].actions) == (["Ace"], 4)

    assert fight.outlook("Ace", "attack", distance=11).odds == Fraction(45, 144)  # To hit 18.
    fight.do("Ace", "attack", 8, 8, 2, distance=11)
    fight.do("Ace", "attack", 9, 9, 1, 2, 2, shot="burst")  # To hit 20.
    fight.do("Ace", "attack", 9, 8)
    fight.do("Ace", "attack", 1, 1)
    assert (fight.life("Drone"), fight.items("Ace")["pistol"].wear) == (5, {"pistol": 10})

    fight.do("Drone", "move")
    fight.do("Drone", "attack", 5, 5, 5, 7, target="Ace")  # To hit 12. A 7 halves the 5.
    assert (fight.life("Ace"), fight.items("Ace")["ballistic-armor"].wear) == (2, {"uses": 1})
    fight.do("Drone", "attack", 6, 6, 3, 8)  # An 8 does not halve it, and costs no use.
    fight.do("Drone", "end-turn")
    assert (fight.life("Ace"), fight["Bolt"].actions) == (0, 2)

    fight.do("Bolt", "attack", 10, 10, 3, 2, distance=12)  # To hit 10 + 6 + 5 + 1.
    assert fight.fate("Drone") == "lost"
    fight.gm(f"acid-{fight['Drone'].id}", 3, targets=["Bolt"])  # Fire halves it.
    assert fight.life("Bolt") == 3
    with pytest.raises(Conflict, match="destabilized: Ace"):
        fight.gm("finish")
    for face in (2, 1, 2, 2):
        fight.do("Bolt", "end-turn")
        fight.do("Ace", "stabilize", face)
    assert fight.roster.people[1].spent == {"endurance": 3}
    fight.do("Ace", "reload")

    fight.gm("finish", 2, 6)
    assert (fight.life("Ace"), fight.life("Bolt")) == (3, 4)
    assert [*fight.items("Ace")] == ["pistol", "ballistic-armor"]
    assert fight.awards == [{"kind": "defeat", "enemy": "drone", "count": 1, "characters": [1, 2]}]


def test_natural_armor_halves_unless_an_action_makes_it_pierce():
    fight = duel(weapon("pulse-rifle"), enemy="queen", dice=32)
    fight.do("Ace", "attack", 11, 11, *[2] * 5, 1, distance=20)  # To hit 24.
    fight.do("Ace", "attack", 11, 11, *[2] * 5, 1, piercing=True)
    assert (fight.life("Foe"), fight["Ace"].actions) == (64 - 6 - 11, 1)


def test_a_shot_needs_its_rounds_and_its_range():
    fight = duel(weapon("shotgun")._replace(wear={"shotgun": 2}))
    with pytest.raises(Invalid, match="Reload"):
        fight.do("Ace", "attack")
    with pytest.raises(Invalid, match="range is 4 ft"):
        fight.do("Ace", "attack", arm="unarmed", distance=6)


def test_a_blast_is_one_roll_against_each_targets_own_number():
    fight = duel(weapon("sonic-grenades"))
    fight.gm("add-enemies", 1, 1, 1, 1, enemy="chestburster", name="Small")
    fight.do("Ace", "attack", 8, 8, distance=10, others=["Small"])  # 18, against 18 and 19.
    fight.do("Ace", "end-turn")
    assert (fight["Foe"].actions, fight["Small"].conditions) == (2, {})


def test_five_loss_is_the_end():
    fight = duel()
    fight.gm("damage", amount=9, targets=["Ace"])
    for _ in range(5):
        fight.do("Ace", "stabilize", 1)
        fight.do("Foe", "end-turn")
    assert (fight.fate("Ace"), fight.up) == ("lost", ["Foe"])


def test_an_enemy_can_be_left_to_struggle_and_its_acid_must_be_settled():
    fight = Fight("mother")
    fight.person("Ace")
    fight.gm("add-enemies", 1, 1, 1, enemy="chestburster", name="Foe")
    fight.gm("start", 20, 1, at_once=False)
    fight.gm("damage", amount=3, targets=["Foe"])
    assert fight.fate("Foe") == ""
    fight.do("Foe", "lose")
    with pytest.raises(Conflict, match="Acid from Foe"):
        fight.gm("finish")


def test_a_facehugger_takes_half_twice_and_is_spent():
    fight = duel(enemy="facehugger", dice=2, advances=["endurance"])
    fight.do("Foe", "attack", 6, 6)
    assert fight.life("Ace") == 2
    fight.do("Foe", "attack", 6, 6)
    assert (fight.life("Ace"), fight.fate("Foe")) == (0, "lost")


def test_a_predator_is_hard_to_hit_and_blows_itself_up():
    fight = duel(enemy="bad-blood", dice=7, advances=["accuracy"] * 3)

    def accuracy():
        return fight.outlook("Ace", "attack").totals[1][1].value

    assert accuracy() == 1  # 5 quartered.
    fight.gm("damage", amount=13, targets=["Foe"])
    assert accuracy() == 3  # 5 halved.
    fight.do("Ace", "end-turn")
    fight.do("Foe", "self-destruct")
    fight.do("Foe", "end-turn")
    fight.do("Ace", "end-turn")
    fight.gm(f"blast-{fight['Foe'].id}", 1, 1, 1, targets=["Ace"])
    assert (fight.life("Ace"), fight.fate("Foe")) == (1, "lost")


def test_leader_doubles_three_rolls():
    fight = duel(assets=["leader", "dexterous"])
    fight.do("Ace", "lead")
    said = [fight.do("Ace", "task", 1, 1) for _ in range(4)]
    assert ["1 + 1 + 4" in each for each in said] == [True, True, True, False]


def test_adrenaline_is_counted_in_actions():
    fight = duel(gear("adrenaline-boost", on=False), assets=["dexterous"] * 6)  # 11 actions.
    fight.do("Ace", "switch")
    points = [fight.do("Ace", "task", 1, 1).split()[7] for _ in range(9)]
    assert (points, fight.items("Ace")) == ([*"444444112"], {})


def test_an_enemy_has_ammunition_and_armor_of_its_own():
    fight = duel(enemy="security-officer", dice=4)
    fight.gm("damage", 7, amount=4, targets=["Foe"])
    fight.do("Foe", "attack", 1, 1, shot="burst")
    assert fight.life("Foe") == 6
    assert {"Pistol: 7/10 loaded", "Ballistic Armor: 11 uses left"} <= {
        *fight.scene().figures(fight["Foe"])
    }


def test_a_distance_is_remembered_however_it_was_written():
    fight = duel(weapon("pistol"))
    fight.do("Ace", "attack", 1, 1, distance=10.0)
    assert fight.outlook("Ace", "attack").totals[0][1].value == 18


def test_mother_can_set_the_counts_and_a_loss_reaches_the_sheet():
    fight = duel(enemy="security-officer", dice=4)
    fight.do("Foe", "set", **{"most-endurance": 30, "pistol-rounds-fired": 9})
    assert fight.life("Foe") == 30
    assert "Pistol: 1/10 loaded" in fight.scene().figures(fight["Foe"])
    fight.do("Ace", "set", out="lost")
    assert fight.roster.people[1].spent == {"endurance": 4, "endurance/loss": 5}


def test_hacking_quadruples_intellect_and_spends_a_use():
    fight = duel(gear("hacking-device", on=False))
    said = fight.do("Ace", "task", 5, 6, ability="intellect", hacking=True)
    assert "5 + 6 + 4 makes 15 against 15. Success" in said
    assert fight.items("Ace")["hacking-device"].wear == {"uses": 1}
    with pytest.raises(Invalid, match="Intellect rolls"):
        fight.do("Ace", "task", hacking=True)


def test_a_mechanic_rerolls_a_repair_twice():
    fight = duel(advances=["mechanic"])
    odds = fight.outlook("Ace", "task", ability="intellect", threshold=25, mending=True).odds
    assert odds == 1 - Fraction(143, 144) ** 3
