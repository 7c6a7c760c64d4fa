"""The GM's side of a Discord channel: connecting it, trying it and removing it."""

import re

from campaign.crews.lock import locked
from campaign.crews.models import Activity, Campaign, Member
from campaign.crews.news import broadcast, log
from campaign.notifications.models import Webhook
from rules.errors import Conflict, Fault, Invalid

ADDRESS = re.compile(
    r"https://(?:ptb\.|canary\.)?discord(?:app)?\.com/api(?:/v\d\d?)?"
    r"/webhooks/(?P<discord_id>\d{17,20})/(?P<token>[\w-]{20,200})/?"
    r"(?:\?thread_id=(?P<thread_id>\d{17,20}))?",
    re.ASCII | re.IGNORECASE,
)
NOT_DISCORD = Fault(
    "address",
    "That is not a Discord webhook. Use Copy Webhook URL in Discord: the address starts with "
    "https://discord.com/api/webhooks/ and goes on with a number and a long code.",
)


def connect(*, address: str, by: Member) -> Activity:
    """Make a Discord webhook the campaign's channel, and return the log entry.

    Only the id and token are kept, so nothing that was typed decides where a request goes.
    """
    by.require_gm()
    parts = ADDRESS.fullmatch(address.strip())
    if not parts:
        raise Invalid(NOT_DISCORD)
    with locked(by.campaign) as campaign:
        _delete_webhook(campaign)
        Webhook.objects.create(campaign=campaign, **parts.groupdict(""))
        return log(campaign, "The group’s news now goes to a Discord channel.", by)


def send_test(*, by: Member) -> None:
    """Queue a test message for the campaign's channel."""
    by.require_gm()
    with locked(by.campaign) as campaign:
        if not Webhook.objects.filter(campaign=campaign, is_dead=False).exists():
            raise Conflict("There is no working webhook. Connect one first.")
        broadcast(campaign, f"{by} is testing the comms. The group’s news will arrive here.")


def disconnect(*, by: Member) -> Activity:
    """Remove the campaign's channel, and return the log entry."""
    by.require_gm()
    with locked(by.campaign) as campaign:
        if not _delete_webhook(campaign):
            raise Conflict("No Discord channel is connected.")
        return log(campaign, "The group’s news no longer goes to Discord.", by)


def _delete_webhook(campaign: Campaign) -> bool:
    """Delete the webhook and the news waiting for it, and return whether there was one.

    Call inside locked().
    """
    campaign.bulletins.all().delete()
    removed, _ = Webhook.objects.filter(campaign=campaign).delete()
    return bool(removed)
