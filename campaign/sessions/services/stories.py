"""Saving the story of a session: the app's own, or the GM's words in its place."""

from collections.abc import Iterable

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.sessions.models import Session
from campaign.sessions.selectors import story

LONGEST_STORY = 20_000


def edit(*, session: Session, text: str | None, by: Member) -> None:
    """Keep the GM's words from now on or, with None, go back to what the app writes."""
    by.require_gm()
    with locked(by.campaign, session):
        session.story_is_edited = text is not None
        session.story = text or ""
        session.save(update_fields=["story", "story_is_edited"])
        retell([session])


def retell(sessions: Iterable[Session | None]) -> None:
    """Write these stories afresh, if they have gone out unedited. Call inside locked()."""
    for session in sessions:
        if session and session.is_paid and not session.story_is_edited:
            session.story = story.from_play(session)
            session.save(update_fields=["story"])
