"""Chores that beat queues every minute. In `serve`, each has a thread."""

from django.contrib.sessions.backends.db import SessionStore

from campaign.archive.services import campaign_removal, imports
from campaign.celery import app
from campaign.crews.idempotency import forget_old_keys
from campaign.hosting import backups


@app.task
def back_up() -> None:
    backups.take_if_due()


@app.task
def clear_up() -> None:
    """Delete what has had its time, so that nothing but the campaigns themselves grows."""
    forget_old_keys()
    SessionStore.clear_expired()
    imports.forget_old()
    campaign_removal.erase_expired()
