"""Chores that beat queues every minute. In `serve`, each has a thread."""

from django.contrib.sessions.backends.db import SessionStore

from campaign.archive import jobs
from campaign.archive.removal import campaigns
from campaign.celery import app
from campaign.crews.once import forget_old_keys
from campaign.hosting import backups


@app.task
def back_up() -> None:
    backups.take_if_due()


@app.task
def clear_up() -> None:
    """Delete what has had its time, so that nothing but the campaigns themselves grows."""
    forget_old_keys()
    SessionStore.clear_expired()
    jobs.forget_old()
    campaigns.erase_expired()
