"""Carousing results, the story hooks that they leave, and what a session's opening did."""

from django.db import models

from campaign.characters.models import Character
from campaign.crews.models import Campaign
from campaign.sessions.models import Session
from campaign.story.models import Contact
from rules.machinations.sessions.carousing import Outcome


class Verdict(models.TextChoices):
    """What the GM has said of a result of carousing or of downtime."""

    WAITING = "waiting"
    ACCEPTED = "accepted"
    STRUCK = "struck"


class CarousingResult(models.Model):
    """One roll on the carousing table. `felt_in` is the session that it was applied in."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="carousing_results")
    session = models.ForeignKey(Session, models.CASCADE, related_name="carousing_results")
    character = models.ForeignKey(Character, models.CASCADE, related_name="carousing_results")
    lost = models.PositiveBigIntegerField(help_text="What evaporated, which is a gambler's stake.")
    stored_outcome = models.JSONField()
    verdict = models.CharField(max_length=10, choices=Verdict)
    felt_in = models.ForeignKey(Session, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.character} {self.outcome.story}"

    @property
    def outcome(self) -> Outcome:
        return Outcome(**self.stored_outcome)

    @property
    def payout(self) -> int:
        """What a winning gambler gets: the winnings, and the stake back."""
        winnings = self.outcome.winnings
        return winnings + self.lost if winnings else 0


class StoryHook(models.Model):
    """A debt, an enemy, a follower or a venture from carousing, kept until it is settled."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="story_hooks")
    result = models.OneToOneField(CarousingResult, models.CASCADE)
    owed = models.PositiveBigIntegerField(default=0)
    enemy = models.ForeignKey(Contact, models.SET_NULL, null=True, related_name="story_hooks")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.result.outcome.hook

    @property
    def whose(self) -> Character | None:
        """Who has it now: the character or its heir. None is the crew."""
        return self.result.character.successor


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
