from django.db import models

from campaign.crews.models import Campaign
from campaign.galaxy.models import World


class Rumour(models.Model):
    """Something that people say. Only a GM knows whether it is true."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rumours")
    text = models.CharField(max_length=500)
    is_true = models.BooleanField()
    world = models.ForeignKey(
        World, models.SET_NULL, null=True, related_name="rumours", help_text="Where it is told."
    )
    is_heard = models.BooleanField(default=False, help_text="So the players can read it.")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text
