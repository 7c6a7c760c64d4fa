"""What lies between one session's closing and the next one's opening."""

from django.db import models

from campaign.characters.models import Character
from campaign.crews.models import Campaign
from campaign.sessions.models import Session
from rules.machinations.sessions.carousing import Outcome


class Verdict(models.TextChoices):
    WAITING = "waiting"
    ACCEPTED = "accepted"
    STRUCK = "struck"


class Night(models.Model):
    """One result from the carousing table."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="nights")
    session = models.ForeignKey(Session, models.CASCADE, related_name="nights")
    character = models.ForeignKey(Character, models.CASCADE, related_name="nights")
    lost = models.PositiveBigIntegerField(help_text="What evaporated, which is a gambler's stake.")
    result = models.JSONField()
    verdict = models.CharField(max_length=10, choices=Verdict)
    felt_in = models.ForeignKey(Session, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.character} {self.outcome.story}"

    @property
    def outcome(self) -> Outcome:
        return Outcome(**self.result)

    @property
    def payout(self) -> int:
        return self.outcome.winnings and self.outcome.winnings + self.lost


class Hook(models.Model):
    """A debt, an enemy, a follower or a venture, kept until it is settled."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="hooks")
    night = models.OneToOneField(Night, models.CASCADE)
    owed = models.PositiveBigIntegerField(default=0)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.night.outcome.hook

    @property
    def whose(self) -> Character | None:
        """A debt is inherited."""
        return self.night.character.successor


class Arrival(models.Model):
    """What a session's opening did to a character, so that it can be taken back."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="arrivals")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    prepaid = models.CharField(max_length=40, blank=True, help_text="The lifestyle that it used.")
    hit_points = models.PositiveIntegerField(default=0, help_text="Lost.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["session", "character"], name="arrive_once")]

    def __str__(self) -> str:
        return f"{self.character} at {self.session}"
