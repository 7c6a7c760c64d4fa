"""Loans, and reading from the ledger how far each has got."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple

from django.db import models
from django.db.models import OuterRef, QuerySet, Subquery
from django.urls import reverse
from django.utils import timezone

from campaign.characters.models import Character
from campaign.core.prepared import prepared
from campaign.crews.models import Campaign
from campaign.ledger.models import Owner, Transfer
from rules.errors import Fault, Invalid

PAYMENTS = 20


def tenth_of(price: int) -> int:
    """Return a tenth of a price, rounded down: an instalment, and the smallest deposit."""
    return price // 10


class Progress(NamedTuple):
    """What the ledger and the sessions say about a loan."""

    paid_by_purse: dict[tuple[int, str], int]
    """What each purse, by id and name, has paid."""
    leaves: int
    """How many shore leaves have begun since it was taken."""
    closed_leaves: int
    transfers: list[Any]
    """Its rows of `_payments`, oldest first."""


class Totals(NamedTuple):
    """As much of a loan's `Progress` as it takes to say what is owed."""

    paid: int
    leaves: int
    closed_leaves: int


class Loan(models.Model):
    """A purchase paid for in twenty tenths of its price (M51).

    What is paid and due is never stored.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="loans")
    name = models.CharField(max_length=130)
    price = models.PositiveBigIntegerField()
    paid_before = models.PositiveBigIntegerField(default=0, help_text="In a paper campaign.")
    due_at_start = models.BigIntegerField(help_text="Below zero if the GM has put payments off.")
    taken_at = models.DateTimeField(default=timezone.now)
    sessions_before = models.PositiveIntegerField(
        null=True, help_text="How many had ended when it was taken. Older exports lack it."
    )
    called_in = models.BooleanField(default=False, help_text="The GM ended it.")

    known_debtor: Character | None
    """Set only by `running_loans`, which reads every loan's at once."""
    known_totals: Totals
    """Set only by `unpaid_loans`, which has the database add them up."""

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"{reverse('loans', args=[self.campaign_id])}#loan-{self.pk}"

    def call_in(self) -> None:
        """End the loan with nothing owed, and drop its standing orders. Call inside locked()."""
        self.orders.all().delete()
        self.called_in = True
        self.save()

    def effect(self, source: str) -> str:
        """Return the ledger's key for payments towards this loan from one source."""
        return f"loan/{self.pk}/{source}"

    @property
    def debtor(self) -> Character | None:
        """Who holds the goods, and so the debt.

        None is the crew, which also owes for goods that are gone.
        """
        if hasattr(self, "known_debtor"):
            return self.known_debtor
        item = next(iter(self.items.all()), None)
        return item.holder if item else None

    @property
    def total(self) -> int:
        """What it costs in all: twice the price."""
        return 2 * self.price

    @property
    def instalment(self) -> int:
        return tenth_of(self.price)

    @property
    def transfers(self) -> QuerySet[Transfer]:
        """The payments towards it, and their refunds."""
        return loan_transfers(self.campaign).filter(effect__startswith=self.effect(""))

    @cached_property
    def progress(self) -> Progress:
        """Who has paid what, and how many shore leaves have passed. A preview has none."""
        return _progress_of([self])[0] if self.pk else Progress({}, 0, 0, [])

    @property
    def totals(self) -> Totals:
        if hasattr(self, "known_totals"):
            return self.known_totals
        progress = self.progress
        return Totals(sum(self.paid_by_purse.values()), progress.leaves, progress.closed_leaves)

    @property
    def paid_by_purse(self) -> dict[tuple[int, str], int]:
        """What each purse, by id and name, has paid towards it."""
        return self.progress.paid_by_purse

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        """Read the row again, and forget the cached progress and debtor."""
        super().refresh_from_db(*args, **kwargs)
        for name in ("progress", "known_debtor", "known_totals"):
            vars(self).pop(name, None)

    @property
    def paid(self) -> int:
        """All that has been paid, including any in a paper campaign."""
        return self.paid_before + self.totals.paid

    @property
    def remaining(self) -> int:
        """What is still to be paid in all, whether or not it is due yet."""
        return 0 if self.called_in else max(0, self.total - self.paid)

    def owed_after(self, instalments: int) -> int:
        """Return what is due and unpaid once this many instalments have fallen due."""
        due = self.due_at_start + instalments * self.instalment
        if due >= PAYMENTS * self.instalment:
            due = self.total  # The last payment absorbs the rounding.
        return max(0, min(self.remaining, due - self.paid))

    @property
    def owed(self) -> int:
        """Everything that has fallen due and is unpaid."""
        return self.owed_after(self.totals.leaves)

    @property
    def arrears(self) -> int:
        """The part of that which was already due when the last shore leave closed."""
        return self.owed_after(self.totals.closed_leaves)

    @property
    def next_payment(self) -> int:
        """What the next shore leave adds to what is owed. It is 0 for a loan that is paid ahead."""
        return self.owed_after(self.progress.leaves + 1) - self.owed

    @property
    def leaves_left(self) -> int:
        """How many more shore leaves begin before all of it has fallen due."""
        if self.owed == self.remaining:
            return 0
        in_all = ceil((PAYMENTS * self.instalment - self.due_at_start) / self.instalment)
        return in_all - self.progress.leaves

    def set_terms(self, *, remaining: int, instalment: int | None, owed: int) -> None:
        """Set what is still to be paid, and how much of that is due now. This does not save.

        With no `instalment` the present one stays, or rises until twenty of them cover the debt.
        If nothing is due now, what had been paid ahead still counts towards the next payments.
        """
        due = self.due_at_start + self.progress.leaves * self.instalment
        ahead = max(0, self.paid - due) if self.remaining else 0
        money = self.campaign.money
        paid_here = sum(self.paid_by_purse.values())
        least_price = max(10, ceil((remaining + paid_here) / 2))
        if owed > remaining:
            raise Invalid(Fault("owed", f"That is more than the {money(remaining)} still owed."))
        if instalment is None:
            self.price = max(self.price, least_price)
        elif instalment != self.instalment:
            self.price = 10 * instalment
        if self.price < least_price:
            least = money(ceil(least_price / 10))
            said = f"A loan has {PAYMENTS} payments, so each is at least {least}."
            raise Invalid(Fault("instalment", said))
        self.paid_before = self.total - remaining - paid_here
        self.due_at_start = self.paid + (owed or -ahead) - self.progress.leaves * self.instalment


