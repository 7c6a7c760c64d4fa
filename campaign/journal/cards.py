"""The notes that are shown on a session's page and in the briefing."""

from typing import Any

from django.db.models import QuerySet
from django.template import Context

from campaign.core.slots import Piece, add_to_slot
from campaign.crews.models import Member
from campaign.journal.models import Note
from campaign.journal.selectors.link_targets import Directory


def register() -> None:
    """Add this app's cards to other apps' pages."""
    add_to_slot("session-notes", Piece(10, "journal/cards/session_notes.html", _session_notes))
    add_to_slot("briefing-session", Piece(10, "journal/cards/notes.html", _public_notes))
    notes = [Note.objects.open_jobs()]
    add_to_slot("briefing", Piece(30, "journal/cards/open_jobs.html", _open_jobs, needs=notes))


def _session_notes(page: Context) -> dict[str, Any]:
    """Render the notes on the page's session that the member may read."""
    notes = page["session"].notes.seen_by(page["me"]).without_scenes()
    return {"notes": _as_html(notes, page["me"])}


def _public_notes(page: Context) -> dict[str, Any]:
    """Render the page's session's notes that hold no secret. The others are the GM's plan."""
    return {
        "notes": _as_html(page["session"].notes.kept().filter(secret=False, gm_part=""), page["me"])
    }


def _open_jobs(page: Context) -> dict[str, Any]:
    """Render the notes on jobs that are not done."""
    return {"notes": _as_html(page["campaign"].notes.open_jobs(), page["me"])}


def _as_html(notes: QuerySet[Note], reader: Member) -> list[tuple[Note, str, str]]:
    """Return each note with its text and, for a GM, its secret part, both as HTML."""
    directory = Directory.of(reader)
    return [(note, *directory.show_both_parts(note)) for note in notes.prefetch_related("links")]
