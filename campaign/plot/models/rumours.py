from django.db import models

from campaign.crews.models import Campaign, Member
from campaign.galaxy.models import World


class RumourQuerySet(models.QuerySet["Rumour"]):
    def seen_by(self, member: Member) -> "RumourQuerySet":
        """Keep those that the crew has heard, or all for a GM."""
        return (self if member.is_gm else self.filter(is_heard=True)).select_related("world")


class Rumour(models.Model):
    """Something that people say. Only a GM knows whether it is true."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rumours")
    text = models.CharField(max_length=500)
    is_true = models.BooleanField()
    world = models.ForeignKey(
        World, models.SET_NULL, null=True, related_name="rumours", help_text="Where it is told."
    )
    is_heard = models.BooleanField(default=False, help_text="So the players can read it.")

    objects = RumourQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text

    def world_for(self, member: Member) -> World | None:
        """Return where it is told, unless that is hidden from this member."""
        return self.world if self.world and (self.world.is_revealed or member.is_gm) else None
