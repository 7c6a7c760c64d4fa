"""The database is the truth, and the broker is only a doorbell.

A message carries an id. The task checks under the lock that a step is still due, so a message that
arrives twice does nothing, and the sweep makes up for one that never arrives.
"""

import logging
from datetime import timedelta

from celery.signals import worker_ready
from django.db import transaction
from django.utils import timezone
from kombu.exceptions import OperationalError

from campaign.celery import app
from campaign.crews.lock import locked
from campaign.sessions import leave, payout, reminders
from campaign.sessions.models import Session, State

logger = logging.getLogger(__name__)

PATIENCE = timedelta(seconds=15)
"""How long a queued step may wait before the sweep queues it again."""


@app.task
def advance(session_id: int) -> None:
    due = Session.objects.due().filter(pk=session_id)
    if not (session := due.select_related("campaign").first()):
        return
    with locked(session.campaign, session):
        if not due.exists():
            return
        if session.state == State.PAYING_OUT:
            payout.pay_out(session)
        else:
            leave.close(session)


@app.task
def sweep(everything: bool = False) -> None:
    due = Session.objects.due()
    for session in due if everything else due.exclude(queued_at__gt=timezone.now() - PATIENCE):
        _ring(session.pk, session.state)
    for session in Session.objects.due_a_reminder().select_related("campaign"):
        reminders.remind(session)


def queue(session: Session) -> None:
    pk, state = session.pk, session.state
    transaction.on_commit(lambda: _ring(pk, state), robust=True)


def _ring(session_id: int, state: str) -> None:
    try:
        advance.delay(session_id)
    except OperationalError as error:
        logger.warning("Session %s waits for the sweep: the broker is down (%s)", session_id, error)
    else:
        Session.objects.filter(pk=session_id, state=state).update(queued_at=timezone.now())


@worker_ready.connect
def catch_up(**kwargs: object) -> None:
    sweep.delay(everything=True)
