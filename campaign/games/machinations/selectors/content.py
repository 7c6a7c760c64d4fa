"""The catalogues that a campaign plays with."""

from campaign.crews.models import Campaign, Member
from rules.game import Game
from rules.machinations.catalogues import Content
from rules.machinations.game import Machinations


def content_of(campaign: Campaign) -> Content:
    """Return the campaign's own catalogues, from its game object."""
    return content_in(campaign.rules)


def tables_of(campaign: Campaign) -> Machinations:
    """Return the game whose tables are rolled on. A secret row comes up like any other."""
    game = campaign.rules_listing(secrets=True)
    assert isinstance(game, Machinations)
    return game


def content_seen_by(member: Member) -> Content:
    """Return the catalogues that a member chooses from. A GM's list the secret entries too."""
    return content_in(member.rules)


def content_in(game: Game) -> Content:
    """Return the catalogues of a game object, which must be one of Machinations."""
    assert isinstance(game, Machinations)
    return game.content
