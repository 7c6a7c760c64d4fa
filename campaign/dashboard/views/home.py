"""The list of one's campaigns, and a campaign's home and crew pages."""

from collections import Counter

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views import defaults

from campaign.characters.models import SHEET_RELATIONS, active_characters
from campaign.core.forms import showing_refusals
from campaign.core.pages import bind_form
from campaign.core.prepared import prefetch, prepared
from campaign.crews.access import member_view
from campaign.crews.models import Activity, Campaign, Member, Notice
from campaign.dashboard.forms import CampaignForm
from campaign.dashboard.selectors.next_step import next_step
from campaign.dashboard.services import campaign_setup
from campaign.ledger.services import crew_purse
from campaign.market.models import Order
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
    sessions = _latest_and_planned(me.campaign)
    current = next((each for each in sessions if each.number), None)
    plans = [each for each in sessions if not each.number]
    planned = next((each for each in plans if not each.is_missed), None)
    on_leave = current is not None and current.state == State.SHORE_LEAVE
    stakes = evaporation.stakes(me.campaign) if on_leave else []
    characters = [stake.character for stake in stakes if stake.character]
    characters = characters or active_characters(me.campaign)
    mine = [each for each in characters if each.player_id == me.pk]
    prefetch(mine if stakes else characters, *SHEET_RELATIONS)
    orders: Counter[int | None] = Counter()
    if stakes and mine:
        orders.update(_owners_of_orders(me.campaign))
    losses = {stake.character: stake.loss for stake in stakes}
    roll_call = replies.roll_call(planned, me) if planned else None
    step = None
    if not me.is_gm:
        at_stake = any(losses.get(each) for each in mine)
        step = next_step(
            own=mine, session=current, has_money_at_stake=at_stake, roll_call=roll_call
        )
    context = {
        "next_step": step,
        "session": current,
        "planned": planned,
        "missed": [each for each in plans if each.is_missed],
        "roll_call": roll_call,
        "has_crew": bool(characters),
        "mine": [(each, losses.get(each), orders[each.pk]) for each in mine],
        "others": [each for each in characters if each.player_id != me.pk],
        "stakes": stakes,
        "notices": _latest_notices(me),
        "activity": _latest_activity(me.campaign),
    }
    return render(request, "dashboard/campaign.html", context)


@prepared
def _latest_and_planned(campaign: Campaign) -> QuerySet[Session]:
    """Return the last session that was opened, and those that are planned, soonest first."""
    latest = campaign.sessions.played().values("pk")[:1]
    return campaign.sessions.filter(Q(state=State.PLANNED) | Q(pk=latest)).soonest_first()


@prepared
def _owners_of_orders(campaign: Campaign) -> QuerySet[Order, int | None]:
    return campaign.orders.values_list("owner", flat=True)


@prepared
def _latest_notices(member: Member) -> QuerySet[Notice]:
    return member.notices.all()[:20]


@prepared
def _latest_activity(campaign: Campaign) -> QuerySet[Activity]:
    return campaign.activity.select_related("by")[:6]


@member_view
def crew(request: Request, me: Member) -> HttpResponse:
    """Show the active characters, the crew purse and the locker."""
    context = {
        "characters": me.campaign.characters.active().with_sheets(),
        "purse": crew_purse(me.campaign),
        "locker": me.campaign.items.filter(holder=None),
    }
    return render(request, "dashboard/crew.html", context)
