"""Time while the site was off does not count against players.

The web server keeps a heartbeat, because it is what players need in order to spend. A busy worker
is therefore no outage, and a running worker does not hide a web server that is down.
"""

from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone

from campaign.core.background import repeat
from campaign.crews.lock import locked
from campaign.crews.models import Heartbeat
from campaign.hosting import storage
from campaign.sessions.models import Session, SessionQuerySet, State
from campaign.sessions.services import deadline_extensions

BEAT_EVERY = timedelta(minutes=1)
LONGEST_RESTART = timedelta(minutes=10)
"""A longer silence is an outage."""
TOO_SOON = timedelta(hours=1)
"""A deadline this soon after an outage moves too: nobody knows yet that the site is back."""


def start_heartbeat() -> None:
    repeat(beat, every=settings.SWEEP_SECONDS)


def beat() -> None:
    """Note that the site is up, having first moved any deadline that passed while it was not."""
    if not storage.has_room():
        storage.write_failed.set()
        return
    try:
        _beat(was_full=storage.write_failed.is_set())
    except DatabaseError as error:
        if storage.is_lack_of_room(error):
            storage.write_failed.set()
        raise


def forget_uptime() -> None:
    """After a restore, every deadline that has passed counts as having passed in an outage."""
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": None})


def _beat(was_full: bool) -> None:
    now = timezone.now()
    last = Heartbeat.objects.get_or_create(pk=1, defaults={"at": now})[0].at
    waiting = Session.objects.filter(state=State.SHORE_LEAVE, deadline__isnull=False)
    if last:
        waiting = waiting.filter(deadline__gt=last)
    if last is None or now - last > LONGEST_RESTART:
        _extend(waiting.filter(deadline__lte=now + TOO_SOON))
    elif was_full:
        _extend(waiting.filter(deadline__lte=now))
    elif abs(now - last) < BEAT_EVERY and not waiting.filter(deadline__lte=now).exists():
        return
    Heartbeat.objects.update(at=now)
    storage.write_failed.clear()


def _extend(missed: SessionQuerySet) -> None:
    in_play = missed.filter(campaign__deleted_at=None, campaign__is_partial=False)
    for session in in_play.select_related("campaign"):
        with locked(session.campaign, session, even_if_read_only=True):
            if missed.filter(pk=session.pk).exists():  # Another web process may have been first.
                deadline_extensions.give_a_day(session, "The site was out of action")
