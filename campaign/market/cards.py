"""What the home page and the briefing say about debts and chip-ins."""

from typing import Any

from django.template import Context

from campaign.core.slots import Piece, add_to_slot
from campaign.market.models import Fund, Item, Loan
from campaign.market.selectors import unpaid_loans


def register() -> None:
    """Add this app's cards to other apps' pages."""
    loans = Loan.objects.filter(called_in=False)
    pawned = Item.objects.filter(pawned_for__gt=0)
    due = Piece(10, "market/cards/payments_due.html", _payments_due, needs=[loans])
    add_to_slot("home-to-do", due)
    add_to_slot("home-to-do", Piece(11, "market/cards/chip_ins.html", needs=[Fund.objects.all()]))
    add_to_slot("briefing", Piece(60, "market/cards/loans.html", _loans, needs=[loans]))
    add_to_slot("briefing", Piece(61, "market/cards/pawns.html", _pawns, needs=[pawned]))


def _payments_due(page: Context) -> dict[str, Any]:
    """Find the loans on which something is due."""
    return {"owing": [loan for loan in unpaid_loans(page["campaign"]) if loan.owed]}


def _loans(page: Context) -> dict[str, Any]:
    return {"loans": unpaid_loans(page["campaign"])}


def _pawns(page: Context) -> dict[str, Any]:
    return {"pawned": page["campaign"].items.filter(pawned_for__gt=0).select_related("holder")}
