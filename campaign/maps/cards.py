"""The map in the tracker."""

from typing import Any

from django.template import Context

from campaign.core.slots import Piece, add_to_slot
from campaign.maps.selectors.seen import map_on


def register() -> None:
    """Add this app's cards to other apps' pages."""
    add_to_slot("fight-map", Piece(10, "maps/card.html", _map))


def _map(page: Context) -> dict[str, Any]:
    return {"seen": map_on(page["board"])}
