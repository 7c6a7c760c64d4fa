"""Moving ships between worlds."""

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.galaxy.models import World
from campaign.galaxy.services import charting
from campaign.starships.models import LogLine, Ship
from campaign.starships.selectors.places import world_of
from campaign.starships.services.log import record
from rules.errors import Conflict


def place(*, ship: Ship, world: World | None, by: Member) -> None:
    """Set where a ship is, which reveals that world. With None, it is wherever the crew is."""
    by.require_gm()
    with locked(by.campaign, ship, world):
        if world == world_of(ship):
            return
        if ship.item.aboard:
            raise Conflict(f"{ship} is aboard {ship.item.aboard}, and goes where that goes.")
        if world:
            charting.reveal(world=world, by=by)
        ship.world = world
        ship.save()
        record(ship, LogLine.Kind.VOYAGE, f"Moved to {world or 'the crew'}.", by)
