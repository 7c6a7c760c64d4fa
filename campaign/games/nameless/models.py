from django.db import models
from django.utils import timezone

from campaign.characters.models import Character
from campaign.core.paths import path_to
from campaign.crews.models import Campaign, Member
from rules.nameless.checks import Attempt


class Roll(models.Model):
    """The checks of one action. They are kept, because Yin and Yang can still change them."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="checks")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    label = models.CharField(max_length=250)
    stored = models.JSONField()
    era = models.PositiveIntegerField(help_text="The campaign's era when it was rolled.")
    is_secret = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.label}: {', '.join(each.outcome for each in self.attempts)}"

    def get_absolute_url(self) -> str:
        return path_to("nameless:roll", self.campaign_id, self.pk)

    @property
    def story(self) -> str:
        """Every check with its dice and its target, for the log."""
        return f"{self.label}: {'; '.join(each.story for each in self.attempts)}"

    @property
    def attempts(self) -> list[Attempt]:
        return [Attempt.model_validate(each) for each in self.stored]


class PlayerRequest(models.Model):
    """Something that a player can have only if the GM agrees: `picks`, or else `goods`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="player_requests")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    label = models.TextField()
    picks = models.JSONField(default=list, help_text="A batch that has a new hose in it.")
    goods = models.JSONField(default=dict, help_text="A ware that a Rich character wants free.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.label
