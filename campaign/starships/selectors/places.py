"""Where ships are. A ship is only ever at a world that the players know."""

from campaign.crews.models import Campaign
from campaign.galaxy.models import World
from campaign.galaxy.selectors.journeys import location
from campaign.starships.models import LogLine, Ship, Voyage


def world_of(ship: Ship) -> World | None:
    """Return the world that a ship is at: its carrier's, its own, or else the crew's."""
    return carrier_of(ship).world or location(ship.campaign)


def carrier_of(ship: Ship) -> Ship:
    """Return the outermost craft that a ship is stowed in, or the ship itself."""
    passed = set()
    while (carrier := getattr(ship.item.aboard, "ship", None)) and ship.pk not in passed:
        passed.add(ship.pk)
        ship = carrier
    return ship


def with_all_aboard(ship: Ship) -> list[Ship]:
    """Return a ship that is not itself stowed, and then every craft inside it."""
    return [ship, *stowed_in([ship])]


def stowed_in(carriers: list[Ship]) -> list[Ship]:
    """Return every craft inside these, however deep. It takes a query for each depth."""
    aboard = Ship.objects.filter(item__aboard__in=[each.pk for each in carriers])
    found = list(aboard.select_related("item"))
    return [*found, *stowed_in(found)] if found else []


def places_of_ships(campaign: Campaign) -> dict[Ship, World | None]:
    """Return the world of each craft that is not stowed in another."""
    ships = list(campaign.ships.filter(item__aboard=None).select_related("item", "world__sector"))
    with_crew = location(campaign) if any(not ship.world for ship in ships) else None
    return {ship: ship.world or with_crew for ship in ships}


def ships_at(campaign: Campaign, world: World | None) -> list[Ship]:
    """Return the craft at a world, or with None those that have no place, but no stowed ones."""
    return [ship for ship, at in places_of_ships(campaign).items() if at == world]


def last_move(ship: Ship) -> LogLine | None:
    """Return the latest line of its log on where it is. Every move writes one, as does staying."""
    return ship.log.filter(kind=LogLine.Kind.VOYAGE).first()


def last_voyage(ship: Ship) -> Voyage | None:
    """Return the voyage that took a ship where it is or left it there, unless a GM put it there."""
    last_line = ship.log.filter(kind=LogLine.Kind.VOYAGE).values("pk")[:1]
    return Voyage.objects.filter(lines=last_line).first()
