from typing import Any

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from campaign.core.paths import path_to
from campaign.crews.models import Campaign, Member
from rules.money import Currency


class Owner(models.TextChoices):
    OUTSIDE = "outside"
    CREW = "crew"
    CHARACTER = "character"


class Account(models.Model):
    """One holder's balance in one currency. Only the outside world's can go below zero.

    Money is counted in hundredths of a coin.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="accounts")
    owner = models.CharField(max_length=10, choices=Owner)
    currency = models.CharField(max_length=10, help_text="A key of the game's currencies.")
    name = models.CharField(max_length=80)
    balance = models.BigIntegerField(default=0)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(balance__gte=0) | Q(owner=Owner.OUTSIDE), name="never_overdrawn"
            ),
            models.UniqueConstraint(
                fields=["campaign", "owner", "currency"],
                condition=~Q(owner=Owner.CHARACTER),
                name="one_shared_account_of_each_kind",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return path_to("statement", self.campaign_id, self.pk)

    @property
    def counted_in(self) -> Currency:
        """The game's currency that this account holds."""
        return self.campaign.rules.currencies[self.currency]

    def show(self, amount: int) -> str:
        """Return an amount as text in this account's currency."""
        return self.counted_in.show(amount)

    @property
    def transfers(self) -> "models.QuerySet[Transfer]":
        """The transfers into and out of it, newest first."""
        return Transfer.objects.filter(Q(source=self) | Q(destination=self))


class Kind(models.TextChoices):
    START = "start"
    INCOME = "income"
    AWARD = "award"
    PURCHASE = "purchase"
    SALE = "sale"
    DUES = "dues"
    GIFT = "gift"
    GRANT = "grant"
    REFUND = "refund"
    EVAPORATION = "evaporation"
    BEQUEST = "bequest"
    EXCHANGE = "exchange"


class Transfer(models.Model):
    """An amount moving between two accounts. It is never edited: a correction is a new one."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="transfers")
    source = models.ForeignKey(Account, models.RESTRICT, related_name="outgoing")
    destination = models.ForeignKey(Account, models.RESTRICT, related_name="incoming")
    amount = models.BigIntegerField()
    source_balance = models.BigIntegerField(help_text="After this transfer.")
    destination_balance = models.BigIntegerField(help_text="After this transfer.")
    kind = models.CharField(max_length=12, choices=Kind)
    reason = models.TextField()
    by = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    effect = models.CharField(
        max_length=80, blank=True, help_text="The automatic effect that this is part of."
    )
    refund_of = models.ForeignKey("self", models.RESTRICT, null=True, related_name="refunds")

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["campaign", "effect"], name="transfers_by_effect")]
        constraints = [
            models.CheckConstraint(condition=Q(amount__gt=0), name="positive_amount"),
            models.CheckConstraint(condition=~Q(source=F("destination")), name="two_accounts"),
        ]

    def __str__(self) -> str:
        return f"Transfer {self.pk} ({self.reason})"

    def save(self, **kwargs: Any) -> None:
        """Insert it. Saving one that already exists is an error."""
        if not self._state.adding:
            raise TypeError("A transfer is never edited.")
        super().save(**kwargs)
