from django.db import models

from campaign.combat.models import Combat, Line, Step
from campaign.core.paths import path_to
from campaign.crews.models import Campaign


class HouseTables(models.Model):
    """The figures of the fleet's tables that a campaign has changed."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    changed = models.JSONField(default=dict, help_text="The rows that differ from the defaults.")

    def __str__(self) -> str:
        return f"The fleet tables of {self.campaign}"


class Battle(Combat):
    """A fleet battle. Its lines and steps are rows of `combat`, which it links to."""

    lines = models.ManyToManyField(Line, related_name="+")
    steps = models.ManyToManyField(Step, related_name="+")

    NOUN = "battle"
    LIST_PAGE = "fleet"

    def get_absolute_url(self) -> str:
        return path_to("battle", self.campaign_id, self.pk)
