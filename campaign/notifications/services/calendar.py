"""The address of a person's calendar feed."""

from campaign.notifications.models import Feed, new_key
from campaign.players.models import Player


def get_or_create_feed(player: Player) -> Feed:
    return Feed.objects.get_or_create(player=player)[0]


def replace_feed(player: Player) -> None:
    """Give the person's calendar a new address, so that the old one stops working."""
    Feed.objects.filter(player=player).update(key=new_key())
    keep_feed(player)


def keep_feed(player: Player) -> None:
    """Stop offering the person a new calendar address."""
    Player.objects.filter(pk=player.pk).update(offer_new_calendar=False)
