from django.db import models

from campaign.crews.models import Campaign


class Deck(models.Model):
    """A campaign's copy of one of the generators' tables, and how far through it the dice are."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="decks")
    key = models.CharField(max_length=40)
    lines = models.JSONField(default=list, help_text="In place of the standard ones, if any.")
    last_seed = models.PositiveIntegerField(null=True, help_text="The next is one more.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_deck_a_table")]

    def __str__(self) -> str:
        return self.key
