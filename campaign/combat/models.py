from collections.abc import Sequence
from typing import Any, ClassVar, Protocol, Self, TypeVar

from django.db import models
from django.utils import timezone

from campaign.core.paths import path_to
from campaign.crews.models import Campaign, Member
from campaign.sessions.models import Session

M = TypeVar("M", bound=models.Model)


class RulesState(Protocol):
    """The state of a fight or of a battle, as its rules engine keeps it."""

    over: bool

    @property
    def started(self) -> bool: ...

    def model_dump(self, *, mode: str) -> dict[str, Any]: ...


class Phase(models.TextChoices):
    PREPARED = "prepared"
    RUNNING = "running"
    OVER = "over"

    @classmethod
    def of(cls, state: RulesState) -> "Phase":
        """Return the phase of a fight or a battle that is in this state."""
        if state.over:
            return cls.OVER
        return cls.RUNNING if state.started else cls.PREPARED


class CombatQuerySet(models.QuerySet[M]):
    def seen_by(self, member: Member) -> Self:
        """Leave out, for a player, those that have not started."""
        return self if member.is_gm else self.exclude(phase=Phase.PREPARED)

    def prepared(self) -> Self:
        return self.filter(phase=Phase.PREPARED)

    def running(self) -> Self:
        return self.filter(phase=Phase.RUNNING)


class Combat(models.Model):
    """What a fight and a fleet battle both store. Each also has its `steps` and its `lines`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="%(class)ss")
    name = models.CharField(max_length=80)
    phase = models.CharField(max_length=10, choices=Phase, default=Phase.PREPARED)
    state = models.JSONField(default=dict, help_text="The `State` of its rules engine.")
    fought_in = models.ForeignKey(
        Session, models.SET_NULL, null=True, related_name="%(class)ss", help_text="Its last move."
    )

    objects = CombatQuerySet.as_manager()

    steps: Any
    lines: Any

    NOUN: ClassVar[str]
    """What it is called in messages."""
    LIST_PAGE: ClassVar[str]
    """The URL name of the page that lists them."""

    class Meta:
        abstract = True
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        raise NotImplementedError

    @property
    def tracker_url(self) -> str:
        """The address of the page on which it is played."""
        return self.get_absolute_url()

    def undoable_steps(self) -> "models.QuerySet[Step]":
        """Return the steps that can still be undone, newest first."""
        steps: models.QuerySet[Step] = self.steps.all()
        return steps

    def add_lines(self, lines: Sequence["Line"]) -> None:
        """Save new lines as part of its log."""
        self.lines.add(*Line.objects.bulk_create(lines))


class Fight(Combat):
    is_awarded = models.BooleanField(default=False)
    session = models.ForeignKey(Session, models.SET_NULL, null=True, related_name="+")

    NOUN = "fight"
    LIST_PAGE = "table"

    class Meta(Combat.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(phase="running"), name="one_fight_at_a_time"
            )
        ]

    def get_absolute_url(self) -> str:
        return path_to("fight", self.campaign_id, self.pk)

    @property
    def tracker_url(self) -> str:
        """The address of the table while the fight is running, or else of its own page."""
        if self.phase == Phase.RUNNING:
            return path_to("table", self.campaign_id)
        return self.get_absolute_url()

    @property
    def awaits_award(self) -> bool:
        return self.phase == Phase.OVER and not self.is_awarded

    def undoable_steps(self) -> "models.QuerySet[Step]":
        """Return the steps made since a session last opened, ended or closed, newest first."""
        return super().undoable_steps().filter(era=self.campaign.era)

    def add_lines(self, lines: Sequence["Line"]) -> None:
        for line in lines:
            line.fight = self
        Line.objects.bulk_create(lines)


class Step(models.Model):
    """All that it takes to undo one move. A battle's has no `fight`: `Battle.steps` links it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    fight = models.ForeignKey(Fight, models.CASCADE, null=True, related_name="steps")
    label = models.CharField(max_length=250)
    before = models.JSONField(help_text="The state of the fight or the battle.")
    changes = models.JSONField(default=list, help_text="What it did to characters and items.")
    deleted_items = models.JSONField(default=list, help_text="The stacks that it used up.")
    era = models.PositiveIntegerField()
    is_between_fights = models.BooleanField(default=False, help_text="It has no fight or battle.")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.label


class LineQuerySet(models.QuerySet["Line"]):
    def read_by(self, member: Member) -> "LineQuerySet":
        """Return the lines that a member may read, each with the text for them in `shown`."""
        lines = self.select_related("by")
        if member.is_gm:
            return lines.annotate(shown=models.F("text"))
        return lines.exclude(player_text="").annotate(shown=models.F("player_text"))


class Line(models.Model):
    """A line of the table's log: a roll, or something that happened in a fight or a battle."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="lines")
    by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    text = models.TextField()
    player_text = models.TextField(blank=True, help_text="What players read. Empty for a secret.")
    total = models.IntegerField(null=True, help_text="Of a dice expression.")
    passed = models.BooleanField(null=True, help_text="Whether the roll succeeded, if it could.")
    is_prompt = models.BooleanField(default=False, help_text="It asks the GM for an answer.")
    round = models.PositiveIntegerField(null=True, help_text="Of its fight. Surprise is round 0.")
    result = models.JSONField(null=True, help_text="Who rolled what against whom, or the damage.")
    is_typed = models.BooleanField(default=False, help_text="Real dice were typed in.")
    fight = models.ForeignKey(Fight, models.CASCADE, null=True, related_name="lines")
    step = models.ForeignKey(Step, models.SET_NULL, null=True, related_name="lines")
    at = models.DateTimeField(default=timezone.now, help_text="The lines of a step share one.")

    objects = LineQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["campaign", "-id"], name="latest_lines")]

    def __str__(self) -> str:
        return self.player_text or "A secret"
