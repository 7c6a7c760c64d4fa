"""The catalogues that a campaign plays with."""

from campaign.crews.models import Campaign, Member
from rules.mother.catalogues import Content
from rules.mother.game import Mother


def content_of(campaign: Campaign) -> Content:
    """Return the campaign's own catalogues, from its game object."""
    game = campaign.rules
    assert isinstance(game, Mother)
    return game.content


def content_offered_to(me: Member) -> Content:
    """Return the same catalogues, which for a GM list the secret entries too."""
    assert isinstance(me.rules, Mother)
    return me.rules.content
