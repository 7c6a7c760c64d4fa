"""Moving craft between worlds, with the lines in their logs. Call all of it inside locked()."""

from campaign.crews.models import Member
from campaign.galaxy.models import World
from campaign.galaxy.services import charting
from campaign.starships.models import LogLine, Ship
from campaign.starships.selectors.places import with_all_aboard
from campaign.starships.services.log import record


def put(ship: Ship, world: World | None, by: Member) -> list[Ship]:
    """Set the world of a ship and of the craft inside it, and return them. It is revealed."""
    if world:
        charting.reveal(world=world, by=by)
    moved = with_all_aboard(ship)
    Ship.objects.filter(pk__in=[each.pk for each in moved]).update(world=world)
    ship.world = world
    return moved


def move(ship: Ship, world: World | None, text: str, by: Member) -> list[LogLine]:
    """Put a ship at a world, and return the lines written in its log and those of its craft."""
    lines = []
    for each in put(ship, world, by):
        said = text if each == ship else f"Aboard {ship}: {text}"
        lines.append(record(each, LogLine.Kind.VOYAGE, said, by))
    return lines
