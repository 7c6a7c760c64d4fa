"""Posting bulletins to a channel, by Discord's rules for webhooks."""

import json
import ssl
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings

from campaign.core import site_address
from campaign.crews.models import Bulletin, Campaign
from campaign.live import bus
from campaign.notifications.models import Webhook
from campaign.notifications.services import outbox
from campaign.notifications.services.escaping import escape_markdown
from campaign.notifications.services.outbox import Undelivered

if TYPE_CHECKING:
    import httpx

MOST_CHARACTERS = 2000
LONGEST_BULLETIN = 600
"""Fits beside the heading even if every character is escaped, or counts twice."""
SUPPRESS_EMBEDS = 1 << 2
TIMEOUT_SECONDS = 5
LONGEST_WAIT_SECONDS = 24 * 60 * 60
MOST_REPLY_BYTES = 10_000

_system_certificates = cache(ssl.create_default_context)


def post_waiting() -> None:
    """Post one message of waiting bulletins to each channel that is ready for it."""
    wanted = Webhook.objects.filter(is_dead=False, campaign__bulletins__tries_left__gt=0)
    for webhook in outbox.claim_each(wanted):
        bulletins = webhook.campaign.bulletins
        content, included = compose(webhook.campaign, list(bulletins.filter(tries_left__gt=0)))
        if included:
            with outbox.record_attempt(webhook, included):
                _post(webhook, content)
        bulletins.filter(tries_left=0).delete()
        bus.send(webhook.campaign, "discord-tried", {}, gm_only=True)


def compose(campaign: Campaign, waiting: Sequence[Bulletin]) -> tuple[str, Sequence[Bulletin]]:
    """Return the text of one message, and the bulletins that there was room for in it."""
    content = f"**{escape_markdown(campaign.name)}**"
    if site := site_address.public():
        content += f" <{site}{campaign.get_absolute_url()}>"
    for at, bulletin in enumerate(waiting):
        line = escape_markdown(bulletin.text[:LONGEST_BULLETIN])
        if bulletin.when:  # Discord shows this to each reader in their own time zone.
            line += f" <t:{int(bulletin.when.timestamp())}:F>."
        longer = f"{content}\n{line}"
        if len(longer.encode("utf-16-le")) // 2 > MOST_CHARACTERS:  # An emoji may count as two.
            return content, waiting[:at]
        content = longer
    return content, waiting


def _post(webhook: Webhook, content: str) -> None:
    """Send one message to the channel, or raise `Undelivered`."""
    import httpx  # Here, to keep an idle server small.

    # Without `wait`, Discord does not report a message that it failed to save.
    url = f"{settings.DISCORD_API}/webhooks/{webhook.discord_id}/{webhook.token}?wait=true"
    if webhook.thread_id:
        url += f"&thread_id={webhook.thread_id}"
    message = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    headers = {
        "Accept-Encoding": "identity",
        "User-Agent": f"DiscordBot ({site_address.public() or 'http://localhost'}, 1) ShoreLeave",
    }
    try:
        with httpx.stream(
            "POST",
            url,
            json=message,
            headers=headers,
            timeout=TIMEOUT_SECONDS,
            follow_redirects=False,
            verify=_system_certificates(),
        ) as response:
            _handle_response(webhook, response)
    except httpx.RequestError:
        raise Undelivered("Discord could not be reached.") from None


def _handle_response(webhook: Webhook, response: "httpx.Response") -> None:
    """Obey Discord's rate limits, and raise `Undelivered` unless it took the message."""
    status = response.status_code
    headers = response.headers
    row = outbox.row_of(webhook)
    reset_after = _parse_wait(headers.get("X-RateLimit-Reset-After", ""))
    if reset_after and headers.get("X-RateLimit-Remaining") == "0":
        outbox.pause(row, reset_after)
    if status == 429:
        wait = _retry_after(response)
        if wait and headers.get("X-RateLimit-Global"):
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


def _retry_after(response: "httpx.Response") -> timedelta | None:
    """Return how long a 429 asks us to wait, from its body or else its header."""
    with suppress(ValueError, LookupError, TypeError):
        body = next(response.iter_raw(MOST_REPLY_BYTES), b"")
        return _parse_wait(json.loads(body)["retry_after"])
    return _parse_wait(response.headers.get("Retry-After", ""))


def _parse_wait(given: str | float) -> timedelta | None:
    """Return this many seconds, up to a day, or None if it is not a number."""
    with suppress(ValueError, TypeError):
        return timedelta(seconds=min(abs(float(given)), LONGEST_WAIT_SECONDS))
    return None
