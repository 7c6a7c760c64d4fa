"""Fighting a battle."""

from functools import partial

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.combat.forms import FightForm, MoveForm
from campaign.combat.views.moves import move_page
from campaign.combat.views.table import LINES_SHOWN, is_up_to_date
from campaign.core.forms import valid
from campaign.core.pages import ErrorRedirect, bound, done, form_view, page_of
from campaign.crews.models import Member
from campaign.fleet import records
from campaign.fleet.models import Battle
from campaign.fleet.selectors.battle_map import Plot
from campaign.fleet.selectors.board import Board, Card
from campaign.fleet.services import battles
from campaign.fleet.views.access import fleet_gm_view, fleet_view
from campaign.players.request import Request
from rules.errors import Conflict
from rules.fleet.battle import play


class Seen(forms.Form):
    """A button carries the count of moves that its page had seen."""

    after = forms.IntegerField(required=False)


def find(me: Member, pk: int) -> Battle:
    return get_object_or_404(me.campaign.battles.seen_by(me), pk=pk)


@fleet_view
def battle(request: Request, me: Member, pk: int) -> HttpResponse:
    if is_up_to_date(request, me):
        return HttpResponse(status=204)
    board = Board(found := find(me, pk), records.scene_of(found, me))
    context = {
        "battle": found,
        "board": board,
        "plot": Plot(board),
        "poll": f"{request.path}?since={me.campaign.version}",
        "lines": found.lines.read_by(me)[:LINES_SHOWN],
        "last": me.is_gm and found.steps.only("label", "battle").first(),
    }
    return render(request, "fleet/battle.html" + "#tracker" * bool(request.htmx), context)


@fleet_view
def ship(request: Request, me: Member, pk: int, hull: int) -> HttpResponse:
    scene = records.scene_of(found := find(me, pk), me)
    if not (shown := scene.get(hull)):
        raise Http404
    context = {"battle": found, "card": Card(found, scene, shown), "after": scene.state.moves}
    return render(request, "fleet/in_battle.html", context)


@fleet_view
def move(request: Request, me: Member, pk: int, key: str, hull: int | None = None) -> HttpResponse:
    scene = records.scene_of(found := find(me, pk), me)
    actor = battles.actor(scene, hull, me)
    url = found.get_absolute_url()
    try:
        wanted = play.find(scene, actor, key)
    except Conflict as why:
        return ErrorRedirect(request, str(why), url)

    def act() -> HttpResponse:
        seen = valid(Seen(request.POST))
        battles.act(battle=found, ship=hull, move=key, answers=form.answers, by=me, **seen)
        return redirect(url)

    form = bound(request, MoveForm, move=wanted, hints=request.GET)
    is_override = any(each.key == key for each in play.gm_moves(scene, actor))
    after = None if is_override else scene.state.moves
    return move_page(request, form, act, actor=actor, back=url, back_to=found, after=after)


@fleet_view
def log(request: Request, me: Member, pk: int) -> HttpResponse:
    page = page_of(request, (found := find(me, pk)).lines.read_by(me))
    return render(request, "combat/log.html", {"page": page, "fight": found, "untimed": True})


@require_POST
@fleet_gm_view
def prepare(request: Request, me: Member) -> HttpResponse:
    return redirect(battles.prepare(by=me, **valid(FightForm(request.POST))))


@fleet_gm_view
def rename(request: Request, me: Member, pk: int) -> HttpResponse:
    form = bound(request, FightForm, initial={"name": (found := find(me, pk)).name})
    act = partial(battles.rename, battle=found, by=me)
    lead = "Players read the name once the battle starts."
    return form_view(request, form, act, f"Rename {found}", "Save", found, lead)


@require_POST
@fleet_gm_view
def undo(request: Request, me: Member, pk: int, undone: int) -> HttpResponse:
    return done(request, battles.undo(battle=(found := find(me, pk)), step=undone, by=me), found)


@require_POST
@fleet_gm_view
def delete(request: Request, me: Member, pk: int) -> HttpResponse:
    return done(request, battles.delete(battle=find(me, pk), by=me), "fleet", me.campaign_id)
