"""What a contact and a job have in common: a note in the journal, which is their page."""

from typing import ClassVar, Self, TypeVar

from django.db import models

from campaign.core.paths import path_to
from campaign.crews.models import Campaign, Member
from campaign.journal.models import Note

M = TypeVar("M", bound=models.Model)


class NotedQuerySet(models.QuerySet[M]):
    def kept(self) -> Self:
        """Leave out those whose note was deleted, or is now of another kind."""
        kinds = self.model.KINDS  # type: ignore[attr-defined]
        return self.filter(note__deleted_at=None, note__kind__in=kinds).select_related("note")

    def seen_by(self, member: Member) -> Self:
        """Keep those that this member may see: the public ones, or all for a GM."""
        return self.kept() if member.is_gm else self.kept().filter(note__secret=False)


class Noted(models.Model):
    """A row whose name, text and secrecy are those of its note."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="%(class)ss")
    note = models.OneToOneField(Note, models.CASCADE, related_name="%(class)s")

    KINDS: ClassVar[tuple[str, ...]]
    """The kinds of note that have one."""

    objects = NotedQuerySet.as_manager()

    class Meta:
        abstract = True
        ordering = ["id"]

    def __str__(self) -> str:
        return self.note.title

    def get_absolute_url(self) -> str:
        return path_to("note", self.campaign_id, self.note_id)

    @property
    def is_public(self) -> bool:
        """Whether players can see it."""
        return self.note.kind in self.KINDS and not (self.note.secret or self.note.deleted_at)

    def is_seen_by(self, member: Member) -> bool:
        """Say whether `seen_by` would keep it."""
        return self.note.kind in self.KINDS and self.note.is_seen_by(member)
