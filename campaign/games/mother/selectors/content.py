"""The catalogues that a campaign plays with."""

from campaign.crews.models import Campaign
from rules.mother.catalogues import Content
from rules.mother.game import Mother


def content_of(campaign: Campaign) -> Content:
    """Return the campaign's own catalogues, from its game object."""
    game = campaign.rules
    assert isinstance(game, Mother)
    return game.content
