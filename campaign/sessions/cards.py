"""What the briefing says about the last session."""

from typing import Any

from django.template import Context

from campaign.core.slots import Piece, add_to_slot


def register() -> None:
    """Add this app's cards to other apps' pages."""
    add_to_slot("briefing", Piece(10, "sessions/cards/briefing.html", _previously))


def _previously(page: Context) -> dict[str, Any]:
    """Find the last session that has a recap."""
    return {"last": page["campaign"].sessions.played().paid().exclude(story="", recap="").first()}
