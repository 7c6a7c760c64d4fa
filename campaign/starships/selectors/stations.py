"""Who is at a ship's stations, and what each brings to it."""

from typing import NamedTuple, cast

from campaign.starships.models import Role, Ship, Station
from rules.machinations.character.sheet import Sheet
from rules.machinations.content.stats import Stat
from rules.machinations.equipment.craft import CraftSheet

STATION_SKILLS = {"engineer": ["tinker"], "sensors": ["search"], "medic": ["medicine", "first-aid"]}


class Hand(NamedTuple):
    """A manned station."""

    station: Station
    brings: str
    """What its holder is good for there, such as "+4 to hit"."""


def crew_of(ship: Ship) -> list[Hand]:
    """Return a ship's manned stations, in the order of the roles."""
    craft = ship.sheet
    stations = ship.stations.manned().select_related(
        "character__revision", "character__campaign", "retainer"
    )
    in_order = sorted(stations, key=lambda each: Role.values.index(each.role))
    return [Hand(each, _contribution(each, craft)) for each in in_order]


def _contribution(station: Station, craft: CraftSheet) -> str:
    attack = craft.attack.value
    if station.retainer:
        entry = station.retainer.entry
        return f"{entry.attack + attack:+} to hit" if station.role == Role.GUNNER else entry.summary
    assert station.character
    sheet = cast(Sheet, station.character.sheet)
    if station.role == Role.GUNNER:
        return f"{sheet.stats[Stat.RANGED_ATTACK].value + attack:+} to hit"
    keys = (STATION_SKILLS | {"pilot": craft.piloting_skills}).get(station.role, [])
    aid = craft.goods.picks("improved-sensors") if station.role == Role.SENSORS else 0
    known = (sheet.skills[key] for key in keys if key in sheet.skills)
    return ", ".join(f"{ranks.name} {ranks.total.value + aid}" for ranks in known)
