from typing import Self, TypeVar

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.crews.models import Campaign, Member
from campaign.sessions.models import Session

M = TypeVar("M", bound=models.Model)


class Phase(models.TextChoices):
    PREPARED = "prepared"
    RUNNING = "running"
    OVER = "over"

    @classmethod
    def of(cls, *, started: bool, over: bool) -> "Phase":
        return cls.OVER if over else cls.RUNNING if started else cls.PREPARED


class PhasedQuerySet(models.QuerySet[M]):
    """Fights, or fleet battles."""

    def seen_by(self, member: Member) -> Self:
        return self if member.is_gm else self.exclude(phase=Phase.PREPARED)

    def running(self) -> Self:
        return self.filter(phase=Phase.RUNNING)


class Fight(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fights")
    name = models.CharField(max_length=80)
    phase = models.CharField(max_length=10, choices=Phase, default=Phase.PREPARED)
    state = models.JSONField(default=dict, help_text="A `rules.fights.state.State`.")
    is_awarded = models.BooleanField(default=False)
    session = models.ForeignKey(Session, models.SET_NULL, null=True, related_name="+")

    objects = PhasedQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(phase="running"), name="one_fight_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("fight", args=[self.campaign_id, self.pk])

    @property
    def home(self) -> str:
        """Where it is played. The table shows whichever fight is running."""
        is_running = self.phase == Phase.RUNNING
        return reverse("table", args=[self.campaign_id]) if is_running else self.get_absolute_url()


class Step(models.Model):
    """What it takes to undo one move."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="steps")
    label = models.CharField(max_length=250)
    before = models.JSONField(help_text="The fight's state.")
    changes = models.JSONField(help_text="What it did to characters and items.")
    buried = models.JSONField(help_text="The rows that it deleted.")
    era = models.PositiveIntegerField()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.label


class LineQuerySet(models.QuerySet["Line"]):
    def read_by(self, member: Member) -> "LineQuerySet":
        """Each gains `shown`: the only text that may go on this member's page."""
        lines = self if member.is_gm else self.exclude(told="")
        return lines.annotate(shown=models.F("text" if member.is_gm else "told")).select_related(
            "by"
        )


class Line(models.Model):
    """A line of the table's log: a roll, or something that happened in a fight."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="lines")
    by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    text = models.TextField()
    told = models.TextField(blank=True, help_text="What players read. Empty for a secret.")
    total = models.IntegerField(null=True, help_text="Of a dice expression.")
    is_typed = models.BooleanField(default=False, help_text="Real dice were typed in.")
    fight = models.ForeignKey(Fight, models.CASCADE, null=True, related_name="lines")
    step = models.ForeignKey(Step, models.SET_NULL, null=True, related_name="lines")
    at = models.DateTimeField(default=timezone.now, help_text="The lines of a step share one.")

    objects = LineQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["campaign", "-id"], name="latest_lines")]

    def __str__(self) -> str:
        return self.told or "A secret"
