"""Every figure is worked by hand. A plain character has 3 in most things, and Focus 2."""

from fractions import Fraction

import pytest

from rules.errors import Conflict, Invalid
from rules.goods import Held
from tests.rules.fighting import Fight


def duel(*goods, foe=(), **build):
    """Ace goes first, against Nimbleness 1."""
    fight = Fight("nameless")
    fight.person("Ace", *goods, **build)
    fight.gm(
        "add-enemies",
        **{"name": "Foe", "nimbleness": 1, "brawl": 1, "melee-weapons": 1} | dict(foe),
    )
    fight.gm("start")
    return fight


def test_a_whole_fight():
    fight = Fight("nameless")
    fight.person("Ace", Held("Ray gun", {"skill": "shoot", "damage": 2}))
    fight.person("Bolt", picks=[{"key": "quick-draw"}, {"key": "armor"}])
    fight.gm("add-enemies", name="Thug", nimbleness=3, brawl=2, shoot=5, **{"melee-weapons": 1})
    fight.gm("add-enemies", name="Boss", nimbleness=4, power=5, armor=1, shoot=6)
    fight.gm("start")
    assert [each.name for each in fight.scene().order] == ["Bolt", "Boss", "Ace", "Thug"]

    # Brawl 3, resisted by Brawl 2: a 1, which the 3 does not make a critical.
    fight.do("Bolt", "attack", 1, 3, means="brawl", targets=["Thug"], result="hurt")
    assert fight["Thug"].conditions == {"hurt": 1}
    # Shoot 6, less Nimbleness 3 and Armor 1.
    assert fight.outlook("Boss", "attack", targets=["Bolt"]).odds == Fraction(1, 3)
    fight.do("Boss", "attack", 3, targets=["Bolt"], result="dead")
    assert fight.up == ["Ace", "Thug"]  # A tie.
    fight.do("Ace", "attack", 2, targets=["Thug"], result="dead")  # 3 + 2 - 3
    fight.do("Thug", "attack", 2, targets=["Ace"], result="knocked out")  # 5 - 3, as it falls.
    assert (fight.fate("Thug"), fight.fate("Ace")) == ("dead", "knocked out")

    assert (fight.round, fight.up) == (2, ["Bolt"])
    # 3, less Brawl 3, Brawn 1 and Armor 1: only a confirmed 1 will do.
    assert fight.outlook("Bolt", "attack", means="brawl").odds == Fraction(1, 18)
    fight.do("Bolt", "attack", 1, 6, means="brawl", result="knocked out")
    fight.gm("finish")
    assert [each["name"] for each in fight.awards] == ["Beat 1 × Thug", "Beat 1 × Boss"]


def test_max_tia_and_the_seven_dwarves():
    fight = Fight("nameless")
    gifts = [{"key": "gifted", "subject": "nimbleness"}] * 3
    fight.person("Max", picks=[*gifts, *[{"key": "brawl"}] * 46, {"key": "quick-draw"}])
    fight.gm("add-enemies", name="Dwarf", count=7, nimbleness=9, brawl=0, **{"melee-weapons": 2})
    fight.gm("start")
    dwarves = [f"Dwarf {n}" for n in range(1, 8)]
    assert fight.outlook("Max", "attack", targets=dwarves).odds == Fraction(1295, 1296)
    faces = [face for kept in (4, 2, 2, 5, 3, 3, 5) for face in (kept, 6, 6, 6)]
    fight.do("Max", "attack", *faces, targets=dwarves)
    assert {*map(fight.fate, dwarves)} == {"knocked out"}


def test_the_unaware_cannot_resist():
    fight = duel(foe={"brawl": 2})
    fight.do("Foe", "give", condition="unaware")
    assert fight.outlook("Ace", "attack", "Ace", means="brawl").odds == Fraction(1, 2)


