"""The catalogues that a campaign plays with."""

from campaign.crews.models import Member
from rules.nameless.catalogues import Content
from rules.nameless.game import Nameless


def content_offered_to(me: Member) -> Content:
    """Return the campaign's own catalogues, which for a GM list the secret entries too."""
    game = me.rules
    assert isinstance(game, Nameless)
    return game.content
