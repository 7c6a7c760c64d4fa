"""Taking and leaving stations."""

from typing import Any

from django.db.models import Model

from campaign.characters.models import Character
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.starships.models import Ship, Station
from rules.errors import Conflict

MOST_STATIONS = 100


def assign(*, ship: Ship, who: Model, role: str, by: Member, turret: int = 0) -> Station:
    """Give a character or a retainer a station, in place of any other on that craft."""
    with locked(by.campaign, ship, who):
        ship.require_in_service()
        seat: dict[str, Any] = {"retainer": who}
        if isinstance(who, Character):
            who.require_active()
            seat = {"character": who}
        if ship.stations.exclude(**seat).count() >= MOST_STATIONS:
            raise Conflict(f"A craft has at most {MOST_STATIONS} stations.")
        station, _ = ship.stations.update_or_create(
            defaults={"role": role, "turret": turret}, **seat
        )
        return station


def leave(*, station: Station, by: Member) -> None:
    """Empty a station. On a Fate starship, only its character's player or a GM can."""
    with locked(by.campaign, station):
        if station.fate_ship_id and station.character:
            station.character.require_control(by)
        station.delete()
