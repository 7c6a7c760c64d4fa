from django.db import models
from django.urls import reverse

from campaign.characters.models import Character
from campaign.combat.models import Combat, Line, Step
from campaign.crews.models import Campaign, Member
from rules.fleet.skills import SKILLS

LONGEST_NAME = 40


class HouseTables(models.Model):
    """The figures of the fleet's tables that a campaign has changed."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    changed = models.JSONField(default=dict, help_text="The rows that differ from the defaults.")

    def __str__(self) -> str:
        return f"The fleet tables of {self.campaign}"


class ShipQuerySet(models.QuerySet["Ship"]):
    def seen_by(self, member: Member) -> "ShipQuerySet":
        """Keep the ships that this member may see: the crew's own, or all for a GM."""
        return self if member.is_gm else self.filter(faction="")


class Ship(models.Model):
    """A Fate starship of the crew's or, in secret, of a faction's."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="starships")
    name = models.CharField(max_length=LONGEST_NAME)
    faction = models.CharField(max_length=LONGEST_NAME, blank=True, help_text="Or else the crew's.")
    design = models.JSONField(help_text="A `rules.fleet.ship_design.Design`.")
    condition = models.JSONField(default=dict, help_text="A `rules.fleet.ship_state.Condition`.")

    objects = ShipQuerySet.as_manager()

    class Meta:
        ordering = ["faction", "name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("starship", args=[self.campaign_id, self.pk])


class CrewStation(models.Model):
    """A character at one of a ship's skills. Nobody holds two stations."""

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="stations")
    character = models.OneToOneField(Character, models.CASCADE, related_name="+")
    skill = models.CharField(max_length=20)
    rank = models.SmallIntegerField(help_text="The character's own, on the Fate ladder.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.character} on {self.ship}"

    @property
    def skill_name(self) -> str:
        return SKILLS[self.skill].name


class Battle(Combat):
    """A fleet battle. Its lines and steps are rows of `combat`, which it links to."""

    lines = models.ManyToManyField(Line, related_name="+")
    steps = models.ManyToManyField(Step, related_name="+")

    NOUN = "battle"
    LIST_PAGE = "fleet"

    def get_absolute_url(self) -> str:
        return reverse("battle", args=[self.campaign_id, self.pk])
