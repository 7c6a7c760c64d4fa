"""What the ships add to other apps' pages."""

from django.template import Context

from campaign.core.slots import Piece, add_to_slot
from campaign.starships.selectors.places import ships_at
from campaign.starships.selectors.voyage_pages import proposals
from rules.parsing import Json


def register() -> None:
    add_to_slot("tabs", Piece(10, "starships/cards/tab.html"))
    for slot in ("home-to-do", "galaxy-alerts"):
        add_to_slot(slot, Piece(5, "starships/voyages/proposals.html", _proposals))
    add_to_slot("getting-there", Piece(10, "starships/voyages/plan_button.html"))
    add_to_slot("world", Piece(10, "starships/voyages/in_port.html", _in_port))


def _proposals(page: Context) -> Json:
    return {"proposals": proposals(page["me"])}


def _in_port(page: Context) -> Json:
    return {"in_port": ships_at(page["campaign"], page["world"])}
