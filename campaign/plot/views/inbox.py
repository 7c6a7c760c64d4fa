"""The GM's inbox: all that waits to be accepted."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.players.request import Request
from campaign.plot.selectors.inbox import trays_of
from campaign.plot.services import inbox


@gm_view
def show(request: Request, me: Member) -> HttpResponse:
    trays = [(tray, list(tray.waiting(me.campaign))) for tray in trays_of(me.campaign)]
    context = {"trays": trays, "waiting": sum(len(rows) for _, rows in trays)}
    return render(request, "plot/inbox/inbox.html", context)


@require_POST
@gm_view
def accept_all(request: Request, me: Member) -> HttpResponse:
    accepted, refusals = inbox.accept_all(by=me, shown=request.POST.getlist("shown"))
    if accepted:
        messages.success(request, f"Accepted {accepted}.")
    elif not refusals:
        messages.info(request, "All of that had already been dealt with.")
    for refusal in refusals:
        messages.error(request, refusal)
    return redirect("inbox", me.campaign_id)
