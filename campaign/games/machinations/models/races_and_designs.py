"""What a campaign saves from the builder and the workshop, to use again."""

from django.db import models

from campaign.crews.models import Campaign, Member


class Race(models.Model):
    """A set of traits that a campaign has named, to use again."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="races")
    name = models.CharField(max_length=80)
    traits = models.JSONField()
    by = models.ForeignKey(Member, models.RESTRICT, related_name="+")

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="named_races")]

    def __str__(self) -> str:
        return self.name


class Design(models.Model):
    """Goods from the workshop that a campaign has named, to use again."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="designs")
    name = models.CharField(max_length=80)
    goods = models.JSONField()
    by = models.ForeignKey(Member, models.RESTRICT, related_name="+")

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="named_designs")]

    def __str__(self) -> str:
        return self.name
