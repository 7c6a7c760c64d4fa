from collections import Counter
from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from campaign.characters.models import Character
from campaign.crews.models import Campaign
from campaign.ledger.models import Owner, Transfer

PAYMENTS = 20


def tenth_of(price: int) -> int:
    """An instalment, and the smallest deposit."""
    return price // 10


class Loan(models.Model):
    """M51: twenty payments of a tenth of the price. What is paid and due is never stored."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="loans")
    name = models.CharField(max_length=130)
    price = models.PositiveBigIntegerField()
    paid_before = models.PositiveBigIntegerField(default=0, help_text="In a paper campaign.")
    due_at_start = models.PositiveBigIntegerField()
    taken_at = models.DateTimeField(default=timezone.now)
    called_in = models.BooleanField(default=False, help_text="The GM ended it.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"{reverse('loans', args=[self.campaign_id])}#loan-{self.pk}"

    def call_in(self) -> None:
        """Nothing more is owed, so nothing more is ordered. Needs the lock."""
        self.orders.all().delete()
        self.called_in = True
        self.save()

    def effect(self, source: str) -> str:
        return f"loan/{self.pk}/{source}"

    @property
    def debtor(self) -> Character | None:
        """The debt goes with the goods. If they are gone, it is the crew's."""
        item = self.items.first()
        return item.holder if item else None

    @property
    def total(self) -> int:
        return 2 * self.price

    @property
    def instalment(self) -> int:
        return tenth_of(self.price)

    @property
    def transfers(self) -> QuerySet[Transfer]:
        # The range lets the index skip everything that sessions posted. A LIKE alone cannot.
        return self.campaign.transfers.filter(
            effect__range=("l", "m"), effect__startswith=self.effect("")
        )

    @cached_property
    def payers(self) -> dict[tuple[int, str], int]:
        """What each purse, by id and name, has paid."""
        paid: Counter[tuple[int, str]] = Counter()
        ends = "source", "source__name", "source__owner", "destination", "destination__name"
        for row in self.transfers.order_by("id").values_list("amount", *ends, named=True):
            if row.source__owner == Owner.OUTSIDE:  # A refund.
                paid[row.destination, row.destination__name] -= row.amount
            else:
                paid[row.source, row.source__name] += row.amount
        return {purse: amount for purse, amount in paid.items() if amount}

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        super().refresh_from_db(*args, **kwargs)
        vars(self).pop("payers", None)

    @property
    def paid(self) -> int:
        return self.paid_before + sum(self.payers.values())

    @property
    def remaining(self) -> int:
        return 0 if self.called_in else max(0, self.total - self.paid)

    def owed_after(self, instalments: int) -> int:
        due = self.due_at_start + instalments * self.instalment
        if due >= PAYMENTS * self.instalment:
            due = self.total  # The last payment absorbs the rounding.
        return max(0, min(self.remaining, due - self.paid))

    @property
    def leaves(self) -> int:
        """How many shore leaves have begun since it was taken."""
        return self.campaign.sessions.filter(continued=False, ended_at__gt=self.taken_at).count()

    @property
    def owed(self) -> int:
        """Everything that has fallen due and is unpaid."""
        return self.remaining and self.owed_after(self.leaves)

    @property
    def arrears(self) -> int:
        """The part of that which was already due when the last shore leave closed."""
        later = self.campaign.sessions.filter(ended_at__gt=self.taken_at)
        return self.owed_after(later.exclude(closed_at=None).count())
