"""What a character does with one shore leave, and what comes of it."""

from django.db import models

from campaign.characters.models import Character, Condition
from campaign.core.paths import path_to
from campaign.crews.models import Campaign, Notice
from campaign.games.machinations.models.carousing import Verdict
from campaign.plot.models import Clock
from campaign.sessions.models import Session
from campaign.starships.models import Ship
from campaign.story.models import Contact, Job, Layer
from rules.machinations.downtime import stories
from rules.machinations.downtime.actions import ACTIONS, Action, Aim, Gain, Grade

Target = Contact | Character | Job | Ship | Clock
UNNAMED = {
    Aim.CONTACT: "someone",
    Aim.CREWMATE: "a crewmate",
    Aim.JOB: "a job",
    Aim.SHIP: "the old ship",
    Aim.CLOCK: "a project",
}
"""What a target is called once it is gone or secret."""


class DowntimeQuerySet(models.QuerySet["Downtime"]):
    def in_full(self) -> "DowntimeQuerySet":
        """Fetch all that it takes to tell each one."""
        targets = ("contact__note", "crewmate", "job__note", "ship__item", "clock__note")
        return self.select_related("character__revision", "character__campaign", *targets)

    def with_proposals(self) -> "DowntimeQuerySet":
        """Fetch what a GM is shown too."""
        return self.select_related("layer", "session")


class Downtime(models.Model):
    """A choice, which has a `grade` once it is rolled. All of it is public but two fields.

    Its `rumour` and its `layer` are for a GM alone.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="downtimes")
    session = models.ForeignKey(Session, models.CASCADE, related_name="downtimes")
    character = models.ForeignKey(Character, models.CASCADE, related_name="downtimes")
    action_key = models.CharField(max_length=20)
    # One of these five is its target, as its action's `aim` says.
    contact = models.ForeignKey(Contact, models.SET_NULL, null=True, related_name="+")
    crewmate = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    ship = models.ForeignKey(Ship, models.SET_NULL, null=True, related_name="+")
    clock = models.ForeignKey(Clock, models.SET_NULL, null=True, related_name="+")
    is_for_new = models.BooleanField(default=False, help_text="Its target does not exist yet.")
    words = models.CharField(max_length=120, blank=True, help_text="A plan, or a project’s name.")
    skill = models.CharField(max_length=120, blank=True, help_text="What that plan rolls.")

    grade = models.CharField(max_length=12, blank=True)
    level = models.PositiveSmallIntegerField(default=1, help_text="When it was rolled.")
    dice = models.TextField(blank=True)
    paid = models.PositiveBigIntegerField(default=0, help_text="Out of what evaporated.")
    story = models.TextField(blank=True, help_text="It follows the name, and may have blanks.")
    stranger = models.JSONField(default=dict, help_text="The `Person` whom it may bring.")
    rumour = models.JSONField(default=dict, help_text="The `Hearsay` that it may bring.")
    layer = models.ForeignKey(
        Layer, models.SET_NULL, null=True, related_name="+", help_text="That it would reveal."
    )
    notice = models.ForeignKey(Notice, models.SET_NULL, null=True, related_name="+")

    verdict = models.CharField(max_length=10, choices=Verdict, blank=True)
    effects = models.JSONField(default=list, help_text="What accepting it did, in sentences.")
    paid_in = models.ForeignKey(
        Session, models.SET_NULL, null=True, related_name="+", help_text="That paid its winnings."
    )
    bonus = models.ForeignKey(Condition, models.SET_NULL, null=True, related_name="+")

    objects = DowntimeQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["session", "character"], name="one_thing_each")
        ]

    def __str__(self) -> str:
        if self.grade:
            return f"{self.character} {self.told_story}"
        return f"{self.character}: {self.plan}"

    def get_absolute_url(self) -> str:
        return path_to("machinations:port", self.campaign_id)

    @property
    def action(self) -> Action:
        return ACTIONS[self.action_key]

    @property
    def target(self) -> Target | None:
        """What it is done to, unless that is gone or is now secret."""
        target = getattr(self, self.action.aim) if self.action.aim else None
        return target if getattr(target, "is_public", True) else None

    @property
    def has_lost_its_target(self) -> bool:
        return bool(self.action.aim) and not (self.target or self.is_for_new)

    @property
    def target_name(self) -> str:
        """What every member may call its target, or "" if it has none."""
        aim = self.action.aim
        if self.target:
            return f"“{self.target}”" if aim in (Aim.JOB, Aim.CLOCK) else str(self.target)
        if aim and not self.is_for_new:
            return UNNAMED[aim]
        if self.words:
            return f"“{self.words}”"
        return self.stranger.get("name", "someone new") if aim else ""

    @property
    def plan(self) -> str:
        """The choice in a few words, such as "Work a contact: The Duchess"."""
        return ": ".join(filter(None, [self.action.name, self.target_name]))

    @property
    def outcome(self) -> Grade | None:
        return Grade(self.grade) if self.grade else None

    def cost_at(self, level: int) -> int:
        """Return what has to be left unspent: its action's cost, until that is rolled."""
        return 0 if self.grade else self.action.cost_at(level)

    @property
    def gains(self) -> dict[Gain, int]:
        return self.action.gains(self.outcome, self.level) if self.outcome else {}

    @property
    def prospect(self) -> str:
        """What accepting it would bring, in words that give nothing away."""
        return "trouble" if self.grade == Grade.TROUBLE else self.action.describe(self.gains)

    @property
    def proposed_layer(self) -> Layer | None:
        """Its layer, if that is still hidden and its job is public. Only a GM may be told."""
        return self.layer if self.target and self.layer and not self.layer.is_revealed else None

    @property
    def proposal(self) -> str:
        """What accepting it would tell the crew. Only a GM may read this."""
        if self.verdict != Verdict.WAITING or not self.rumour:
            return ""
        if layer := self.proposed_layer:
            return f"Reveals a layer of the job: {layer.text}"
        truth = "true" if self.rumour["is_true"] else "false"
        return f"Tells a {truth} rumour: {self.rumour['text']}"

    @property
    def told_story(self) -> str:
        return self._filled(self.story)

    @property
    def told_effects(self) -> list[str]:
        return [self._filled(each) for each in self.effects]

    def _filled(self, text: str) -> str:
        """Fill in names as they are today, so that a target who has become secret is not named."""
        stranger = self.stranger.get("name", "")
        return stories.filled(text, target=self.target_name, stranger=stranger)
