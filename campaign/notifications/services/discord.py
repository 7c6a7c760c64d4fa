"""Posting bulletins to a channel, by Discord's rules for webhooks."""

import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from http.client import HTTPException, HTTPResponse
from urllib import request

from django.conf import settings

from campaign.crews.models import Bulletin, Campaign
from campaign.notifications.models import Webhook
from campaign.notifications.services import outbox
from campaign.notifications.services.escaping import without_markdown
from campaign.notifications.services.outbox import Undelivered

MOST_CHARACTERS = 2000
LONGEST_BULLETIN = 600
"""Fits beside the heading even if every character is escaped, or counts twice."""
SUPPRESS_EMBEDS = 1 << 2
TIMEOUT_SECONDS = 5
LONGEST_WAIT_SECONDS = 24 * 60 * 60


def post_waiting() -> None:
    wanted = Webhook.objects.filter(is_dead=False, campaign__bulletins__tries_left__gt=0)
    for webhook in outbox.claim_each(wanted):
        bulletins = webhook.campaign.bulletins
        content, included = compose(webhook.campaign, list(bulletins.filter(tries_left__gt=0)))
        if included:
            with outbox.attempt(webhook, included):
                _post(webhook, content)
        bulletins.filter(tries_left=0).delete()


def compose(campaign: Campaign, waiting: Sequence[Bulletin]) -> tuple[str, Sequence[Bulletin]]:
    """One message, and the bulletins that there was room for in it."""
    content = f"**{without_markdown(campaign.name)}**"
    if settings.SITE_URL:
        content += f" <{settings.SITE_URL}{campaign.get_absolute_url()}>"
    for at, bulletin in enumerate(waiting):
        line = without_markdown(bulletin.text[:LONGEST_BULLETIN])
        if bulletin.when:  # Discord shows this to each reader in their own time zone.
            line += f" <t:{int(bulletin.when.timestamp())}:F>."
        longer = f"{content}\n{line}"
        if len(longer.encode("utf-16-le")) // 2 > MOST_CHARACTERS:  # An emoji may count as two.
            return content, waiting[:at]
        content = longer
    return content, waiting


def _post(webhook: Webhook, content: str) -> None:
    try:
        with _opener().open(_request(webhook, content), timeout=TIMEOUT_SECONDS) as response:
            _heed(webhook, response)
    except (OSError, HTTPException):
        raise Undelivered("Discord could not be reached.") from None


def _opener() -> request.OpenerDirector:
    """Unlike `urlopen`, it follows no redirect, and hands back an answer of any status."""
    opener = request.OpenerDirector()
    for handler in (request.ProxyHandler, request.HTTPHandler, request.HTTPSHandler):
        opener.add_handler(handler())
    return opener


def _request(webhook: Webhook, content: str) -> request.Request:
    # Without `wait`, Discord does not report a message that it failed to save.
    url = f"{settings.DISCORD_API}/webhooks/{webhook.discord_id}/{webhook.token}?wait=true"
    if webhook.thread_id:
        url += f"&thread_id={webhook.thread_id}"
    message = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    headers = {
        "Content-Type": "application/json",
        "User-Agent": f"DiscordBot ({settings.SITE_URL or 'http://localhost'}, 1) ShoreLeave",
    }
    return request.Request(url, json.dumps(message).encode(), headers)


def _heed(webhook: Webhook, response: HTTPResponse) -> None:
    status = response.status
    headers = response.headers
    row = outbox.row_of(webhook)
    if headers["X-RateLimit-Remaining"] == "0" and (
        reset := _seconds(headers["X-RateLimit-Reset-After"])
    ):
        outbox.pause(row, reset)
    if status == 429:
        wait = _retry_after(response)
        if wait and headers["X-RateLimit-Global"]:
            outbox.pause(Webhook.objects.all(), wait)
        raise Undelivered("Discord asked us to slow down.", wait=wait)
    if status in (401, 403, 404):
        row.update(is_dead=True)
        why = f"Discord no longer accepts this webhook ({status}). It may have been deleted."
        raise Undelivered(why, final=True)
    if status >= 500:
        raise Undelivered(f"Discord is having trouble ({status}).")
    if status >= 300:
        raise Undelivered(f"Discord refused the message ({status}).", final=True)


def _retry_after(response: HTTPResponse) -> timedelta | None:
    with suppress(ValueError, LookupError, TypeError):
        return _seconds(json.loads(response.read(10_000))["retry_after"])
    return _seconds(response.headers["Retry-After"])


def _seconds(given: str | float) -> timedelta | None:
    with suppress(ValueError, TypeError):
        return timedelta(seconds=min(abs(float(given)), LONGEST_WAIT_SECONDS))
    return None
