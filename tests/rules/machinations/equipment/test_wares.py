from collections import Counter
from fractions import Fraction

import pytest

from rules.machinations.content.skills import SKILLS
from rules.machinations.equipment.gear import GEAR, QUALITIES
from rules.machinations.equipment.weapons_and_armour import (
    ARMOUR,
    CLOSE_WEAPONS,
    FORCEFIELDS,
    RANGED_WEAPONS,
)

# In hundredths of a gp.
GEAR_PRICES = {
    "art-supplies": 4_000,
    "clothing": 800,
    "musical-instrument": 1_500,
    "restraints": 200,
    "riding-tack": 1_500,
    "atmosphere-tester": 500,
    "autodoc": 5_000,
    "backpack": 300,
    "chain": 100,
    "climbing-rope": 800,
    "cooking-gear": 500,
    "entrenching-tool": 300,
    "extreme-environment-gear": 2_500,
    "first-aid-kit": 200,
    "fishing-gear": 500,
    "flash-goggles": 100,
    "food-tester": 500,
    "handlight": 200,
    "life-raft": 40_000,
    "panniers": 200,
    "pressurised-tent": 1_000,
    "sleeping-bag": 300,
    "space-suit": 5_000,
    "survival-pod": 80_000,
    "tent": 200,
    "water-purifier": 1_000,
    "hotel-room": 200,
    "mansion": 25_000_000,
    "house": 300_000,
    "flat-apartment": 150_000,
    "prefab-colonial-box": 20_000,
    "cryo-berth": 100,
    "bunk": 200,
    "stateroom": 500,
    "antigravity-harness": 50_000,
    "food-synthesiser": 10_000,
    "hud-glasses": 1_500,
    "jet-pack": 20_000,
    "personal-communicator": 1_000,
    "power-winch": 500,
    "tablet-computer": 2_500,
    "tool-kit": 2_500,
    "bottle-of-liquor": 200,
    "bottle-of-wine": 20,
    "milrats": 200,
    "pint-of-quaff": 10,
    "restaurant-meal": 200,
    "takeaway-meal": 100,
}


@pytest.mark.parametrize(
    ("catalogue", "count"),
    [
        (GEAR, 52),
        (QUALITIES, 5),
        (ARMOUR, 8),
        (FORCEFIELDS, 6),
        (CLOSE_WEAPONS, 9),
        (RANGED_WEAPONS, 12),
    ],
)
def test_each_catalogue_is_complete_and_sound(catalogue, count):
    assert len(catalogue) == count
    assert list(catalogue.problems()) == []


def test_each_shelf_holds_what_the_book_lists():
    assert Counter(gear.section for gear in GEAR) == {
        "Miscellaneous": 5,
        "Survival": 21,
        "Housing": 5,
        "Passage": 3,
        "Gadgets": 8,
        "Food and drink": 6,
        "Services": 4,
    }


def test_gear_costs_what_the_book_says():
    assert {gear.key: gear.price for gear in GEAR if gear.rate is None} == GEAR_PRICES


def test_couriers_charge_only_a_share_of_the_parcel():
    assert {gear.key: (gear.price, gear.rate) for gear in GEAR if gear.rate} == {
        "courier-interstellar": (0, Fraction("0.5")),
        "courier-local": (0, Fraction("0.1")),
        "courier-planetary": (0, Fraction("0.2")),
        "courier-system": (0, Fraction("0.3")),
    }


def test_some_gear_is_priced_by_the_unit():
    assert {gear.key: gear.unit for gear in GEAR if gear.unit} == {
        "pressurised-tent": "person",
        "tent": "person",
        "hotel-room": "night",
        "house": "bedroom",
        "flat-apartment": "bedroom",
        "cryo-berth": "light year",
        "bunk": "light year",
        "stateroom": "light year",
        "milrats": "day",
        "restaurant-meal": "person",
        "takeaway-meal": "person",
    }


def test_passage_couriers_hotels_and_restaurants_are_services():
    shelved = {gear.key for gear in GEAR if gear.shelf in ("Passage", "Services")}
    assert {gear.key for gear in GEAR if gear.service} == shelved | {
        "hotel-room",
        "restaurant-meal",
    }


def test_quality_multiplies_the_price():
    assert {quality.key: quality.factor for quality in QUALITIES} == {
        "shoddy": 0.5,
        "standard": 1,
        "good": 2,
        "flash": 5,
        "top-of-the-line": 10,
    }


