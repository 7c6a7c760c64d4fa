"""The layout of a deck plan."""

import re
from random import Random

import pytest

from campaign.starships.deck_plan import rooms_of, seated
from campaign.starships.models import Role
from rules.machinations.equipment.craft import CraftSheet
from rules.machinations.equipment.craft_criticals import CRITICALS
from rules.machinations.equipment.goods import Goods
from tests.campaign.starships.test_picture import CANNON, FRIGATE, each_hull

BOUGHT = ["medical-bay", "science-suite", "fabber", "shuttle-bay", "stasis-tanks"]
BOUGHT += ["cargo-storage", "escape-pods-warp"]


def plan(hull=FRIGATE, options=(), guns=0, wear=()):
    goods = hull | {"options": dict.fromkeys(options, 1), "weapons": [CANNON] * guns}
    return rooms_of(CraftSheet(Goods.model_validate(goods), dict.fromkeys(wear, 1)))


def test_a_bare_frigate_has_no_room_that_was_not_bought():
    assert [room.name for room in plan()] == [
        *("Bridge", "Ready room", "Scanners", "Quarters", "First aid", "Gun mount"),
        *("Airlock", "Lockers", "Engines"),
    ]


def test_each_room_that_was_bought_is_on_the_plan_with_its_size():
    rooms = {room.name: room.note for room in plan(options=BOUGHT, guns=2)}
    assert rooms == {
        **dict.fromkeys(
            ["Bridge", "Ready room", "Scanners", "Airlock", "Turret 1", "Turret 2"], ""
        ),
        **dict.fromkeys(["Medical bay", "Science suite", "Fabber", "Stasis tanks"], ""),
        "Quarters": "Basic",
        "Shuttle bay": "1 space",
        "Escape pods": "Warp",
        "Hold": "200,000 tons",
        "Engines": "Moderate",
    }


@each_hull
def test_any_plan_has_every_station_and_every_critical_and_no_gap(hull):
    random = Random(hull["base"])
    for _ in range(40):
        options = random.sample(BOUGHT, random.randint(0, len(BOUGHT)))
        guns = random.randint(0, 12)
        wear = [each.key for each in CRITICALS if each.lasts] + ["weapon-destroyed:5"]
        rooms = plan(hull, options, guns, wear)
        assert {room.role for room in rooms} == {"", *Role.values}
        assert sorted(each.key for room in rooms for each in room.criticals) == sorted(wear)
        assert [room.turret for room in rooms if room.turret] == list(range(1, guns + 1))
        inside = " ".join(room.place for room in rooms if not room.turret)
        assert re.fullmatch("wide (wide |left right )+wide", inside)


@pytest.mark.parametrize(
    ("critical", "name"),
    [
        ("weapon-destroyed:0", "Turret 1"),
        ("weapon-destroyed:11", "Turret 12"),
        ("sensors-hit", "Scanners"),
        ("controls-damaged", "Bridge"),
        ("cargo-deck-holed", "Hold"),
        ("hull-breach", "Airlock"),
        ("hyperdrive-damaged", "Engines"),
    ],
)
def test_a_critical_marks_its_own_room(critical, name):
    rooms = plan(options=BOUGHT, guns=12, wear=[critical])
    assert [room.name for room in rooms if room.criticals] == [name]


def test_a_gunner_with_no_turret_or_a_removed_one_gets_the_emptiest():
    stations = [("gunner", 0), ("gunner", 1), ("pilot", 0), ("gunner", 9), ("gunner", 0)]
    names = [room.name for room in seated(plan(guns=3), stations)]
    assert names == ["Turret 2", "Turret 1", "Bridge", "Turret 3", "Turret 1"]
    assert [room.name for room in seated(plan(), [("gunner", 2)])] == ["Gun mount"]
