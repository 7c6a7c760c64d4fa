"""The notes that are shown on a session's page."""

from typing import Any

from django.template import Context

from campaign.core.slots import Piece, add_to_slot
from campaign.journal.selectors.link_targets import Directory


def register() -> None:
    """Add this app's cards to other apps' pages."""
    add_to_slot("session-notes", Piece(10, "journal/cards/session_notes.html", _session_notes))


def _session_notes(page: Context) -> dict[str, Any]:
    """Render the notes on the page's session that the member may read."""
    notes = page["session"].notes.seen_by(page["me"]).without_scenes()
    show = Directory.of(page["me"]).show_both_parts
    return {"notes": [(note, *show(note)) for note in notes.prefetch_related("links")]}
