"""What the ships add to other apps' pages."""

from django.template import Context

from campaign.core.slots import Piece, add_to_slot
from campaign.starships.models import Voyage, is_craft
from campaign.starships.selectors.hold import Hold
from campaign.starships.selectors.places import ships_at
from campaign.starships.selectors.voyage_pages import proposals
from rules.parsing import Json


def register() -> None:
    """Add this app's cards to other apps' pages."""
    add_to_slot("tabs", Piece(10, "starships/cards/tab.html"))
    add_to_slot("chip-in", Piece(10, "starships/cards/chip_in.html"))
    add_to_slot("item", Piece(10, "starships/cards/deed.html", _aboard))
    voyages = [Voyage.objects.proposed()]
    for slot in ("home-to-do", "galaxy-alerts"):
        add_to_slot(slot, Piece(5, "starships/voyages/proposals.html", _proposals, needs=voyages))
    add_to_slot("getting-there", Piece(10, "starships/voyages/plan_button.html"))
    add_to_slot("world", Piece(10, "starships/voyages/in_port.html", _in_port))


def _proposals(page: Context) -> Json:
    return {"proposals": proposals(page["me"])}


def _in_port(page: Context) -> Json:
    return {"in_port": ships_at(page["campaign"], page["world"])}


def _aboard(page: Context) -> Json:
    """Find what is aboard the ship whose deed the page shows."""
    item = page["item"]
    return {"contents": Hold(item.ship).contents if is_craft(item.goods) else []}
