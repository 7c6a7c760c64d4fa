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


class Menace(models.Model):
    """An enemy or a trap in a campaign's bestiary. Only a GM may see it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="menaces")
    name = models.CharField(max_length=80)
    design = models.JSONField()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="named_menaces")]

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> str:
        """Sets it apart from the book's enemies and traps."""
        return f"own-{self.pk}"

    @property
    def plan(self) -> Plan:
        return PLANS[self.design["kind"]].model_validate(self.design)
