from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.machinations.content.effects import (
    Adjust,
    Attack,
    Grant,
    Move,
    Multiply,
    NaturalArmour,
    Pick,
    Resist,
)
from rules.machinations.content.races import (
    RACES,
    RANDOM_TRAITS,
    TRAIT_COUNT,
    roll_trait,
    roll_trait_count,
)
from rules.machinations.content.stats import Ability, Save, Stat
from rules.machinations.content.trait_groups import TRAIT_GROUPS
from rules.machinations.content.traits import TRAITS

KEYS = [trait.key for trait in TRAITS]


def dice(*faces):
    left = iter(faces)
    return lambda sides: next(left)


@pytest.mark.parametrize(("catalogue", "count"), [(TRAITS, 149), (TRAIT_GROUPS, 66), (RACES, 6)])
def test_catalogues_are_complete_and_sound(catalogue, count):
    assert len(catalogue) == count
    assert list(catalogue.problems()) == []


def test_traits_are_alphabetical():
    assert sorted(KEYS) == KEYS


def test_groups_list_every_trait_and_nothing_else():
    listings = [key for group in TRAIT_GROUPS for key in group.traits]
    assert len(listings) == 235
    assert set(listings) == set(KEYS)
    assert Counter(group.section for group in TRAIT_GROUPS) == {
        "Species": 37,
        "Exotic": 17,
        "Cultural": 12,
    }


def test_molluscs_are_offered_both_shells():
    assert TRAIT_GROUPS["molluscan"].facts == [
        "Mindful",
        "Shell (die)",
        "Slow",
        "Thoughtful",
        "Shell (+1)",
    ]


def test_prerequisites_and_exclusions():
    assert {trait.key: list(trait.needs) for trait in TRAITS if trait.needs} == {
        "host-powers": ["parasite"],
        "non-combat": ["serene"],
        "shapeshifting": ["limited-shapeshifting", "goo-body"],
        "true-shapeshifting": ["shapeshifting"],
    }
    assert all(key in TRAITS for trait in TRAITS for key in trait.needs)
    clashes = {(trait.key, key) for trait in TRAITS for key in trait.excludes}
    pairs = {("adaptable", "gasbag"), ("cannot-move", "slow")}
    assert clashes == pairs | {(second, first) for first, second in pairs}


def test_elements_take_two_slots_and_offsets_none():
    offsets = {"cannot-move", "non-combat", "slow"}
    assert {trait.key for trait in TRAITS if trait.offset} == offsets
    assert {trait.key: trait.slots for trait in TRAITS if trait.slots != 1} == {
        **dict.fromkeys(offsets, 0),
        **dict.fromkeys(["air", "earth", "fire", "water"], 2),
    }


def test_only_some_traits_repeat():
    stepped = [
        "dart",
        "fire-breathing",
        "natural-weapons",
        "shell",
        "sonic-boom",
        "toxic-gas",
        "venom",
    ]
    assert {trait.key: trait.most for trait in TRAITS if trait.most != 1} == {
        **dict.fromkeys(stepped, len([4, 6, 8, 10, 12])),
        **dict.fromkeys(["adaptable", "cybernetics", "true-shapeshifting"], 20),
        "non-combat": 2,
        "slow": 2,
        "tail": 3,
    }
    assert [trait.key for trait in TRAITS if not trait.stacks] == ["tail"]


@pytest.mark.parametrize(
    ("key", "effects"),
    [
        (
            "hi-g-adapted",
            {Adjust(Save.POWER, 2), Adjust(Save.TOUGHNESS, 2), Adjust(Save.REFLEXES, -2)},
        ),
        (
            "stone-body",
            {NaturalArmour(4), Adjust(Save.TOUGHNESS, 1), Adjust(Ability.DEXTERITY, -1)},
        ),
        ("gasbag", {Move("Fly", Fraction(1)), Multiply(Stat.HIT_POINTS, Fraction(1, 2))}),
        ("frozen", {Resist("cold", Fraction(1, 2)), Resist("heat", Fraction(2))}),
        ("fast", {Multiply(Stat.SPEED, Fraction(120, 100))}),
        ("swimming", {Move("Swim", Fraction(1, 2) * Fraction(150, 100))}),
        ("natural-weapons", {Attack("Natural weapons", 4)}),
        ("tech-zen", {Grant("experimental-tech", past_cap=True)}),
        ("weapon", {Grant("weapon-expert", 2)}),
    ],
)
def test_effects_match_the_book(key, effects):
    assert set(TRAITS[key].effects) == effects


def test_choices_are_kept_under_the_key_of_their_trait():
    picks = {
        (trait.key, effect.key): [option.key for option in effect.options]
        for trait in TRAITS
        for effect in trait.effects
        if isinstance(effect, Pick)
    }
    assert picks == {
        ("engineered", "engineered"): list(Ability),
        ("linguist", "linguist"): ["languages", "xenopsych"],
        ("self-sustaining", "self-sustaining"): ["light", "heat"],
        ("tourist", "tourist"): ["exotech", "xenoarchaeology"],
    }


@pytest.mark.parametrize(
    ("key", "facts"),
    [
        ("air", ["+1 Dexterity", "+2 Reflexes", "Takes 2 slots"]),
        ("adaptable", ["+1 Skill Points", "Repeatable", "Not with Gasbag"]),
        ("shapeshifting", ["+1 Stealth", "Needs Limited Shapeshifting or Goo Body"]),
        (
            "slow",
            ["Speed ×0.5", "No slot, cancels a penalty", "Up to 2 picks", "Not with Cannot Move"],
        ),
    ],
)
def test_facts_give_effects_then_limits(key, facts):
    assert TRAITS[key].facts == facts


def test_sample_races_have_their_printed_traits():
    assert {race.key: race.facts for race in RACES} == {
        "human": ["Adaptable ×3"],
        "urlanth-female": ["Adaptable ×2", "Beautiful"],
        "urlanth-male": ["Adaptable ×2", "Beautiful", "Soldier"],
        "xef": ["Adaptable", "Air"],
        "kattimah": ["Adaptable", "Toxic Gas", "Spines"],
        "hesk": ["Adaptable ×2", "Boiling"],
    }


def test_trait_count_table():
    assert [TRAIT_COUNT[total] for total in range(2, 13)] == [1, 1, 2, 2, 3, 3, 3, 4, 4, 5, None]


@pytest.mark.parametrize(
    ("faces", "count"), [((3, 4), 3), ((6, 6, 5, 6), 6), ((6, 6, 6, 6, 1, 1), 3)]
)
def test_each_double_six_adds_a_trait(faces, count):
    assert roll_trait_count(dice(*faces)) == count


def test_endless_double_sixes_still_give_a_count():
    assert roll_trait_count(lambda sides: 6) == 13


def test_random_table_reaches_all_but_two_traits():
    rolled = Counter(roll_trait(dice(*faces)) for faces in product([1, 6], range(1, 101)))
    assert len(RANDOM_TRAITS.rows) == 74
    assert rolled.pop("adaptable") == 2 * 27
    assert rolled == dict.fromkeys(set(KEYS) - {"adaptable", "parasite", "shell-bonus"}, 1)


@pytest.mark.parametrize(
    ("d6", "d100", "key"),
    [(3, 28, "dart"), (4, 28, "cybernetics"), (5, 62, "shell"), (1, 100, "resilient")],
)
def test_the_d6_picks_the_column(d6, d100, key):
    assert roll_trait(dice(d6, d100)) == key
