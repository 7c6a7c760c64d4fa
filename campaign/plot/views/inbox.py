"""The GM's inbox: all that waits to be accepted."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.core.pages import success_redirect
from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.players.request import Request
from campaign.plot.selectors.inbox import trays_of, under_way
from campaign.plot.selectors.setting import usual_fee
from campaign.plot.services import inbox, planning, threads
from rules.wording import counted


@gm_view
def show(request: Request, me: Member) -> HttpResponse:
    threads.review(me.campaign)
    trays = [(tray, list(tray.waiting(me.campaign))) for tray in trays_of(me.campaign)]
    context = {
        "trays": trays,
        "waiting": sum(len(rows) for _, rows in trays),
        "usual_fee": usual_fee(me.campaign),
        "under_way": under_way(me.campaign),
        "next_job": planning.next_job(me.campaign),
    }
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


@require_POST
@gm_view
def plan(request: Request, me: Member) -> HttpResponse:
    """Plan the next session, and go on to its screen."""
    session, added = planning.plan_next_session(by=me)
    said = f"Added {counted(len(added), 'scene')}." if added else "It is all in the plan already."
    return success_redirect(request, said, "screen", me.campaign_id, session.pk)
