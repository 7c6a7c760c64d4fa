"""Where ships are. A ship is only ever at a world that the players know."""

from campaign.galaxy.models import World
from campaign.galaxy.selectors.journeys import location
from campaign.starships.models import Ship


def world_of(ship: Ship) -> World | None:
    """Return the world that a ship is at: its carrier's, its own, or else the crew's."""
    return carrier_of(ship).world or location(ship.campaign)


def carrier_of(ship: Ship) -> Ship:
    """Return the outermost craft that a ship is stowed in, or the ship itself."""
    passed = set()
    while ship.item.aboard and ship.pk not in passed:
        passed.add(ship.pk)
        ship = ship.item.aboard.ship
    return ship