def test_yin_turns_a_miss_into_a_hit_and_a_second_chance_saves_a_life():
    fight = duel(balances={"yin": 2, "chances": 1}, foe={"shoot": 7})
    fight.do("Ace", "attack", 3, player="Ace")  # Against 2.
    with pytest.raises(Conflict, match="short"):
        fight.do("Ace", "karma", points=3, player="Ace")
    fight.do("Ace", "karma", player="Ace")
    assert fight.fate("Foe") == "knocked out"
    fight.gm("karma", sign="hinder")
    assert fight.fate("Foe") == ""

    fight.do("Foe", "attack", 4, result="dead")
    fight.do("Ace", "second-chance", 5, player="Ace")
    assert (fight.fate("Ace"), fight.roster.people[1].balances) == ("", {"yin": 1})


def test_a_blast_is_a_power_check_with_armor():
    fight = duel(Held("Bomb", {"feet": 20, "blast": -2}), foe={"power": 4, "armor": 1, "count": 2})
    fight.do("Ace", "blast", 3, 4, targets=["Foe 1", "Foe 2"])
    assert (fight.fate("Foe 1"), fight.fate("Foe 2")) == ("", "dead")


def test_a_second_weapon_is_a_second_whole_check():
    fight = duel(picks=[{"key": "ambidexterity"}], foe={"count": 2})
    fight.do("Ace", "attack", 2, 2, means="shoot", both_hands=True, targets=["Foe 1", "Foe 2"])
    assert len(fight.scene().standing) == 1


def test_a_second_chance_can_undo_sleep():
    fight = duel(picks=[{"key": "narcolepsy"}], balances={"chances": 1})
    fight.do("Ace", "attack", 5, 6)
    assert fight["Ace"].has("asleep")
    fight.do("Ace", "second-chance", 4, die="0-0-0")
    assert not fight["Ace"].has("asleep")


def test_players_are_told_what_the_hidden_have_done_to_them():
    fight = duel(foe={"shoot": 7, "hidden": True})
    fight.do("Foe", "attack", 2, result="dead")
    assert fight.told.split() == ["Round", "1.", "Ace", "is", "dead."]


def test_a_shape_fights_with_its_own_ratings():
    shape = {"power": 1, "nimbleness": 8, "perception": 1, "charm": 1}
    fight = duel(picks=[{"key": "shape-change", "subject": "Wolf", "qualities": shape}])
    fight.do("Ace", "shape")
    assert (fight["Ace"].tiebreak, fight.outlook("Ace", "attack").totals[0][1].value) == (8, 7)


def test_every_check_of_a_groups_attack_can_be_changed():
    fight = duel(foe={"shoot": 5, "count": 2}, balances={"yin": 1})
    fight.do("Ace", "end-turn")
    fight.do("Foe 1", "attack", 2, 5, result="hurt", together=True)
    assert fight.roster.people[1].situation.conditions == ["hurt"]
    fight.do("Ace", "karma", at=0, sign="hinder")
    assert fight.roster.people[1].situation.conditions == []


def test_injuries_come_from_the_sheet_and_stay_on_it():
    fight = duel(foe={"shoot": 7}, conditions=["hurt"])
    fight.do("Foe", "attack", 2, result="hurt")
    assert fight.scene().labels(fight["Ace"]) == ["Hurt ×2"]
    fight.do("Ace", "set", injuries=1)
    fight.gm("finish")
    assert fight.roster.people[1].situation.conditions == ["hurt"]


def target(fight, who, **answers):
    return fight.outlook(who, "attack", **answers).totals[-1][1].value


def test_sixth_sense_comes_off_attacks():
    fight = duel(foe={"shoot": 9}, picks=[{"key": "sixth-sense", "points": 2}])
    assert target(fight, "Foe") == 9 - 3 - 2


@pytest.mark.parametrize(("face", "fate"), [(3, ""), (4, "knocked out")])
def test_a_malignant_gift_is_followed_by_the_better_of_power_and_focus(face, fate):
    gift = [{"key": "teleport"}, {"key": "malignant-gift", "subject": "teleport"}]
    fight = duel(picks=gift)
    fight.do("Ace", "attack", 5, face, means="teleport")
    assert fight.fate("Ace") == fate


