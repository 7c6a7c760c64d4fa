"""What is owed on a campaign's loans, for the pages that show only the sums."""

from typing import Any

from django.db.models import Case, CharField, Count, F, OuterRef, QuerySet, Sum, Value, When
from django.db.models.functions import Coalesce, Concat

from campaign.core.prepared import prepared
from campaign.crews.models import Campaign
from campaign.ledger.models import Owner
from campaign.market.models.loans import Loan, Totals, loan_transfers


def unpaid_loans(campaign: Campaign) -> list[Loan]:
    """Return the loans with something left to pay, in one query. Each has its `debtor_name`."""
    loans = _with_totals(campaign)
    for loan in loans:
        loan.known_totals = Totals(loan.paid_here, loan.leaves, loan.closed_leaves)
    return [loan for loan in loans if loan.remaining]


@prepared
def _with_totals(campaign: Campaign) -> QuerySet[Any]:
    """Return the loans that were not called in, with their payments and shore leaves added up."""
    effect = Concat(Value("loan/"), OuterRef("pk"), Value("/"), output_field=CharField())
    payments = loan_transfers(campaign).filter(effect__startswith=effect)
    sign = Case(When(source__owner=Owner.OUTSIDE, then=-1), default=1)  # That is a refund.
    later = campaign.sessions.filter(number__gt=Coalesce(OuterRef("sessions_before"), 0))
    leaves = later.filter(continued=False).exclude(ended_at=None)
    return campaign.loans.filter(called_in=False).annotate(
        paid_here=_total(payments, Sum(sign * F("amount"))),
        leaves=_total(leaves, Count("pk")),
        closed_leaves=_total(leaves, Count("closed_at")),
        debtor_name=campaign.items.filter(loan=OuterRef("pk")).values("holder__name")[:1],
    )


def _total(rows: QuerySet[Any], aggregate: Sum | Count) -> Coalesce:
    """Return a subquery for a sum or a count of one campaign's rows. With no rows it is 0."""
    return Coalesce(rows.order_by().values("campaign").annotate(all=aggregate).values("all"), 0)
