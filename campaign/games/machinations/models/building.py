import json
from hashlib import sha256

from django.db import models
from django.urls import reverse

from campaign.characters.models import Character
from campaign.crews.models import Campaign, Member


class Draft(models.Model):
    """A member's unfinished work in the builder: on a character or, with none, on a new one.

    Its build may break the rules, but it is always one that can be read.
    """

    member = models.ForeignKey(Member, models.CASCADE, related_name="drafts")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    based_on = models.PositiveIntegerField(null=True, help_text="The revision it started from.")
    name = models.CharField(max_length=80, blank=True)
    build = models.JSONField(default=dict)
    rolls = models.JSONField(default=dict, help_text="A new character's dice.")
    paper = models.JSONField(default=dict, help_text="XP, money and gear from a paper campaign.")
    submitted = models.BooleanField(default=False, help_text="Waiting for the GM to accept it.")
    step = models.CharField(max_length=20, blank=True, help_text="The step last worked on.")
    page = models.CharField(
        max_length=64, blank=True, help_text="The open page that last saved it."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "character"], name="one_draft_a_character"),
            models.UniqueConstraint(
                fields=["member"], condition=models.Q(character=None), name="one_new_draft"
            ),
        ]

    def __str__(self) -> str:
        return self.name or "A new character"

    @property
    def fingerprint(self) -> str:
        """Lets the GM accept exactly what was shown."""
        return sha256(
            json.dumps([self.name, self.build, self.paper], sort_keys=True).encode()
        ).hexdigest()

    def url(self, step: str = "") -> str:
        args = [self.member.campaign_id, self.character_id, step]
        return reverse("machinations:builder", args=[arg for arg in args if arg])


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
