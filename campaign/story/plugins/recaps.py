"""What people, jobs and rewards tell in a recap, and how it hears that one has changed."""

from typing import Any

from django.db.models.signals import post_save, pre_save

from campaign.journal.models import Note
from campaign.sessions.hooks import STORY, Part
from campaign.story.selectors import recaps
from campaign.story.services import retelling

TOLD_BY = ("title", "kind", "secret", "deleted_at")
"""The fields of a note that decide what a recap says of it."""


def register() -> None:
    """Plug this app into the hooks of the apps below it."""
    STORY[Part.MEETINGS] = recaps.meetings
    STORY[Part.JOBS] = recaps.jobs
    STORY[Part.REWARDS] = recaps.rewards
    pre_save.connect(_keep_stored_values, Note)
    post_save.connect(_retell, Note)


def _keep_stored_values(instance: Note, **_: Any) -> None:
    """Before a note is saved, keep the stored fields that recaps tell of, to see if they change."""
    stored = Note.objects.filter(pk=instance.pk).values(*TOLD_BY).first() if instance.pk else None
    vars(instance)["as_told"] = stored


def _retell(instance: Note, raw: bool, **_: Any) -> None:
    """After a note is saved, write again any recap that tells of what changed."""
    before = vars(instance).pop("as_told", None)
    if before and not raw and any(getattr(instance, name) != before[name] for name in TOLD_BY):
        retelling.follow_note(instance, before["title"])