def test_armour_matches_the_book():
    assert [(a.key, a.sides, a.penalty, a.price / 100) for a in ARMOUR] == [
        ("ultralight", 1, 0, 10),
        ("very-light", 2, 0, 20),
        ("light", 3, 0, 50),
        ("medium", 4, 0, 100),
        ("heavy", 6, 1, 200),
        ("very-heavy", 8, 1, 500),
        ("ultra-heavy", 10, 2, 1000),
        ("juggernaut", 12, 3, 2500),
    ]


def test_forcefields_match_the_book():
    assert [(f.key, f.deflects, f.absorbs, f.price / 100) for f in FORCEFIELDS] == [
        ("light-deflector", 1, 0, 5),
        ("medium-deflector", 2, 0, 50),
        ("heavy-deflector", 3, 0, 500),
        ("light-absorption", 0, 5, 10),
        ("medium-absorption", 0, 10, 100),
        ("heavy-absorption", 0, 20, 1000),
    ]


def test_close_weapons_match_the_book():
    assert [(w.key, w.sides, w.expertise, w.price / 100) for w in CLOSE_WEAPONS] == [
        ("small-simple", 4, "one-handed", 1),
        ("small-martial", 6, "one-handed", 2),
        ("small-deadly", 8, "one-handed", 5),
        ("medium-simple", 6, "one-handed", 5),
        ("medium-martial", 8, "one-handed", 10),
        ("medium-deadly", 10, "one-handed", 20),
        ("large-simple", 8, "two-handed", 20),
        ("large-martial", 10, "two-handed", 50),
        ("large-deadly", 12, "two-handed", 100),
    ]


def test_ranged_weapons_match_the_book():
    assert [(w.key, w.sides, w.range, w.ammo_save, w.price / 100) for w in RANGED_WEAPONS] == [
        ("pistol-small-calibre", 4, "Point Blank", 18, 25),
        ("pistol-medium-calibre", 6, "Close", 16, 50),
        ("pistol-high-calibre", 8, "Medium", 14, 100),
        ("carbine-small-calibre", 4, "Close", 18, 50),
        ("carbine-medium-calibre", 6, "Medium", 16, 100),
        ("carbine-high-calibre", 8, "Long", 14, 200),
        ("rifle-shotgun-small-calibre", 6, "Close", 18, 100),
        ("rifle-shotgun-medium-calibre", 8, "Medium", 16, 200),
        ("rifle-shotgun-high-calibre", 10, "Long", 14, 500),
        ("heavy-weapon-small-calibre", 8, "Medium", 14, 200),
        ("heavy-weapon-medium-calibre", 10, "Long", 12, 500),
        ("heavy-weapon-high-calibre", 12, "Extreme", 10, 1000),
    ]


def test_weapon_expert_covers_every_weapon_and_counts_carbines_as_rifles():
    assert [w.expertise for w in RANGED_WEAPONS] == ["pistol"] * 3 + ["rifle"] * 6 + ["heavy"] * 3
    covered = {weapon.expertise for weapon in (*CLOSE_WEAPONS, *RANGED_WEAPONS)}
    assert covered == set(SKILLS["weapon-expert"].specialities)


@pytest.mark.parametrize(
    ("entry", "facts"),
    [
        (GEAR["pint-of-quaff"], ["0.10 gp"]),
        (GEAR["house"], ["3,000 gp per bedroom"]),
        (GEAR["courier-system"], ["30% of the parcel's value"]),
        (QUALITIES["shoddy"], ["Price ×0.5"]),
        (ARMOUR["ultralight"], ["1 protection", "10 gp"]),
        (ARMOUR["juggernaut"], ["d12 protection", "-3 Defences and Reflexes", "2,500 gp"]),
        (FORCEFIELDS["light-deflector"], ["+1 Ranged Defence", "5 gp"]),
        (FORCEFIELDS["heavy-absorption"], ["Absorbs 20 damage per fight", "1,000 gp"]),
        (CLOSE_WEAPONS["large-deadly"], ["d12 damage", "Two-handed", "100 gp"]),
        (
            RANGED_WEAPONS["pistol-small-calibre"],
            ["d4 damage", "Point Blank range (25 m)", "Ammo Save 18", "25 gp"],
        ),
    ],
)
def test_facts_give_the_figures(entry, facts):
    assert entry.facts == facts


def test_a_weapon_is_found_by_its_everyday_name():
    assert [weapon.key for weapon in CLOSE_WEAPONS if weapon.matches("Knife")] == ["small-simple"]
