from django.db import models

from campaign.characters.models import Character
from campaign.crews.models import Campaign
from campaign.journal.models import Note


class Clock(models.Model):
    """Something that is coming, as a circle of segments that fill."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="clocks")
    name = models.CharField(max_length=120)
    segments = models.PositiveSmallIntegerField()
    filled = models.PositiveSmallIntegerField(default=0)
    per_shore_leave = models.PositiveSmallIntegerField(default=0, help_text="Fill by themselves.")
    is_secret = models.BooleanField(default=False)
    note = models.ForeignKey(
        Note,
        models.SET_NULL,
        null=True,
        related_name="clocks",
        help_text="Of the faction, person or job that it belongs to.",
    )
    character = models.ForeignKey(
        Character, models.SET_NULL, null=True, related_name="clocks", help_text="Whose project."
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name
