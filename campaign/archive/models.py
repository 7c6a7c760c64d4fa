from pathlib import Path

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.core.paths import path_to
from campaign.crews.models import Campaign, Member
from campaign.players.models import Player


class ImportState(models.TextChoices):
    WORKING = "working"
    DONE = "done"
    FAILED = "failed"


class Import(models.Model):
    """An uploaded export on its way to being a campaign."""

    user = models.ForeignKey(Player, models.CASCADE, related_name="imports")
    key = models.CharField(max_length=64, help_text="A digest of its request's one-use key.")
    digest = models.CharField(max_length=64, help_text="Of the file.")
    upload = models.CharField(max_length=32, help_text="The file's name.")
    size = models.PositiveBigIntegerField(default=0)
    state = models.CharField(max_length=8, choices=ImportState, default=ImportState.WORKING)
    percent = models.PositiveSmallIntegerField(default=0)
    tries = models.PositiveSmallIntegerField(default=0)
    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, related_name="imports")
    faults = models.JSONField(default=list, help_text="Why it failed: pairs of section and text.")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_import_a_key")]

    def __str__(self) -> str:
        return f"Import {self.pk}"

    def get_absolute_url(self) -> str:
        return path_to("import-progress", self.pk)

    @staticmethod
    def folder() -> Path:
        """Return the folder in which uploads wait."""
        return settings.DATA_DIR / "imports"

    @property
    def file(self) -> Path:
        return self.folder() / f"{self.upload}.json"

    def show_progress(self, percent: float) -> None:
        """Save how far the import has got, if that is a whole percent further."""
        if int(percent) > self.percent:
            self.percent = int(percent)
            Import.objects.filter(pk=self.pk).update(percent=self.percent)


class NewcomerQuerySet(models.QuerySet["Newcomer"]):
    def seen_by(self, member: Member) -> "NewcomerQuerySet":
        """Keep the member's own or, for a GM, all of them."""
        return self if member.is_gm else self.filter(sender=member)


class Newcomer(models.Model):
    """A character from another campaign, whose file waits for a GM to accept it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="newcomers")
    sender = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    name = models.CharField(max_length=80)
    file = models.JSONField(help_text="A `CharacterFile`.")

    objects = NewcomerQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("newcomer", args=[self.campaign_id, self.pk])