def with_progress(rows: Iterable[Loan]) -> list[Loan]:
    """Return one campaign's loans with their progress read, in two queries however many."""
    loans = list(rows)
    if loans:
        found = _progress_of(loans)
        for loan, progress in zip(loans, found, strict=True):
            loan.progress = progress
    return loans


def running_loans(campaign: Campaign) -> list[Loan]:
    """Return the loans that were not called in, each with its progress and its debtor read."""
    loans = _running(campaign)
    debtors = campaign.characters.in_bulk({each.holder for each in loans} - {None})
    for loan in loans:
        loan.known_debtor = debtors.get(loan.holder)
    return with_progress(loans)


@prepared
def _running(campaign: Campaign) -> QuerySet[Any]:
    """Return the loans that were not called in, each with the id of its goods' `holder`."""
    holders = campaign.items.filter(loan=OuterRef("pk")).values("holder")
    return campaign.loans.filter(called_in=False).annotate(holder=Subquery(holders[:1]))


def loan_transfers(campaign: Campaign) -> QuerySet[Transfer]:
    """Return the campaign's payments towards loans, and their refunds."""
    # The range lets the index skip everything that sessions posted. A LIKE alone cannot.
    return campaign.transfers.filter(effect__range=("l", "m"), effect__startswith="loan/")


@prepared
def _payments(campaign: Campaign) -> QuerySet[Transfer, Any]:
    """Return the amounts and the two ends of `loan_transfers`, oldest first."""
    ends = "source", "source__name", "source__owner", "destination", "destination__name"
    transfers = loan_transfers(campaign).order_by("id")
    return transfers.values_list("effect", "amount", "kind", "at", *ends, named=True)


@prepared
def _shore_leaves(campaign: Campaign, after: int) -> QuerySet[Any, tuple[Any, datetime | None]]:
    """Return the number of each later session that began a shore leave, and when that closed."""
    sessions = campaign.sessions.filter(number__gt=after, continued=False).exclude(ended_at=None)
    return sessions.values_list("number", "closed_at")


def _progress_of(loans: list[Loan]) -> list[Progress]:
    """Return each loan's progress, from its campaign's transfers and sessions."""
    campaign = loans[0].campaign
    paid: dict[int, Counter[tuple[int, str]]] = defaultdict(Counter)
    rows = defaultdict(list)
    for row in _payments(campaign):
        pk = int(row.effect.split("/")[1])
        rows[pk].append(row)
        by_purse = paid[pk]
        if row.source__owner == Owner.OUTSIDE:  # A refund.
            by_purse[row.destination, row.destination__name] -= row.amount
        else:
            by_purse[row.source, row.source__name] += row.amount
    leaves = _shore_leaves(campaign, min(loan.sessions_before or 0 for loan in loans))
    found = []
    for loan in loans:
        closings = [at for number, at in leaves if number > (loan.sessions_before or 0)]
        paid_by_purse = {purse: amount for purse, amount in paid[loan.pk].items() if amount}
        closed = sum(map(bool, closings))
        found.append(Progress(paid_by_purse, len(closings), closed, rows[loan.pk]))
    return found
