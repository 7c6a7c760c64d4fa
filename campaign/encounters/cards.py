"""What the briefing says about patrons and enemies."""

from typing import Any

from django.template import Context

from campaign.core.slots import Piece, add_to_slot


def register() -> None:
    add_to_slot("briefing", Piece(40, "encounters/cards/patrons.html", _patrons))
    add_to_slot("briefing", Piece(70, "encounters/cards/enemies.html", _enemies))


def _patrons(page: Context) -> dict[str, Any]:
    """Find the kept people who have a job to offer."""
    return {"patrons": page["campaign"].people.filter(is_patron=True)}


def _enemies(page: Context) -> dict[str, Any]:
    """Find the kept people who dislike the crew, the most hostile first."""
    return {"enemies": page["campaign"].people.filter(attitude__lt=0).order_by("attitude", "name")}
