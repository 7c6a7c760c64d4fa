"""The pages of Machinations that a player's device keeps."""

from collections.abc import Iterator

from django.urls import reverse

from campaign.crews.models import Member
from campaign.offline.hooks import PLAYERS_PAGES, KeptPage, Rest


def register() -> None:
    """Add this app's pages to those that a device keeps."""
    PLAYERS_PAGES.append(_port)


def _port(me: Member) -> Iterator[KeptPage]:
    """Yield the port's page for each of the member's characters, to keep offline."""
    if me.campaign.game != "machinations" or not me.campaign.has_downtime:
        return
    for each in me.campaign.characters.active().filter(player=me):
        url = reverse("machinations:port", args=[me.campaign_id], query={"for": each.pk})
        yield KeptPage(url, f"{each} in port", "Campaign", Rest.SHORT)
