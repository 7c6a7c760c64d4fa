"""The catalogues that a campaign plays with."""

from campaign.crews.models import Campaign
from rules.nameless.catalogues import Content
from rules.nameless.game import Nameless


def content_of(campaign: Campaign) -> Content:
    """Return the campaign's own catalogues, from its game object."""
    game = campaign.rules
    assert isinstance(game, Nameless)
    return game.content
