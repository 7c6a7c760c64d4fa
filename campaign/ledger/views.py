from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.ledger.models import Owner, Transfer
from campaign.pages import Request, page_of


@member_view
def statement(request: Request, me: Member, pk: int) -> HttpResponse:
    account = get_object_or_404(me.campaign.accounts.exclude(owner=Owner.OUTSIDE), pk=pk)
    transfers = account.transfers.select_related("by").annotate(
        refunded=Exists(Transfer.objects.filter(refund_of=OuterRef("pk")))
    )
    context = {"account": account, "page": page_of(request, transfers)}
    return render(request, "ledger/statement.html", context)
