"""The rewards that are not money or XP, as awards in a session."""

from django.db import models

from campaign.journal.models import Note
from campaign.sessions.models import Award
from campaign.story.models.contacts import Contact, Favour, StandingChange


class RewardKind(models.TextChoices):
    CONTACT = "contact", "A contact"
    FRIEND = "friend", "A friend"
    ENEMY = "enemy", "An enemy"
    FAVOUR = "favour", "A favour"
    SECRET = "secret", "A secret"
    DEFERRED = "deferred", "A deferred payment"
    COLLECTED = "collected", "A deferred payment, collected"
    JOB = "job", "A job’s pay"


class Reward(models.Model):
    """What an award did to the story, so that it can be taken back. A `Job` keeps its own."""

    award = models.OneToOneField(Award, models.CASCADE, related_name="effects")
    contact = models.ForeignKey(Contact, models.SET_NULL, null=True, related_name="rewards")
    text = models.CharField(max_length=160, blank=True)
    amount = models.PositiveBigIntegerField(default=0, help_text="Promised, or collected.")
    standing_change = models.ForeignKey(
        StandingChange, models.SET_NULL, null=True, related_name="+"
    )
    favour = models.ForeignKey(
        Favour, models.SET_NULL, null=True, related_name="rewards", help_text="Made, or settled."
    )
    note = models.ForeignKey(
        Note, models.SET_NULL, null=True, related_name="+", help_text="That it revealed."
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.award)
