"""Searching the notes that a member may read."""

from collections.abc import Iterator

from campaign.core.search_registry import Findable, Group, add_source, searchable
from campaign.crews.models import Member
from campaign.journal import markdown


def register() -> None:
    """Have the search box look through what this app holds."""
    add_source(Group(10, "notes", "Journal"), _notes)


def _notes(me: Member) -> Iterator[Findable]:
    """Yield each note that the member may read, the last edited first."""
    for note in me.campaign.notes.seen_by(me).order_by("-edited_at"):
        entry = searchable(note.title, " ".join([*note.aliases, note.text_for(me)]))
        detail = "Secret" if note.secret else note.get_kind_display()
        yield Findable(entry, detail, note.get_absolute_url, markdown.plain)
