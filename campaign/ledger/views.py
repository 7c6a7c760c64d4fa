import csv

from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.timezone import localtime

from campaign.core.pages import paginate
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.ledger.models import Account, Owner, Transfer
from campaign.players.request import Request


@member_view
def statement(request: Request, me: Member, pk: int) -> HttpResponse:
    """Show an account's transfers, newest first."""
    account = _visible_account(me, pk)
    transfers = account.transfers.select_related("by").annotate(
        refunded=Exists(Transfer.objects.filter(refund_of=OuterRef("pk")))
    )
    context = {"account": account, "page": paginate(request, transfers)}
    return render(request, "ledger/statement.html", context)


@member_view
def statement_csv(request: Request, me: Member, pk: int) -> HttpResponse:
    """Download an account's transfers as a spreadsheet, oldest first."""
    account = _visible_account(me, pk)
    show = account.counted_in.as_json
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="statement-{pk}.csv"'
    response.write("\ufeff")  # Without this mark, Excel does not read it as UTF-8.
    rows = csv.writer(response)
    rows.writerow(["When", "What", "Kind", "By", "Amount", "Balance"])
    for each in account.transfers.select_related("by").reverse():
        is_out = each.source_id == pk
        balance = each.source_balance if is_out else each.destination_balance
        when = f"{localtime(each.at):%Y-%m-%d %H:%M:%S}"
        amounts = show(-each.amount if is_out else each.amount), show(balance)
        rows.writerow(
            [
                when,
                _escape_formula(each.reason),
                each.kind,
                _escape_formula(each.by or ""),
                *amounts,
            ]
        )
    return response


def _visible_account(me: Member, pk: int) -> Account:
    """Return an account whose statement members can read, or answer 404."""
    hidden = [Owner.OUTSIDE] if me.campaign.has_money else [Owner.OUTSIDE, Owner.CREW]
    return get_object_or_404(me.campaign.accounts.exclude(owner__in=hidden), pk=pk)


def _escape_formula(value: object) -> str:
    """Return a cell's text, after an apostrophe if a spreadsheet would run it as a formula."""
    text = str(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
