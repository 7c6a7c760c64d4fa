"""The ready-drawn places. They are our own, and serve every game."""

from collections.abc import Callable
from typing import NamedTuple

from rules.maps.battle_map import BattleMap
from rules.maps.drafting import Draft
from rules.maps.shapes import Point


class Place(NamedTuple):
    name: str
    draw: Callable[[], BattleMap]


def _bar() -> BattleMap:
    """Return the ready-drawn map of a bar."""
    draft = Draft(24, 16, "grating")
    draft.room("boards", (3, 1, 15, 14))
    draft.room("tiles", (18, 1, 5, 6), "Kitchen")
    draft.room("carpet", (18, 7, 5, 8), "Back room")
    draft.floor("dance-floor", (9, 10, 5, 5))
    draft.floor("carpet", (14, 11, 4, 4))
    draft.door_down(3, 7)
    draft.door_down(18, 1)
    draft.door_down(18, 8)
    draft.door_across(20, 7)
    draft.door_down(23, 4)
    draft.half_cover("counter", (9, 3, 7, 1))
    draft.half_cover(
        "table", (4, 2, 2, 2), (4, 12, 2, 2), (8, 5, 2, 2), (12, 7, 2, 2), (20, 11, 2, 2)
    )
    draft.full_cover("console", (7, 14, 2, 1))
    draft.full_cover("tank", (8, 1, 1, 1), (7, 1, 1, 1), (22, 1, 1, 1))
    draft.half_cover("crate", (1, 2, 1, 1), (1, 13, 1, 1))
    draft.label("Bar", 12.5, 2)
    draft.label("Stage", 16, 13)
    draft.label("Street", 1.5, 5.5)
    return draft.finish(crew=Point(5.5, 8.5), enemies=Point(15.5, 7.5))


def _dock() -> BattleMap:
    """Return the ready-drawn map of a dock."""
    draft = Draft(30, 20, "space")
    draft.room("deck", (1, 1, 27, 18))
    draft.floor("stripes", (15, 3, 12, 9), (27.5, 1, 0.5, 18))
    draft.floor("grating", (15.5, 3.5, 11, 8), (1, 9, 14, 2))
    draft.room("tiles", (1, 1, 6, 5), "Customs")
    draft.room("grating", (1, 14, 6, 5), "Fuel store")
    draft.door_across(4, 6)
    draft.door_down(7, 15)
    draft.door_down(1, 9)
    draft.full_cover("shuttle", (17, 5, 8, 5))
    draft.half_cover("console", (2, 3, 2, 1))
    draft.full_cover("tank", (1, 17, 2, 2), (3, 17, 2, 2), (25, 16, 2, 2))
    draft.full_cover("crate", (10, 3, 2, 2), (12, 13, 2, 2), (14, 15, 2, 2))
    draft.half_cover("crate", (12, 4, 1, 1), (9, 7, 1, 1), (10, 7, 1, 1), (9, 12, 1, 1))
    draft.half_cover("crate", (14, 14, 1, 1), (17, 13, 1, 1), (19, 17, 1, 1), (13, 8, 1, 1))
    draft.label("Berth 9", 21, 2)
    return draft.finish(crew=Point(5.5, 10.5), enemies=Point(21.5, 14.5))


def _corridor() -> BattleMap:
    """Return the ready-drawn map of a corridor and its rooms."""
    draft = Draft(26, 16, "hull")
    draft.room("carpet", (2, 1, 9, 5), "Cabins")
    draft.room("tiles", (14, 1, 9, 5), "Laboratory")
    draft.room("deck", (2, 10, 9, 5), "Stores")
    draft.room("grating", (14, 10, 9, 5), "Pump room")
    draft.room("grating", (11, 1, 3, 5), "Lift")
    draft.room("grating", (11, 10, 3, 5))
    draft.room("deck", (1, 6, 24, 4))
    for left, y in ((4, 6), (11, 6), (19, 6), (7, 10), (12, 10), (16, 10)):
        draft.door_across(left, y)
    for x, top in ((1, 7), (25, 7), (11, 12), (14, 12)):
        draft.door_down(x, top)
    draft.half_cover("bunk", (2, 1, 1, 2), (8, 1, 1, 2), (10, 1, 1, 2))
    draft.half_cover("console", (15, 3, 2, 1), (20, 3, 2, 1))
    draft.half_cover("crate", (9, 6, 1, 1), (15, 9, 1, 1), (5, 13, 1, 1), (3, 11, 1, 1))
    draft.full_cover("crate", (2, 13, 2, 2))
    draft.full_cover("tank", (18, 13, 2, 2), (21, 13, 2, 2), (22, 1, 1, 1))
    return draft.finish(crew=Point(4.5, 7.5), enemies=Point(21.5, 7.5))


def _open_ground() -> BattleMap:
    draft = Draft(36, 24, "dust")
    draft.floor("scrub", (0, 0, 9, 5), (0, 5, 5, 3), (24, 19, 12, 5), (30, 16, 6, 3), (3, 20, 7, 4))
    draft.floor("sludge", (18, 0, 3, 6), (17, 5, 3, 6), (17, 13, 3, 5), (15, 17, 4, 7))
    draft.floor("boards", (16, 11, 5, 2))
    draft.room("deck", (27, 2, 7, 5), "Outpost")
    draft.door_across(29, 7)
    draft.half_cover("console", (31, 4, 2, 1))
    draft.full_cover("rock", (10, 4, 3, 3), (10, 16, 4, 3), (23, 15, 3, 3), (2, 2, 2, 2))
    draft.half_cover("rock", (13, 9, 1, 1), (12, 13, 1, 1), (22, 8, 2, 1), (23, 12, 1, 1))
    draft.half_cover("rock", (6, 18, 2, 1), (31, 20, 2, 2), (14, 6, 1, 1))
    draft.half_cover("crate", (27, 8, 1, 1), (33, 8, 1, 1))
    return draft.finish(crew=Point(7.5, 12.5), enemies=Point(28.5, 12.5))


def _space() -> BattleMap:
    """Return the ready-drawn map of open space, with rocks for cover."""
    draft = Draft(60, 40, "space")
    draft.full_cover("rock", (26, 4, 8, 7), (30, 26, 10, 8), (8, 30, 5, 5), (49, 3, 5, 4))
    draft.half_cover("rock", (22, 14, 3, 3), (36, 15, 2, 2), (24, 24, 2, 2), (14, 6, 3, 2))
    draft.half_cover("rock", (44, 33, 3, 3), (37, 7, 2, 2), (53, 28, 2, 2))
    draft.full_cover("shuttle", (27, 17, 6, 4))
    draft.half_cover("crate", (34, 21, 1, 1), (26, 22, 1, 1))
    draft.label("Derelict", 30, 15.5)
    return draft.finish(crew=Point(12.5, 20.5), enemies=Point(47.5, 20.5))


PLACES = {
    "bar": Place("Bar", _bar),
    "dock": Place("Dock", _dock),
    "corridor": Place("Corridor", _corridor),
    "open-ground": Place("Open ground", _open_ground),
    "space": Place("Space", _space),
}