def test_a_fall_counts_padding_and_not_armor():
    fight = duel(picks=[{"key": "padding"}, {"key": "armor", "points": 3}])
    assert "against 2, failure" in fight.gm("hazard", 3, impact=35, targets=["Ace"])  # 3 - 2 + 1
    assert fight.fate("Ace") == "dead"


def test_killer_looks_meet_power_or_focus():
    fight = duel(foe={"power": 1, "focus": 4, "armor": 5})
    assert "Focus: 4 against 4" in fight.gm("hazard", 4, save="grit", targets=["Foe"])


def test_someone_scary_is_met_with_focus_and_fells_nobody():
    fight = duel(foe={"power": 9, "focus": 2, "armor": 5})
    said = fight.gm("hazard", 3, save="will", result="affected", targets=["Foe"])
    assert ("3 against 2, failure. Foe is affected." in said, fight.fate("Foe")) == (True, "")
    with pytest.raises(Invalid, match="is a Power check"):
        fight.gm("hazard", save="will", impact=30, targets=["Foe"])


def test_armor_is_no_help_against_a_power_that_does_no_harm():
    fight = duel(foe={"mind-control": 9}, picks=[{"key": "armor", "points": 3}])
    assert target(fight, "Foe", means="mind-control", result="dead") == 9 - 2 - 3
    assert target(fight, "Foe", means="mind-control", result="affected") == 9 - 2


@pytest.mark.parametrize(("tier", "gun"), [("body", 0), ("belongings", 2)])
def test_copies_join_once_each_and_a_death_costs_a_point(tier, gun):
    picks = [{"key": "multiply", "points": 2, "tier": tier}]
    fight = duel(Held("Ray gun", {"skill": "shoot", "damage": 2}), picks=picks)
    fight.gm("add-companions", companions=["copy-1-1", "copy-1-2"])
    assert "add-companions" not in fight.moves()
    assert target(fight, "Ace’s copy 2", means="shoot") == 3 - 1 + gun
    fight.do("Ace’s copy 1", "set", out="dead")
    assert fight.gm("finish").count("costs a point of Multiply") == 1


def test_a_player_switches_enlarge():
    fight = duel(picks=[{"key": "enlarge", "tier": "switchable", "points": 2}])
    for brawn in (1, 0):  # Power 3 becomes 5, and then 3 again.
        fight.do("Ace", "switch", player="Ace")
        assert target(fight, "Ace", means="brawl") == 3 - 1 + brawn


def test_an_attacker_is_reminded_that_only_cold_harms_a_gas():
    assert "Only cold" in duel(state="gas").do("Foe", "attack", 5)


def van(*parts):
    picks = [{"key": "vehicle", "subject": "Van"}, {"key": "driver-training"}]
    return duel(foe={"shoot": 20}, picks=[*picks, *({"key": key, "on": "Van"} for key in parts)])


@pytest.mark.parametrize(
    ("parts", "place", "against"),
    [([], "ride-1-0", 3 + 5), ([], "drive-1-0", 8 + 5), (["no-protection"], "drive-1-0", 8)],
)
def test_a_vehicle_lends_its_armor_and_its_driver_resists_with_manage_vehicles(
    parts, place, against
):
    fight = van(*parts)
    fight.do("Ace", "vehicle", place=place, player="Ace")
    assert target(fight, "Foe") == 20 - against
    fight.do("Ace", "vehicle", place="foot", player="Ace")
    assert target(fight, "Foe") == 20 - 3


def test_a_vehicles_guns_may_need_a_gunner():
    fight = van("armed", "driver-cannot-fire")
    fight.person("Bolt")
    fight.do("Ace", "vehicle", place="drive-1-0")
    fight.do("Bolt", "vehicle", place="ride-1-0")
    assert target(fight, "Bolt", means="martial-arts") == 0 + 1 - 1
    with pytest.raises(Invalid, match="not on offer"):
        target(fight, "Ace", means="martial-arts")
    fight.do("Bolt", "vehicle", place="drive-1-0")
    assert fight.scene().labels(fight["Ace"]) == ["Riding in Van"]
