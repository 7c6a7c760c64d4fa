from fractions import Fraction

import pytest

from rules.fleet import fate
from rules.fleet.ready_made_ships import STOCK
from rules.fleet.reference import CATALOGUES
from rules.fleet.repairs import repair_skill
from rules.fleet.ship_design import Design, Sheet
from rules.fleet.tables import ROWS, Tables
from tests.rules.fleet.battling import design, vessel

BUILDS = {
    "Wren": design(
        2, "atmospheric external-cargo-pods", engines=2, cargo_holds=2, beams=1, tactics=1
    ),
    "Halberd": design(
        3,
        "superluminal advanced-shield-systems dependable",
        **{"beams": 3, "crew": 3, "shields": 2, "tactics": 2, "systems": 1, "repair_drones": 1},
    ),
    "Bastion": design(
        4,
        "armoured-plating experienced-crew shuttles colourful-history",
        **{"structure": 4, "fighters": 4, "tactics": 3, "marines": 3},
        **{"systems": 2, "flack": 2, "crew": 1, "torpedoes": 1},
    ),
}
EXPECTED = {
    "stunt allowance": (2, 3, 4),
    "aspects": (2, 2, 4),
    "refresh": (3, 4, 3),
    "boxes": ([3, 2, 2], [2, 3, 5], [7, 4, 3]),
    "extra consequences": ([], [(2, ("crew",))], [(2, ("structure",))]),
    "crew aboard": (4, 25, 75),
    "free actions": (2, 5, 4),
    "defence": (1, 2, 3),
    "sensor range": (0, 0, 0),
    "boosts": ({"beams": 1}, {"beams": 3, "shields": 3}, {"flack": 2, "torpedoes": 1}),
    "repair modifier": (0, 4, 1),
    "cargo": (4, 0, 0),
    "maintenance": ((2, 0), (3, 3), (4, 4)),
}


def sheet_of(plan, **changed):
    return Sheet(plan, Tables(changed))


@pytest.mark.parametrize(("at", "name"), [*enumerate(BUILDS)])
def test_the_three_worked_ships(at, name):
    sheet = sheet_of(BUILDS[name])
    assert [*sheet.faults()] == []
    assert {
        "stunt allowance": sheet.stunt_allowance,
        "aspects": sheet.aspect_allowance,
        "refresh": sheet.refresh.value,
        "boxes": [sheet.tracks[key].boxes.value for key in ("structure", "systems", "crew")],
        "extra consequences": [room[:2] for room in sheet.consequence_slots if room.extra],
        "crew aboard": sheet.crew_aboard,
        "free actions": sheet.crew_actions.value,
        "defence": sheet.rating("tactics"),
        "sensor range": sheet.rating("sensors"),
        "boosts": {key: pool.value for key, pool in sheet.boosts.items()},
        "repair modifier": repair_skill(vessel(BUILDS[name])).value,
        "cargo": sheet.cargo.value,
        "maintenance": (sheet.maintenance().value, sheet.maintenance(trading=True).value),
    } == {row: values[at] for row, values in EXPECTED.items()}


def test_what_bastion_carries():
    sheet = sheet_of(BUILDS["Bastion"])
    squads = {
        key: (
            sheet.rating(key),
            sheet.tracks[key].boxes.value,
            [room.severity for room in sheet.consequence_slots if key in room.tracks],
        )
        for key in sheet.squads
    }
    assert squads == {"fighters": (4, 3, [4]), "marines": (3, 4, [4])}
    assert (sheet.shuttles, sheet.hangar) == (2, 2)


def test_extra_consequences_merge_into_one_of_each_severity():
    rooms = sheet_of(design(5, structure=5, crew=3)).consequence_slots
    anything = ("structure", "systems", "crew")
    assert [room[:2] for room in rooms] == [
        (2, anything),
        (2, ("structure", "crew")),
        (4, anything),
        (4, ("structure",)),
        (6, anything),
        (8, anything),
    ]


@pytest.mark.parametrize(
    ("name", "old", "new", "messages"),
    [
        ("Wren", '"atmospheric"', '"superluminal"', ["Superluminal needs hull 3 or more."]),
        (
            "Halberd",
            '"shields","rank":2',
            '"shields","rank":3',
            [
                "The column needs two skills at +3, and has 3.",
                "The column needs two skills at +2, and has 1.",
            ],
        ),
        ("Bastion", '"torpedoes"', '"structure"', ["Structure cannot be taken more than once."]),
        ("Wren", '"cargo-holds"', '"fighters"', ["Fighters needs hull 4 or more."]),
        ("Wren", '"beams"', '"lasers"', ["There is no skill “lasers”."]),
        ("Wren", '"atmospheric"', '"cloak"', ["There is no stunt “cloak”."]),
        (
            "Wren",
            '"atmospheric"',
            '"atmospheric","firewalls"',
            ["That is 3 stunts, and its Systems allow 2."],
        ),
        (
            "Wren",
            '"atmospheric"',
            '"external-cargo-pods"',
            ["External Cargo Pods can be taken only once."],
        ),
        (
            "Wren",
            '"aspects":[]',
            '"aspects":["a","b","c"]',
            ["This ship has room for 2 aspects beside its High Concept."],
        ),
        ("Halberd", '"superluminal"', '"dependable"', []),
        ("Bastion", '"flack"', '"torpedoes"', []),
    ],
)
def test_one_change_to_a_legal_ship(name, old, new, messages):
    changed = Design.model_validate_json(BUILDS[name].model_dump_json().replace(old, new))
    assert changed != BUILDS[name]
    assert [fault.message for fault in sheet_of(changed).faults()] == messages


@pytest.mark.parametrize("ship", STOCK, ids=lambda ship: ship.key)
def test_ready_made_ships_are_legal(ship):
    assert [*sheet_of(ship.design).faults()] == []


def test_a_changed_table_changes_the_sheet():
    sheet = sheet_of(BUILDS["Halberd"], boxes=[1, 1, 1, 9, 9, 9, 9, 9, 9])
    assert [track.boxes.value for track in sheet.tracks.values()] == [1, 1, 9]


def test_the_catalogues_and_default_tables_are_sound():
    assert [each for shown in (*CATALOGUES.values(), ROWS) for each in shown.problems()] == []
    assert [fault for row in ROWS for fault in row.faults(row.usual)] == []


def test_the_odds_of_four_fate_dice():
    ways_to_reach = {-4: 81, -1: 66, 0: 50, 1: 31, 2: 15, 3: 5, 4: 1, 5: 0}
    assert {n: fate.odds(n) for n in ways_to_reach} == {
        n: Fraction(ways, 81) for n, ways in ways_to_reach.items()
    }
