"""The enemies and traps that a GM makes."""

from django.db import models

from campaign.crews.models import Campaign
from rules.machinations.enemies.designs import Design
from rules.machinations.enemies.traps import TrapDesign
from rules.machinations.enemies.variants import Variant

Plan = Design | Variant | TrapDesign
PLANS: dict[str, type[Plan]] = {
    "beast": Design,
    "goon": Design,
    "variant": Variant,
    "trap": TrapDesign,
}


class CustomEnemy(models.Model):
    """An enemy or a trap in a campaign's bestiary. Only a GM may see it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="custom_enemies")
    name = models.CharField(max_length=80)
    design = models.JSONField()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="named_menaces")]

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> str:
        """Its key in lists and moves, which no enemy or trap of the book's has."""
        return f"own-{self.pk}"

    @property
    def plan(self) -> Plan:
        """Its design, as the rules' own type."""
        return PLANS[self.design["kind"]].model_validate(self.design)
