"""Laying out a craft's rooms from its design, and finding each person's and each critical's room.

A plan has the nose at the top. Rooms stand in pairs on either side of a corridor, or take the
whole width, and the turrets are outside the hull.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.catalogue import Entry
from rules.machinations.equipment.capacity import bay_spaces
from rules.machinations.equipment.craft import QUARTERS, CraftSheet
from rules.machinations.equipment.craft_criticals import WEAPON_DESTROYED
from rules.machinations.equipment.finished_items import name_of
from rules.wording import counted

# fmt: off
CRITICAL_ROOMS = {
    # Where each critical is marked. Any other is in the engine room.
    "sensors-hit": "sensors", "controls-damaged": "bridge", "tumbling": "bridge",
    "shields-down": "command", "cargo-deck-holed": "hold", "hull-breach": "airlock",
    "buckled-structure": "airlock", "plating-compromised": "airlock",
}
# fmt: on


@dataclass(frozen=True)
class Room:
    """One room of a deck plan."""

    kind: str
    name: str
    note: str = ""
    """A few words that fit on the plan, such as the size of a hold."""
    about: str = ""
    """More about it, for the list of rooms."""
    role: str = ""
    """The station that is here, if there is one."""
    turret: int = 0
    """Which gun it is, counting from 1."""
    place: str = ""
    """Inside the hull: "wide", "left" or "right". Outside it: "port" or "starboard"."""
    criticals: tuple[Entry, ...] = ()


def rooms_of(craft: CraftSheet) -> list[Room]:
    """Return a craft's rooms from nose to tail, and then its turrets. Every station has one."""
    rooms = [*_in_rows(_inside(craft)), *_turrets(craft)]
    criticals = craft.criticals.values()
    return [
        replace(room, criticals=tuple(c for c in criticals if _room_hit(c.key, rooms) is room))
        for room in rooms
    ]


def seated(rooms: list[Room], stations: Iterable[tuple[str, int]]) -> list[Room]:
    """Return the room of each station, which is given as its role and its turret.

    A gunner with no turret, or whose gun has been removed, gets the emptiest one.
    """
    stations = list(stations)
    by_post = {(room.role, room.turret): room for room in rooms}
    taken = [by_post[each] for each in stations if each in by_post]
    found = []
    for role, turret in stations:
        if not (room := by_post.get((role, turret))):
            room = min((each for each in rooms if each.role == role), key=taken.count)
            taken.append(room)
        found.append(room)
    return found


def _inside(craft: CraftSheet) -> list[Room]:
    """Return the rooms inside the hull, in order. Only the wide ones have their place yet."""
    is_small = craft.hull.scale < 4
    bought = {option.key: option for option, _ in craft.goods.picked}
    sensors = craft.goods.picks("improved-sensors")
    rooms = [
        Room("bridge", "Cockpit" if is_small else "Bridge", role="pilot", place="wide"),
        Room("command", "Back seat" if is_small else "Ready room", role="captain"),
        Room("sensors", "Scanners", f"+{sensors}" if sensors else "", role="sensors"),
        _quarters(craft),
    ]
    if "medical-bay" in bought:
        about = "A patient regains 3 hit points a night."
        rooms.append(Room("medical-bay", "Medical bay", about=about, role="medic"))
    else:
        rooms.append(Room("first-aid", "First aid", role="medic"))
    if not craft.goods.weapons:
        rooms.append(Room("turret", "Gun mount", "No gun", role="gunner"))
    spaces = bay_spaces(craft)
    bay = [Room("shuttle-bay", "Shuttle bay", counted(spaces, "space"))] if spaces else []
    if "shuttle-bay" not in bought:  # Homebrew can give it one too.
        rooms += bay
    for key, option in bought.items():
        if key in ("science-suite", "fabber", "stasis-tanks"):
            rooms.append(Room(key, option.name.capitalize(), about=option.summary))
        elif key == "shuttle-bay":
            rooms += bay
        elif option.family == "pods":
            name, _, grade = option.name.partition(": ")
            rooms.append(Room("escape-pods", name.capitalize(), grade, option.summary))
    rooms.append(Room("airlock", "Airlock" if craft.is_ship else "Hatch"))
    if craft.tons:
        tons = f"{craft.tons:,} {'ton' if craft.tons == 1 else 'tons'}"
        rooms.append(Room("hold", "Hold", tons, role="deckhand", place="wide"))
    else:
        rooms.append(Room("hold", "Lockers", role="deckhand"))
    drives = [bought[key].name for key in ("warp-drive", "overthrust") if key in bought]
    note = " · ".join([craft.speed, *drives])
    return [*rooms, Room("engines", "Engines", note, role="engineer", place="wide")]


def _quarters(craft: CraftSheet) -> Room:
    """Return where those with no station are: cabins, or seats in a craft that has none."""
    if craft.is_ship and craft.quarters_step:
        return Room("quarters", "Quarters", QUARTERS[craft.quarters_step], place="wide")
    return Room("seats", "Seats", place="wide")


def _in_rows(rooms: list[Room]) -> list[Room]:
    """Put the narrow rooms in pairs. One that is left over takes the whole width."""
    placed: list[Room] = []
    for room, following in zip(rooms, [*rooms[1:], rooms[0]], strict=True):
        if placed and placed[-1].place == "left":
            place = "right"
        else:
            place = room.place or following.place or "left"
        placed.append(replace(room, place=place))
    return placed


def _turrets(craft: CraftSheet) -> list[Room]:
    """Return a turret for each gun, to port and to starboard by turns."""
    return [
        Room(
            "turret",
            f"Turret {number}",
            about=name_of(gun),
            role="gunner",
            turret=number,
            place="port" if number % 2 else "starboard",
        )
        for number, gun in enumerate(craft.goods.weapons, 1)
    ]


def _room_hit(critical: str, rooms: list[Room]) -> Room:
    """Return the room that a critical marks, by its key in the craft's wear."""
    kind = CRITICAL_ROOMS.get(critical, "engines")
    guns = (each for each in rooms if critical == f"{WEAPON_DESTROYED}:{each.turret - 1}")
    return next(guns, None) or next(each for each in rooms if each.kind == kind)
