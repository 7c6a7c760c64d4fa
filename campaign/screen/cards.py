"""What was shown in a session, and the buttons that show things."""

from typing import Any

from django.template import Context

from campaign.core.slots import Piece, add_to_slot


def register() -> None:
    """Add this app's cards to other apps' pages."""
    add_to_slot("session-notes", Piece(5, "screen/cards/session.html", _shown_in_session))
    add_to_slot("page-end", Piece(10, "screen/cards/listening.html"))
    add_to_slot("note-actions", Piece(10, "screen/cards/show_note.html"))
    add_to_slot("world-actions", Piece(10, "screen/cards/show_world.html"))


def _shown_in_session(page: Context) -> dict[str, Any]:
    return {"showings": page["session"].showings.public()}
