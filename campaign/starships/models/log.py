from datetime import timedelta

from django.db import models
from django.utils import timezone

from campaign.combat.models import Fight
from campaign.crews.models import Member
from campaign.starships.models.ships import Ship


class LogLine(models.Model):
    """A line of a ship's log, which every member reads. Its payments are read from the ledger."""

    class Kind(models.TextChoices):
        NOTE = "note"
        NAME = "name"
        REFIT = "refit"
        VOYAGE = "voyage"
        CARGO = "cargo"
        FIGHT = "fight"
        DAMAGE = "damage"
        REPAIR = "repair"

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="log")
    kind = models.CharField(max_length=10, choices=Kind)
    text = models.TextField(max_length=1_000)
    by = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    fight = models.ForeignKey(
        Fight, models.SET_NULL, null=True, related_name="+", help_text="The one that it tells of."
    )

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text

    @property
    def is_recent(self) -> bool:
        return timezone.now() - self.at < timedelta(minutes=5)
