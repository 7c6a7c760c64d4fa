"""What the briefing says about this session, the next and the last."""

from typing import Any

from django.template import Context

from campaign.core.slots import Piece, add_to_slot


def register() -> None:
    add_to_slot("briefing", Piece(10, "sessions/cards/briefing.html", _sessions))


def _sessions(page: Context) -> dict[str, Any]:
    """Find the session in play, the next one, and the last that has a recap."""
    sessions = page["campaign"].sessions
    coming = {"In play": sessions.in_play().first(), "Next session": sessions.upcoming().first()}
    return {
        "sessions": [(heading, session) for heading, session in coming.items() if session],
        "last": sessions.played().paid().exclude(story="", recap="").first(),
    }
