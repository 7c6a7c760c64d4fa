"""The first half of a recap: what was played, in Markdown with `[[links]]`.

Higher apps each tell their part, through `hooks.STORY`. Every player reads it.
"""

import re

from campaign.sessions import hooks
from campaign.sessions.models import Session

MARKUP = re.compile(r"([\\`*_\[\]<>#|~&])")
NOT_IN_A_LINK = re.compile(r"[\[\]|]")


def from_play(session: Session) -> str:
    """Return the story as the app would write it now."""
    parts = (hooks.STORY[part](session) for part in sorted(hooks.STORY))
    return "\n\n".join(paragraph for part in parts for paragraph in part)


def current(session: Session) -> str:
    """Return the story that has gone out or, before the payout, the one that would."""
    return session.story if session.is_paid or session.story_is_edited else from_play(session)


def escaped(name: object) -> str:
    """Return a name as Markdown that shows just that name."""
    return MARKUP.sub(r"\\\1", str(name))


def link(name: object) -> str:
    """Return a `[[link]]` to a name, or only the name if a link cannot hold it."""
    return escaped(name) if NOT_IN_A_LINK.search(str(name)) else f"[[{name}]]"
