"""The catalogues that a campaign plays with."""

from campaign.crews.models import Campaign
from rules.machinations.content.catalogues import Content
from rules.machinations.game import Machinations


def content_of(campaign: Campaign) -> Content:
    """Return the campaign's own catalogues, from its game object."""
    game = campaign.rules
    assert isinstance(game, Machinations)
    return game.content
