from django.db import models

from campaign.core.paths import path_to
from campaign.crews.models import Campaign, Member
from campaign.galaxy.models import World


class HeadlineQuerySet(models.QuerySet["Headline"]):
    def seen_by(self, member: Member) -> "HeadlineQuerySet":
        """Leave out, for a player, the news from worlds that have since been hidden."""
        rows = self.select_related("world")
        return rows if member.is_gm else rows.exclude(world__is_revealed=False)


class Headline(models.Model):
    """A piece of news on the star map, for every player to read."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="headlines")
    text = models.TextField()
    world = models.ForeignKey(World, models.CASCADE, null=True, related_name="headlines")
    after_session = models.PositiveIntegerField(help_text="That session's number.")

    objects = HeadlineQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        if self.world:
            return self.world.get_absolute_url()
        return path_to("galaxy", self.campaign_id)
