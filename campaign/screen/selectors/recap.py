"""What the players were shown, for a session's recap."""

from collections.abc import Iterator

from django.utils.text import get_text_list

from campaign.journal.models import Subject
from campaign.sessions.models import Session
from campaign.sessions.selectors.story import link


def shown(session: Session) -> Iterator[str]:
    """Yield a paragraph on it. People, and worlds that were visited, are in other paragraphs."""
    showings = session.showings.public().exclude(note__kind=Subject.PERSON)
    showings = showings.exclude(world__in=session.legs.values("world"))
    if names := [link(each) for each in showings]:
        yield f"{get_text_list([*names], 'and')} came to light."
