"""What the home page says about battles."""

from typing import Any

from django.template import Context

from campaign.core.slots import Piece, add_to_slot
from campaign.fleet.models import Battle


def register() -> None:
    """Add this app's cards to other apps' pages."""
    alert = Piece(
        20, "fleet/cards/running.html", _running_battles, needs=[Battle.objects.running()]
    )
    add_to_slot("home-alerts", alert)


def _running_battles(page: Context) -> dict[str, Any]:
    campaign = page["campaign"]
    return {"battles": campaign.battles.running().defer("state") if campaign.has_fleet else []}
