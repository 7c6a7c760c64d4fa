"""The page that everyone keeps open on game night: the dice, the log and any running fight."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.combat import dice, records
from campaign.combat.board import Board
from campaign.combat.forms import DiceForm, FightForm, OffersForm
from campaign.combat.models import Fight, Phase
from campaign.combat.views.results import rolled
from campaign.core.forms import refusals
from campaign.core.pages import bound, came_from, done, page_of
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.players.request import Request

LINES_SHOWN = 30


def find(me: Member, pk: int) -> Fight:
    return get_object_or_404(me.campaign.fights.seen_by(me), pk=pk)


def is_up_to_date(request: Request, me: Member) -> bool:
    """A poll names the version that it has. The campaign's came with the membership."""
    return bool(request.htmx) and request.GET.get("since") == str(me.campaign.version)


def tracker(me: Member, fight: Fight | None, url: str) -> dict[str, Any]:
    """The part of a page that keeps itself fresh, by polling `url`."""
    campaign = me.campaign
    lines = campaign.lines if not fight or fight.phase == Phase.RUNNING else fight.lines
    context: dict[str, Any] = {"fight": fight, "poll": f"{url}?since={campaign.version}"}
    context["lines"] = lines.read_by(me)[:LINES_SHOWN]
    if fight:
        context["board"] = board = Board(fight, records.scene_of(fight, me))
        if me.is_gm:
            context["last"] = fight.steps.filter(era=campaign.era).only("label", "fight").first()
        if me.is_gm and fight.phase == Phase.OVER and not fight.is_awarded:
            context["offers"] = offers = board.scene.offers()
            context["offers_form"] = OffersForm(offers)
            context["session"] = campaign.sessions.in_play().first()
    return context


@member_view
def table(request: Request, me: Member) -> HttpResponse:
    if is_up_to_date(request, me):
        return HttpResponse(status=204)
    form = bound(request, DiceForm, me=me, initial={"secret": "secret" in request.GET})
    if request.method == "POST" and (quick := request.POST.get("quick")):
        form = DiceForm(me, data=request.POST.dict() | {"expression": quick})
    if form.is_valid():
        with refusals(form):
            line = dice.roll(by=me, **form.cleaned_data)
            return rolled(request, line.text, request.path + "?secret" * (not line.told))
    context = tracker(me, me.campaign.fights.running().first(), request.path)
    if request.htmx:
        return render(request, "combat/tracker.html", context)
    fights = me.campaign.fights.seen_by(me).defer("state")
    context |= {"dice_form": form, "fight_form": FightForm(), "dice": (4, 6, 8, 10, 12, 20, 100)}
    context |= {
        "prepared": fights.filter(phase=Phase.PREPARED),
        "past": fights.filter(phase=Phase.OVER)[:10],
    }
    return render(request, "combat/table.html", context)


@member_view
def fight(request: Request, me: Member, pk: int) -> HttpResponse:
    if is_up_to_date(request, me):
        return HttpResponse(status=204)
    found = find(me, pk)
    if found.phase == Phase.RUNNING and not request.htmx:
        return redirect(found.home)
    template = "combat/tracker.html" if request.htmx else "combat/fight.html"
    return render(request, template, tracker(me, found, request.path))


@member_view
def log(request: Request, me: Member, pk: int | None = None) -> HttpResponse:
    found = None if pk is None else find(me, pk)
    lines = (found or me.campaign).lines.read_by(me)
    return render(request, "combat/log.html", {"page": page_of(request, lines), "fight": found})


@require_POST
@member_view
def real_dice(request: Request, me: Member, on: bool) -> HttpResponse:
    return done(request, dice.prefer(real_dice=on, by=me), came_from(request))
