"""Every figure is worked by hand. A plain character has 3 in most things, and Focus 2."""

from fractions import Fraction

import pytest

from rules.errors import Conflict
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
    fight.do("Ace", "karma", at=0, sign="hinder")
    assert fight["Ace"].conditions == {}
