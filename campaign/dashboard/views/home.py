from collections import Counter

from django.contrib import messages
from django.db.models import Q, prefetch_related_objects
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views import defaults

from campaign.characters.models import KIT
from campaign.core.forms import changes, editing, refusals
from campaign.core.pages import bound, done, looked_up
from campaign.crews.access import gm_view, member_view
from campaign.crews.hooks import OPTIONS_FORMS
from campaign.crews.models import Member
from campaign.dashboard import services
from campaign.dashboard.forms import CampaignForm, SettingsForm
from campaign.ledger.services import crew_purse
from campaign.players.request import Request
from campaign.sessions.models import State
from campaign.sessions.services import evaporation, replies
from campaign.sessions.views import NoSuchSession
from rules.registry import GAMES


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": "Not found."}, status=404)
    page = "sessions/cancelled.html" if isinstance(exception, NoSuchSession) else "404.html"
    return defaults.page_not_found(request, exception, page)


def home(request: Request) -> HttpResponse:
    form = bound(request, CampaignForm)
    if form.is_valid():
        with refusals(form):
            return redirect(
                services.start_campaign(user=request.user, **form.cleaned_data).campaign
            )
    seats = Member.objects.present().filter(user=request.user).select_related("campaign")
    seats = seats.annotate(is_archived=~Q(campaign__archived_at=None)).order_by("is_archived", "id")
    return render(request, "dashboard/home.html", {"form": form, "seats": seats, "games": GAMES})


@member_view
def campaign(request: Request, me: Member) -> HttpResponse:
    """What do I do now?"""
    sessions = me.campaign.sessions
    current = sessions.played().first()
    plans = list(sessions.planned())
    planned = next((each for each in plans if not each.is_missed), None)
    on_leave = current and current.state == State.SHORE_LEAVE
    stakes = evaporation.stakes(me.campaign) if on_leave else []
    characters = [stake.character for stake in stakes if stake.character]
    characters = characters or list(me.campaign.characters.active())
    mine = [each for each in characters if each.player_id == me.pk]
    prefetch_related_objects(mine if stakes else characters, *KIT)
    orders = Counter(me.campaign.orders.values_list("owner", flat=True) if stakes and mine else ())
    losses = {stake.character: stake.loss for stake in stakes}
    context = {
        "session": current,
        "planned": planned,
        "missed": [each for each in plans if each.is_missed],
        "roll_call": planned and replies.roll_call(planned, me),
        "mine": [(each, losses.get(each), orders[each.pk]) for each in mine],
        "others": [each for each in characters if each.player_id != me.pk],
        "stakes": stakes,
        "notices": list(me.notices.all()[:20]),
        "activity": me.campaign.activity.select_related("by")[:6],
    }
    return render(request, "dashboard/campaign.html", context)


@member_view
def crew(request: Request, me: Member) -> HttpResponse:
    context = {
        "characters": me.campaign.characters.active().with_sheets(),
        "purse": crew_purse(me.campaign),
        "locker": me.campaign.items.filter(holder=None),
    }
    return render(request, "dashboard/crew.html", context)


@gm_view
def settings(request: Request, me: Member) -> HttpResponse:
    form = editing(bound(request, SettingsForm, campaign=me.campaign))
    options_form = OPTIONS_FORMS[me.campaign.game]
    options = editing(
        bound(request, options_form, game=me.campaign.rules, initial=me.campaign.options)
    )
    if form.is_valid() and options.is_valid() and not request.htmx:
        with refusals(options):
            for warning in services.configure(by=me, options=changes(options), **form.settings):
                messages.error(request, warning)
            return done(request, "Saved.", me.campaign)
    wanted = form["house_rules"].value() or []
    context = {
        "form": form,
        "options": options,
        "switched_on": wanted,
        "is_changed": set(wanted) != set(me.campaign.house_rules),
        "impact": form.is_bound and services.impact_of(me.campaign, wanted),
    }
    return render(request, "dashboard/settings.html" + ("#impact" if request.htmx else ""), context)


@member_view
def reference(request: Request, me: Member, table: str = "") -> HttpResponse:
    game = me.campaign.rules
    context = looked_up(request, game.catalogues, table)
    context["tables"] = [] if context["query"] else game.tables.get(table, [])
    return render(request, "dashboard/reference.html", context)
