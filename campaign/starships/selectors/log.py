"""A ship's log: its stored lines, and its purchase and payments as the ledger has them."""

from collections.abc import Iterator
from datetime import datetime
from heapq import merge
from typing import NamedTuple

from django.db.models import QuerySet

from campaign.core.prepared import prepared
from campaign.ledger.models import Kind
from campaign.market.models import Loan
from campaign.starships.models import LogLine, Ship
from rules.wording import listed


class Entry(NamedTuple):
    """One line of the log. Only a stored line has an `id`."""

    kind: str
    text: str
    at: datetime | None
    id: int | None = None
    by: str = ""
    by_id: int | None = None

    @classmethod
    def of(cls, line: LogLine) -> "Entry":
        return cls(line.kind, line.text, line.at, line.pk, str(line.by or ""), line.by_id)


def log_of(ship: Ship) -> list[Entry]:
    """Return a ship's log, newest first. The oldest line is how the crew came by it."""
    stored = map(Entry.of, _lines(ship.pk))
    bought, *payments = _of_loan(ship.item.loan) if ship.item.loan else [_purchase(ship)]
    in_order = merge(stored, reversed(payments), key=lambda each: each.at or 0, reverse=True)
    return [*in_order, bought]


@prepared
def _lines(ship: int) -> QuerySet[LogLine]:
    return LogLine.objects.filter(ship=ship).select_related("by")


def _purchase(ship: Ship) -> Entry:
    """Return the first line for a ship that had no loan."""
    payments = ship.item.payments
    if not payments:
        return Entry("bought", "Joined the crew, at no charge.", None)
    price = ship.campaign.money(sum(each.amount for each in payments))
    payers = listed(each.source for each in payments)
    return Entry("bought", f"Bought for {price}, paid by {payers}.", payments[0].at)


def _of_loan(loan: Loan) -> Iterator[Entry]:
    """Yield the taking of a loan, each payment, and the paying off, oldest first."""
    money = loan.campaign.money
    transfers = loan.progress.transfers
    deposit = sum(each.amount for each in transfers if each.kind == Kind.PURCHASE)
    opening = f"Bought on a loan, with {money(deposit)} down." if deposit else "Came with a loan."
    yield Entry("bought", opening, loan.taken_at)
    for each in transfers:
        if each.kind == Kind.DUES:
            said = f"{each.source__name} paid {money(each.amount)} of the loan."
            yield Entry("payment", said, each.at)
        elif each.kind != Kind.PURCHASE:
            said = f"{money(each.amount)} of the loan went back to {each.destination__name}."
            yield Entry("payment", said, each.at)
    if not loan.remaining:
        at = transfers[-1].at if transfers else loan.taken_at
        yield Entry("paid-off", "Paid off. Nobody is coming for it now.", at)
