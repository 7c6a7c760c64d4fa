from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from campaign.characters.models import Character, Status
from campaign.crews.models import Campaign, Member
from campaign.journal.models import Note

FEWEST_SEGMENTS = 2
MOST_SEGMENTS = 24


class ClockQuerySet(models.QuerySet["Clock"]):
    def kept(self) -> "ClockQuerySet":
        """Leave out those whose owner is in the bin, or was discarded."""
        rows = self.filter(note__deleted_at=None).exclude(character__status=Status.DISCARDED)
        return rows.select_related("note", "character")

    def seen_by(self, member: Member) -> "ClockQuerySet":
        """Keep those that this member may see. A clock on a secret owner is secret."""
        if member.is_gm:
            return self.kept()
        return self.kept().filter(is_secret=False).exclude(note__secret=True)

    def running(self) -> "ClockQuerySet":
        return self.filter(filled__lt=models.F("segments"))

    def full(self) -> "ClockQuerySet":
        return self.filter(filled__gte=models.F("segments"))


class Clock(models.Model):
    """Something that is coming, as a circle of segments that fill."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="clocks")
    name = models.CharField(max_length=120)
    segments = models.PositiveSmallIntegerField(
        validators=[MinValueValidator(FEWEST_SEGMENTS), MaxValueValidator(MOST_SEGMENTS)]
    )
    filled = models.PositiveSmallIntegerField(
        default=0, validators=[MaxValueValidator(MOST_SEGMENTS)]
    )
    per_shore_leave = models.PositiveSmallIntegerField(
        default=0, validators=[MaxValueValidator(MOST_SEGMENTS)], help_text="Fill by themselves."
    )
    ticked_after = models.PositiveIntegerField(
        default=0, help_text="The number of the last session after which it ticked by itself."
    )
    is_secret = models.BooleanField(default=False)
    note = models.ForeignKey(
        Note,
        models.CASCADE,
        null=True,
        related_name="clocks",
        help_text="Of the faction, person or job that it belongs to.",
    )
    character = models.ForeignKey(
        Character, models.CASCADE, null=True, related_name="clocks", help_text="Whose project."
    )

    objects = ClockQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        query = {"whole-lists": "on"}  # Or an old one is left out.
        return reverse("clocks", args=[self.campaign_id], query=query, fragment=f"clock-{self.pk}")

    @property
    def owner(self) -> Note | Character | None:
        return self.note or self.character

    @property
    def is_full(self) -> bool:
        return self.filled >= self.segments

    @property
    def is_public(self) -> bool:
        """Whether players can see it."""
        return not (self.is_secret or (self.note and (self.note.secret or self.note.deleted_at)))
