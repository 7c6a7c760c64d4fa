"""What the home page and the briefing say about fights."""

from typing import Any

from django.template import Context

from campaign.combat.models import Fight
from campaign.core.slots import Piece, add_to_slot


def register() -> None:
    """Add this app's cards to other apps' pages."""
    fights = [Fight.objects.running()]
    add_to_slot("home-alerts", Piece(10, "combat/cards/running.html", _running_fight, needs=fights))
    fights = [Fight.objects.prepared()]
    add_to_slot("briefing", Piece(80, "combat/cards/prepared.html", _prepared_fights, needs=fights))


def _running_fight(page: Context) -> dict[str, Any]:
    """Find the fight that is running, for the home page's alert."""
    return {"fight": page["campaign"].fights.running().defer("state").first()}


def _prepared_fights(page: Context) -> dict[str, Any]:
    """Find the fights that have not started, for the briefing."""
    return {"fights": page["campaign"].fights.prepared().defer("state")}
