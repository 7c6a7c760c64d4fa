"""The list of one's campaigns, and a campaign's home and crew pages."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views import defaults

from campaign.characters.models import SHEET_RELATIONS
from campaign.core.forms import showing_refusals
from campaign.core.pages import bind_form
from campaign.core.prepared import prefetch
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.dashboard.forms import CampaignForm
from campaign.dashboard.selectors.home import (
    latest_activity,
    latest_and_planned,
    latest_notices,
    whole_crew,
)
from campaign.dashboard.selectors.next_step import next_step
from campaign.dashboard.services import campaign_setup
from campaign.ledger.services import crew_purse
from campaign.players.request import Request
from campaign.sessions.models import Session, State
from campaign.sessions.services import evaporation, replies
from campaign.sessions.views.session import NoSuchSession
from rules.registry import GAMES


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Answer 404: as JSON for the API, and otherwise as a page."""
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": "Not found."}, status=404)
    page = "sessions/cancelled.html" if isinstance(exception, NoSuchSession) else "404.html"
    return defaults.page_not_found(request, exception, page)


def home(request: Request) -> HttpResponse:
    """List the visitor's campaigns, and start a new one."""
    form = bind_form(request, CampaignForm)
    if form.is_valid():
        with showing_refusals(form):
            return redirect(
                campaign_setup.start_campaign(user=request.user, **form.cleaned_data).campaign
            )
    seats = Member.objects.present().filter(user=request.user).select_related("campaign")
    seats = seats.annotate(is_archived=~Q(campaign__archived_at=None)).order_by("is_archived", "id")
    return render(request, "dashboard/home.html", {"form": form, "seats": seats, "games": GAMES})


@member_view
def campaign(request: Request, me: Member) -> HttpResponse:
    """Show a campaign's home page, with whatever waits for the visitor."""
    sessions = latest_and_planned(me)
    current = next((each for each in sessions if each.number), None)
    plans = [each for each in sessions if not each.number]
    planned = next((each for each in plans if not each.is_missed), None)
    on_leave = current and current.state == State.SHORE_LEAVE
    stakes = evaporation.stakes(me.campaign) if on_leave else []
    at_stake = {each.character: (each.loss, each.orders) for each in stakes if each.character}
    characters = [*at_stake] if stakes else whole_crew(me.campaign)
    mine = [each for each in characters if each.player_id == me.pk]
    prefetch(mine if stakes else characters, *SHEET_RELATIONS)
    roll_call = _roll_call(planned, me) if planned else None
    step = None
    if not me.is_gm:
        can_lose = any(stake.loss for stake in stakes if stake.character in mine)
        step = next_step(
            own=mine, session=current, has_money_at_stake=can_lose, roll_call=roll_call
        )
    context = {
        "next_step": step,
        "session": current,
        "planned": planned,
        "missed": [each for each in plans if each.is_missed],
        "roll_call": roll_call,
        "has_crew": bool(characters),
        "mine": [(each, *at_stake.get(each, (None, 0))) for each in mine],
        "others": [each for each in characters if each.player_id != me.pk],
        "stakes": stakes,
        "notices": latest_notices(me),
        "activity": latest_activity(me.campaign),
    }
    return render(request, "dashboard/campaign.html", context)


def _roll_call(planned: Session, me: Member) -> replies.RollCall:
    """Return everyone's replies for a GM. A player gets their own, and a link to the rest."""
    if me.is_gm:
        return replies.roll_call(planned, me)
    return replies.RollCall(getattr(planned, "my_reply", None), groups=[], silent=[])


@member_view
def crew(request: Request, me: Member) -> HttpResponse:
    """Show the active characters, the crew purse and the locker."""
    context = {
        "characters": me.campaign.characters.active().with_sheets(),
        "purse": crew_purse(me.campaign),
        "locker": me.campaign.items.filter(holder=None),
    }
    return render(request, "dashboard/crew.html", context)
