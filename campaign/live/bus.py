"""Carrying announcements to every web process: through Redis, if the site has several."""

import json
from collections.abc import Callable
from functools import partial
from threading import Thread
from typing import NamedTuple, Protocol

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction

from campaign.crews.models import Campaign
from rules.parsing import Json


class Announcement(NamedTuple):
    """A campaign has changed, or has a passing message, or a user's access may have ended."""

    campaign: int | None = None
    user: int | None = None
    message: Json | None = None
    gm_only: bool = False


class Subscriber(Protocol):
    """Its methods are called from any thread."""

    def hear(self, announcement: Announcement) -> None: ...

    def set_connected(self, is_connected: bool) -> None:
        """Take note of whether announcements are getting through."""


_in_this_process: list[Callable[[str], None]] = []


def announce_change(campaign: Campaign) -> None:
    """Have the campaign's open pages look again."""
    publish(Announcement(campaign.pk))


def send(campaign: Campaign, name: str, data: Json, gm_only: bool = False) -> None:
    """Pass a message to the open pages, as the DOM event `live:<name>`. It is stored nowhere."""
    publish(Announcement(campaign.pk, message={"name": name, "data": data}, gm_only=gm_only))


def publish(announcement: Announcement) -> None:
    """Send it when the transaction commits, or now if there is none."""
    transaction.on_commit(partial(_deliver, json.dumps(announcement, cls=DjangoJSONEncoder)))


def subscribe(subscriber: Subscriber) -> None:
    """Tell the subscriber of every announcement, for as long as the process runs."""

    def hear(text: str) -> None:
        subscriber.hear(Announcement(*json.loads(text)))

    if settings.REDIS_URL:
        from campaign.live import through_redis

        follow = partial(through_redis.follow, hear, subscriber.set_connected)
        Thread(target=follow, daemon=True).start()
    else:
        _in_this_process.append(hear)
        subscriber.set_connected(True)


def _deliver(text: str) -> None:
    """Pass a message to every web process's open streams."""
    if settings.REDIS_URL:
        from campaign.live import through_redis

        through_redis.publish(text)
    for hear in _in_this_process:
        hear(text)
