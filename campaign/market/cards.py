"""What the home page and the briefing say about debts and chip-ins."""

from typing import Any

from django.template import Context

from campaign.core.slots import Piece, add_to_slot
from campaign.market.models import Fund, Item, Loan
from campaign.market.models.loans import running_loans


def register() -> None:
    """Add this app's cards to other apps' pages."""
    loans = Loan.objects.filter(called_in=False)
    pawned = Item.objects.filter(pawned_for__gt=0)
    due = Piece(10, "market/cards/payments_due.html", _payments_due, needs=[loans])
    add_to_slot("home-to-do", due)
    add_to_slot("home-to-do", Piece(11, "market/cards/chip_ins.html", needs=[Fund.objects.all()]))
    debts = Piece(60, "market/cards/loans_and_pawns.html", _loans_and_pawns, needs=[loans, pawned])
    add_to_slot("briefing", debts)


def _payments_due(page: Context) -> dict[str, Any]:
    """Find the loans on which something is due."""
    loans = running_loans(page["campaign"])
    return {"owing": [loan for loan in loans if loan.owed]}


def _loans_and_pawns(page: Context) -> dict[str, Any]:
    """Find the loans that are not paid off, and the items in pawn."""
    campaign = page["campaign"]
    return {
        "loans": [loan for loan in running_loans(campaign) if loan.remaining],
        "pawned": campaign.items.filter(pawned_for__gt=0).select_related("holder"),
    }
