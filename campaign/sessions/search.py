"""Searching sessions, by their titles and recaps."""

from collections.abc import Iterator

from campaign.core.search_registry import Findable, Group, add_source, searchable
from campaign.crews.models import Member


def register() -> None:
    """Have the search box look through what this app holds."""
    add_source(Group(70, "sessions", "Sessions"), _sessions)


def _sessions(me: Member) -> Iterator[Findable]:
    """Yield each session, with its recap."""
    for session in me.campaign.sessions.all():
        detail = f"Session {session.number}" if session.number else "Planned"
        text = searchable(session.title, session.whole_recap)
        yield Findable(text, detail, session.get_absolute_url)
