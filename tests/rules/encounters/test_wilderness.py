from collections import Counter
from random import Random

import pytest

from rules.dice import roller
from rules.encounters import wilderness
from rules.encounters.findings import Finding
from rules.encounters.habitats import TERRAINS_OF, habitat_of
from rules.encounters.recorded_dice import RecordedDice
from rules.encounters.reference import CATALOGUES, CHARTS, TABLES
from rules.encounters.terrains import TERRAINS
from rules.machinations.worlds.planets import TYPES
from tests.rules.dice import loaded
from tests.rules.encounters.odds import animal, odds


def diets(table):
    return [row.animal.kind.diet.key[0] if row.animal else "-" for row in table.values()]


def terrains(*types, roll=None):
    return [each.key for each in habitat_of(types, roll).terrains]


def test_the_templates_frequencies():
    def of(dice, out_of):
        return odds(
            lambda roll: getattr(wilderness.TEMPLATES[dice].roll(roll), "key", "event"), out_of
        )

    assert of(1, 6) == {"scavenger": 1, "herbivore": 3, "omnivore": 1, "carnivore": 1}
    assert of(2, 36) == {"scavenger": 4, "omnivore": 6, "herbivore": 16, "carnivore": 7, "event": 3}


def test_a_table_follows_its_template():
    land = wilderness.Wilderness(TERRAINS["hills"], False, CHARTS)
    roll = roller(Random(1))
    assert diets(land.roll_table(1, roll)) == list("shhhoc")
    assert diets(table := land.roll_table(2, roll)) == list("sosohhhc-cc")
    assert table[10].name in CHARTS["events"].entries


def test_a_lifeless_table_is_all_events_and_no_two_alike():
    table = wilderness.Wilderness(TERRAINS["rough"], True, CHARTS).roll_table(2, roller(Random(1)))
    assert diets(table) == ["-"] * 11
    assert {row.name for row in table.values()} == set(CHARTS["lifeless-events"].entries)


@pytest.mark.parametrize(
    ("needed", "expected"), [(5, {0: 16, 1: 16, 2: 4}), (4, {0: 9, 1: 18, 2: 9})]
)
def test_a_day_has_two_independent_checks(needed, expected):
    table = dict.fromkeys(range(1, 7), Finding(name="Rain"))
    found = odds(
        lambda roll: sum(bool(each.name) for each in wilderness.roll_day(table, needed, roll))
    )
    assert found == expected


def test_a_day_throws_on_the_table_and_then_for_the_number():
    table = {n: Finding(name=f"Row {n}", animal=animal(pack=7)) for n in range(2, 13)}
    quiet, met = wilderness.roll_day(table, 5, loaded(4, 5, 6, 3, 2, 2))
    assert (quiet.name, met.label, met.name, met.count) == ("", "Halted", "Row 9", 4)
    assert [each.total for each in met.all_throws] == [5, 9, 4]


def test_small_packs():
    def counts(pack):
        return odds(
            lambda roll: (
                wilderness.roll_number_appearing(
                    Finding(animal=animal(pack=pack)), RecordedDice(roll)
                ).count
            ),
            3,
        )

    assert (counts(0), counts(2)) == ({1: 3}, {1: 1, 2: 1, 3: 1})


def test_a_worlds_terrains():
    assert terrains("island") == ["beach", "woods", "ocean-shallows", "open-ocean"]
    assert len(terrains("mixed")) == 16
    assert terrains("city", "mountain") == ["clear", "rough", "mountain", "hills"]
    assert terrains("exotic", roll=loaded(1, 1, 14)) == ["clear", "plain", "deep-ocean"]


def test_every_planet_type_has_terrains():
    special = {"exotic", "deathworld", "roll-twice"}
    assert {each.key for each in TYPES} - special == TERRAINS_OF.keys()


def test_a_world_is_lifeless_only_if_all_of_it_is():
    for types, expected in {"vacuum": True, "tomb vacuum": True, "tomb ice": False}.items():
        assert habitat_of(types.split(), None).is_lifeless == expected


def test_a_deathworld_has_its_other_types_terrains_and_more_encounters():
    deadly = habitat_of(["deathworld", "city"], None)
    mild = habitat_of(["city"], None)
    assert (deadly.terrains, deadly.encounter_on, mild.encounter_on) == (mild.terrains, 4, 5)
    assert habitat_of(["deathworld", "vacuum"], None).is_lifeless


def test_the_reference_is_sound():
    assert not [problem for each in CATALOGUES.values() for problem in each.problems()]
    assert Counter(each.key for each in CATALOGUES["rulings"]) == {f"e{n}": 1 for n in range(1, 17)}
    for key, tables in TABLES.items():
        assert key in CATALOGUES
        assert all(len(row) == len(each.headings) for each in tables for row in each.rows)
