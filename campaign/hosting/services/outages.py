"""Noticing that the site was off, and moving the shore leave deadlines that passed meanwhile.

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
from campaign.hosting.services import disk_space
from campaign.sessions.models import Session, SessionQuerySet, State
from campaign.sessions.services import deadline_extensions

HEARTBEAT_INTERVAL = timedelta(minutes=1)
LONGEST_RESTART = timedelta(minutes=10)
"""A longer silence is an outage."""
GRACE_PERIOD = timedelta(hours=1)
"""A deadline this soon after an outage moves too: nobody knows yet that the site is back."""


def start_heartbeat() -> None:
    """Start the thread that keeps recording that this web process is up."""
    repeat(record_heartbeat, every=settings.SWEEP_SECONDS)


def record_heartbeat() -> None:
    """Note that the site is up, having first moved any deadline that passed while it was not."""
    if not disk_space.has_room():
        disk_space.write_failed.set()
        return
    try:
        _save_heartbeat(was_full=disk_space.write_failed.is_set())
    except DatabaseError as error:
        if disk_space.is_disk_full_error(error):
            disk_space.write_failed.set()
        raise


def forget_uptime() -> None:
    """Clear the heartbeat after a restore, so that every past deadline counts as missed."""
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": None})


def _save_heartbeat(was_full: bool) -> None:
    """Extend missed deadlines, then save the time if it is stale or a deadline waits for it."""
    now = timezone.now()
    heartbeat, _ = Heartbeat.objects.get_or_create(pk=1, defaults={"at": now})
    last = heartbeat.at
    waiting = Session.objects.filter(state=State.SHORE_LEAVE, deadline__isnull=False)
    if last:
        waiting = waiting.filter(deadline__gt=last)
    if last is None or now - last > LONGEST_RESTART:
        _extend_deadlines(waiting.filter(deadline__lte=now + GRACE_PERIOD))
    elif was_full:
        _extend_deadlines(waiting.filter(deadline__lte=now))
    elif abs(now - last) < HEARTBEAT_INTERVAL and not waiting.filter(deadline__lte=now).exists():
        return
    Heartbeat.objects.update(at=now)
    disk_space.write_failed.clear()


def _extend_deadlines(missed: SessionQuerySet) -> None:
    """Give another day of shore leave to each of these sessions whose campaign is in play."""
    in_play = missed.of_live_campaigns()
    for session in in_play.select_related("campaign"):
        with locked(session.campaign, session, even_if_read_only=True):
            if missed.filter(pk=session.pk).exists():  # Another web process may have been first.
                deadline_extensions.extend_by_a_day(session, "The site was out of action")
