"""The Celery tasks that pay a session out and close its shore leave.

A message carries only an id. The task checks under the lock that a step is still due, so a message
that arrives twice does nothing, and the sweep makes up for one that never arrives.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from celery.signals import worker_ready
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone
from kombu.exceptions import OperationalError

from campaign.celery import app
from campaign.core.prepared import prepared
from campaign.core.stack_room import with_stack_room
from campaign.core.time_limit import time_limit
from campaign.crews.lock import locked
from campaign.crews.models import Heartbeat, Member
from campaign.live import bus
from campaign.sessions.models import Session, SessionQuerySet, State
from campaign.sessions.services import evaporation, payout, reminders
from rules.errors import Conflict, Invalid

logger = logging.getLogger(__name__)

PATIENCE = timedelta(seconds=15)
"""How long a queued step may wait before the sweep queues it again."""
LONGEST_REST = 600
"""A step that fails rests for 2 seconds, then 4, and so on up to this."""
LONGEST_STEP = 60
"""Seconds after which a step that hangs is stopped, and counted as failing."""


def _due_sessions(now: datetime) -> SessionQuerySet:
    """Return the sessions with a step to run now.

    A deadline counts only once the site is known to have been up for it, as otherwise it may move.
    """
    behind = Heartbeat.objects.filter(Q(at=None) | Q(at__lt=OuterRef("deadline")))
    due = Session.objects.of_live_campaigns().due(now)
    return due.exclude(Exists(behind), state=State.SHORE_LEAVE)


@prepared
def _if_due(session_id: int, now: datetime) -> SessionQuerySet:
    return _due_sessions(now).rested(now).filter(pk=session_id).select_related("campaign")


# Celery's own limit, where its pool has one, also ends a step that waits in the database.
@app.task(soft_time_limit=LONGEST_STEP + 5)
@with_stack_room
def advance(session_id: int) -> None:
    """Run a session's waiting step: pay it out, or close its shore leave."""
    now = timezone.now()
    if not (session := next(iter(_if_due(session_id, now)), None)):
        return
    with _noting_failure(session), time_limit(LONGEST_STEP), locked(session.campaign, session):
        if not _if_due(session_id, now):
            return
        if session.state == State.PAYING_OUT:
            payout.pay_out(session)
        else:
            evaporation.close(session)


@contextmanager
def _noting_failure(session: Session) -> Iterator[None]:
    """Record on the session an error raised inside the block, and when to try again.

    It goes around the step's transaction, so that the record outlives the roll-back.
    """
    # Of several copies of one message, only the first to fail is counted.
    as_found = Session.objects.filter(pk=session.pk, state=session.state, failures=session.failures)
    rest = timedelta(seconds=min(2 ** (session.failures + 1), LONGEST_REST))
    try:
        yield
    except Exception as error:
        logger.exception("The step of session %s failed, and will be tried again.", session.pk)
        # Only a refusal is worded for a GM. Any other message may quote the server's secrets.
        unexpected = f"The server’s log has the details ({type(error).__name__})."
        as_found.update(
            failures=F("failures") + 1,
            failure=str(error) if isinstance(error, Conflict | Invalid) else unexpected,
            retry_at=timezone.now() + rest,
            queued_at=None,
        )
        bus.send(session.campaign, "step-failed", {})


@app.task
def sweep(everything: bool = False) -> None:
    """Queue every step that is due and not already queued, and send the last day's reminders.

    With `everything`, failed and queued steps go too: a start may follow a crash, or bring a fix.
    """
    now = timezone.now()
    due = _due_sessions(now)
    if everything:
        due.update(queued_at=None, retry_at=None)
    for session in due.rested(now).exclude(queued_at__gt=now - PATIENCE):
        queue(session)
    for session in Session.objects.of_live_campaigns().due_a_reminder().select_related("campaign"):
        try:
            reminders.remind(session)
        except Exception:
            logger.exception("The reminder of session %s waits for the next sweep.", session.pk)


def retry(*, session: Session, by: Member) -> None:
    """Have the worker try a failed step now."""
    by.require_gm()
    with locked(by.campaign, session):
        if not session.failures:
            raise Conflict(f"There is nothing to retry: {session} has no step that failed.")
        session.retry_at = None
        session.save()
        queue(session)


def queue(session: Session) -> None:
    """Send the worker a message to run the session's step, once this transaction commits."""
    # Stamped before sending: afterwards, this write would wait for the worker's whole step.
    row = Session.objects.filter(pk=session.pk, state=session.state)
    row.update(queued_at=timezone.now())

    def send() -> None:
        try:
            advance.delay(session.pk)
        except OperationalError as error:
            logger.warning("The broker is down, so session %s waits: %s", session.pk, error)
            row.update(queued_at=None)

    transaction.on_commit(send, robust=True)


@worker_ready.connect
def catch_up(**kwargs: object) -> None:
    """Queue everything that is due as soon as a worker starts."""
    sweep.delay(everything=True)
