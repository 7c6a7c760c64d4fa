"""What Home and the briefing say about where the crew is."""

from typing import Any

from django.template import Context

from campaign.core.slots import Piece, add_to_slot
from campaign.galaxy.models import Leg
from campaign.galaxy.selectors.journeys import location


def register() -> None:
    """Add this app's cards to other apps' pages."""
    legs = [Leg.objects.all()]
    add_to_slot("briefing", Piece(20, "galaxy/cards/location.html", _location, needs=legs))
    add_to_slot("home-place", Piece(10, "galaxy/cards/home.html", _location, needs=legs))


def _location(page: Context) -> dict[str, Any]:
    """Find the world where the crew is."""
    return {"world": location(page["campaign"])}
