import re
from collections import Counter
from dataclasses import asdict

import pytest

from rules.mother.bestiary import ENEMIES


def abilities(enemy):
    return enemy.accuracy, enemy.intellect, enemy.physique


def test_the_catalogue_is_sound():
    assert list(ENEMIES.problems()) == []


def test_the_groups_come_complete_and_in_order():
    assert list(Counter(enemy.section for enemy in ENEMIES).items()) == [
        ("Humans", 10),
        ("Creatures", 56),
        ("Predators", 8),
        ("Synthetics", 4),
        ("Xenomorphs", 15),
    ]


@pytest.mark.parametrize(
    ("group", "xp", "totals"),
    [
        ("Humans", 314, [19, 20, 19]),
        ("Creatures", 1224, [107, 91, 175 - 18]),  # less the Giant Hawk's misprint
        ("Predators", 368, [24, 24, 25]),
        ("Synthetics", 145, [10 + 3, 9 + 3, 10 + 3]),  # plus the Infiltrator's missing line
        ("Xenomorphs", 434, [36, 27, 45]),
    ],
)
def test_totals_match_the_book(group, xp, totals):
    members = [enemy for enemy in ENEMIES if enemy.group == group]
    assert sum(enemy.xp for enemy in members) == xp
    assert [sum(column) for column in zip(*map(abilities, members), strict=True)] == totals


# fmt: off
ROWS = [
    ("scientist", [
        "38 XP", "Accuracy 2", "Intellect 3", "Physique 1", "Endurance 4d2", "Area 4 ft",
        "Speed 8 ft", "1d2 physical at 4 ft", "Acid-Resistant Armor", "Flamethrower", "Laser",
        "Pistol",
    ]),
    ("arachnoid", [
        "37 XP", "Accuracy 3", "Intellect 2", "Physique 4", "Endurance 14d2", "Area 6 ft",
        "Speed 12 ft", "1d6 acid or physical at 8 ft", "Natural Armor",
    ]),
    ("vydrach", [
        "20 XP", "Accuracy 2", "Intellect 2", "Physique 2", "Endurance 7d2", "Area 6 ft",
        "Speed 12 ft", "1d6 physical at 6 ft", "Halves incendiary damage",
    ]),
    ("hunter", [
        "47 XP", "Accuracy 4", "Intellect 3", "Physique 3", "Endurance 7d2", "Area 4 ft",
        "Speed 10 ft", "1d4 physical at 4 ft", "Incendiary-Resistant Armor", "Net Gun",
        "Plasma Caster", "Smart Disk",
    ]),
    ("combat", [
        "53 XP", "Accuracy 3", "Intellect 3", "Physique 4", "Endurance 8d2", "Area 4 ft",
        "Speed 10 ft", "2d2 physical at 4 ft", "Ballistic Armor", "Minigun", "Shotgun",
    ]),
    ("queen", [
        "55 XP", "Accuracy 3", "Intellect 3", "Physique 5", "Endurance 32d2", "Area 12 ft",
        "Speed 12 ft", "1d12 physical at 14 ft", "Natural Armor",
        "On loss, 2d2 acid across 44 ft", "Immune to acid",
    ]),
]
# fmt: on


@pytest.mark.parametrize(("key", "facts"), ROWS)
def test_whole_rows(key, facts):
    assert ENEMIES[key].facts == facts


def test_the_giant_hawk_has_physique_2():
    assert abilities(ENEMIES["giant-hawk"]) == (3, 2, 2)


def test_the_infiltrator_borrows_the_standard_abilities():
    assert abilities(ENEMIES["infiltrator"]) == abilities(ENEMIES["standard"]) == (3, 3, 3)


def test_the_kyipsas_keeps_its_values():
    enemy = ENEMIES["kyipsas"]
    assert (abilities(enemy), enemy.endurance, enemy.xp) == ((2, 1, 2), "1d2", 9)
    assert (enemy.area, enemy.speed, enemy.reach, enemy.damage) == (2, 6, 2, "1d2")


def test_the_demolitionist_carries_explosive_grenades():
    assert ENEMIES["demolitionist"].weapons == ("explosive-grenades", "flamethrower", "laser")


def test_the_spitter_has_two_attacks():
    spitter = ENEMIES["spitter"]
    assert (spitter.damage, spitter.damage_type, spitter.reach) == ("1d6", "physical", 6)
    assert "1d4 acid at up to 30 ft" in spitter.summary


def test_the_ovomorph_never_attacks():
    egg = ENEMIES["ovomorph"]
    assert abilities(egg) == (0, 0, 0)
    assert (egg.speed, egg.reach, egg.damage, egg.damage_type) == (0, 0, "", "")
    assert "No attack" in egg.facts


def test_intelligence_is_called_intellect():
    assert "Intellect 3" in ENEMIES["hacker"].facts
    assert "Intellect 4" in ENEMIES["malakak"].facts


def test_two_creatures_share_the_acid_of_xenomorphs_but_not_their_immunity():
    others = [enemy for enemy in ENEMIES if enemy.group != "Xenomorphs"]
    assert {enemy.key: (enemy.acid, enemy.acid_area) for enemy in others if enemy.acid} == {
        "hammerpede": ("1d2", 14),
        "neomorph": ("1d2", 20),
    }
    assert {enemy.group for enemy in ENEMIES if enemy.immune} == {"Xenomorphs"}


def test_two_creatures_resist_a_type_of_damage():
    assert {enemy.key: enemy.resists for enemy in ENEMIES if enemy.resists} == {
        "boney-lizard": "acid",
        "vydrach": "incendiary",
    }


def test_keys_keep_the_bare_name():
    assert ENEMIES["bad-blood"].name == "Predator Bad-Blood"
    assert ENEMIES["combat"].name == "Combat Synthetic"
    assert ENEMIES["grotye"].name == "Gro'Tye"
    assert ENEMIES["three-headed-saurian"].name == "Three-Headed Saurian"


def test_no_entry_borrows_the_words_of_another_game():
    foreign = re.compile(r"\b(level|gp|gm|armour)", re.IGNORECASE)
    assert [enemy.key for enemy in ENEMIES if foreign.search(f"{asdict(enemy)}{enemy.facts}")] == []
