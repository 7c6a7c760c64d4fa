"""What waits for the GM."""

from campaign.crews.models import Campaign
from campaign.plot import hooks
from campaign.plot.models import Consequence


def trays_of(campaign: Campaign) -> list[hooks.Tray]:
    """Return the inbox's trays, in the order that they are shown and accepted."""
    return hooks.TRAYS[campaign.game] + hooks.SHARED_TRAYS


def count_waiting(campaign: Campaign) -> int:
    """Return how many things wait in all the trays, in one query."""
    ids = [tray.waiting(campaign).order_by().values("pk") for tray in trays_of(campaign)]
    return ids[0].union(*ids[1:], all=True).count()


def under_way(campaign: Campaign) -> list[Consequence]:
    """Return the latest accepted consequence of each thread that is not over."""
    accepted = campaign.consequences.accepted().filter(thread__is_over=False).order_by("id")
    return list({each.thread_id: each for each in accepted}.values())
