"""What a GM has thrown or prepared. No player may see any of it."""

from collections.abc import Iterable

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.core.paths import path_to
from campaign.crews.models import Campaign
from campaign.galaxy.models import World
from rules.encounters.findings import Finding
from rules.encounters.terrains import TERRAINS
from rules.parsing import Json


def findings_as_json(findings: Iterable[Finding]) -> list[Json]:
    """Return findings as the JSON that is saved."""
    return [each.model_dump(mode="json", exclude_defaults=True) for each in findings]


class Theme(models.Model):
    """What all the life on one world has in common."""

    world = models.OneToOneField(World, models.CASCADE, related_name="theme")
    text = models.TextField(max_length=500)

    def __str__(self) -> str:
        return self.text


class OwnChart(models.Model):
    """The entries that a campaign has put in place of the book's, on one table."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="charts")
    key = models.CharField(max_length=40)
    entries = models.JSONField(default=dict, help_text="By the total that is thrown.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_copy_a_chart")]

    def __str__(self) -> str:
        return self.key


class AnimalTable(models.Model):
    """The animals and events to be met in one terrain, by the total that is thrown."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="animal_tables")
    world = models.ForeignKey(World, models.CASCADE, null=True, related_name="animal_tables")
    terrain = models.CharField(max_length=20, choices=TERRAINS.choices)
    dice = models.PositiveSmallIntegerField(choices=[(2, "2D6"), (1, "1D6")])
    is_lifeless = models.BooleanField(default=False)
    findings = models.JSONField(help_text="A `Finding` for each total, lowest first.")

    class Meta:
        ordering = ["world_id", "terrain", "-dice"]

    def __str__(self) -> str:
        lifeless = ", lifeless" if self.is_lifeless else ""
        return f"{self.place} ({self.get_dice_display()}{lifeless})"

    def get_absolute_url(self) -> str:
        return path_to("animal-table", self.campaign_id, self.pk)

    @property
    def place(self) -> str:
        """Its terrain and world in words."""
        return self.get_terrain_display() + (f" on {self.world}" if self.world else "")

    @property
    def rows(self) -> dict[int, Finding]:
        """Its findings, by the total that is thrown."""
        return dict(enumerate(map(Finding.model_validate, self.findings), self.dice))


class Encounter(models.Model):
    """One sitting's throws. They are stored, so that the page reads the same next week."""

    class Kind(models.TextChoices):
        ANIMAL = "animal", "Another animal"
        DAY = "day", "Another day"
        WEEK = "week", "Another week"
        SPACE = "space", "Another encounter"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    world = models.ForeignKey(World, models.SET_NULL, null=True, related_name="+")
    table = models.ForeignKey(AnimalTable, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind, blank=True)
    asked = models.JSONField(default=dict, help_text="The fields that throw another of its kind.")
    title = models.CharField(max_length=200)
    findings = models.JSONField(help_text="A list of `Finding`s.")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return path_to("encounter", self.campaign_id, self.pk)

    @property
    def found(self) -> dict[int, Finding]:
        """Its findings, by their place in the list."""
        return dict(enumerate(map(Finding.model_validate, self.findings)))

    @property
    def again(self) -> str:
        """The address to which `asked` is posted for another like it, if there is one."""
        routes = {"animal": "find-animal", "week": "week-in-port", "space": "space-encounter"}
        if self.kind == self.Kind.DAY and self.table_id:
            return path_to("spend-day", self.campaign_id, self.table_id)
        return reverse(routes[self.kind], args=[self.campaign_id]) if self.kind in routes else ""

    @property
    def gist(self) -> str:
        """The names of what turned up, on one line."""
        names = dict.fromkeys(each.headline for each in self.found.values() if each.name)
        return " · ".join(names) or "All quiet"
