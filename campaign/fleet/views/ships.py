"""Building a ship, and looking after it between battles."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.combat.board import buttons
from campaign.combat.forms import MoveForm
from campaign.combat.views.moves import move_page
from campaign.combat.views.results import rolled
from campaign.core.forms import refusals
from campaign.core.pages import ErrorRedirect, bound, done, form_view
from campaign.crews.models import Member
from campaign.fleet import records
from campaign.fleet.forms import PostForm, ShipForm
from campaign.fleet.models import Post, Ship
from campaign.fleet.selectors.sheets import Layout
from campaign.fleet.services import ships
from campaign.fleet.views.access import fleet_gm_view, fleet_view
from campaign.players.request import Request
from rules.errors import Conflict
from rules.fleet.ships import Design
from rules.fleet.stock import STOCK
from rules.fleet.vessel import Vessel


def find(me: Member, pk: int) -> Ship:
    return get_object_or_404(me.campaign.starships.seen_by(me), pk=pk)


@fleet_view
def ship(request: Request, me: Member, pk: int) -> HttpResponse:
    vessel = records.vessel_of(row := find(me, pk))
    context = {
        "row": row,
        "layout": Layout(vessel),
        "battle": records.engagements(me.campaign).get(pk),
        "buttons": buttons(ships.moves(vessel, me), row.get_absolute_url()),
        "posts": records.manned_posts().filter(ship=row),
        "can_man": me.campaign.characters.active().controlled_by(me).exists(),
    }
    return render(request, "fleet/ship.html", context)


@fleet_view
def printed(request: Request, me: Member, pk: int) -> HttpResponse:
    context = {"row": (row := find(me, pk)), "layout": Layout(records.vessel_of(row))}
    return render(request, "fleet/print.html", context)


def _starting_point(request: Request, me: Member) -> Vessel:
    """A ready-made ship, one of the campaign's to copy, or a bare hull."""
    like = request.GET.get("like", "")
    tables = {**records.tables_of(me.campaign).changed}
    if stock := STOCK.get(like):
        return Vessel(name=stock.name, design=stock.design, tables=tables)
    for row in me.campaign.starships.seen_by(me):
        if str(row.pk) == like:
            return Vessel(name="", faction=row.faction, design=row.design, tables=tables)
    return Vessel(name="", design=Design(hull=3), tables=tables)


@fleet_view
def builder(request: Request, me: Member, pk: int | None = None) -> HttpResponse:
    row = None if pk is None else find(me, pk)
    like = records.vessel_of(row) if row else _starting_point(request, me)
    form = bound(request, ShipForm, me=me, like=like)
    draft = None
    with refusals(form):
        named = {key: form.values[key] for key in ("name", "faction")}
        draft = Vessel(**named, design=form.design(), tables=like.tables)
        if form.is_valid() and not request.htmx:
            form.require_consent()
            return redirect(ships.save(ship=row, design=draft.design, by=me, **named))
    factions = me.campaign.starships.seen_by(me).values_list("faction", flat=True)
    context = {"form": form, "row": row, "layout": draft and Layout(draft), "stock": STOCK}
    part = ("#column" if request.htmx.target == "column" else "#live") if request.htmx else ""
    return render(request, "fleet/builder.html" + part, context | {"factions": sorted({*factions})})


@fleet_view
def move(request: Request, me: Member, pk: int, key: str) -> HttpResponse:
    url = (row := find(me, pk)).get_absolute_url()
    try:
        found = ships.find(ships.moves(records.vessel_of(row), me), key)
    except Conflict as why:
        return ErrorRedirect(request, str(why), url)

    def act() -> HttpResponse:
        return rolled(request, ships.act(ship=row, move=key, answers=form.answers, by=me), url)

    form = bound(request, MoveForm, move=found, hints=request.GET)
    return move_page(request, form, act, back=url, back_to=row)


@fleet_view
def take_post(request: Request, me: Member, pk: int) -> HttpResponse:
    form = bound(request, PostForm, me=me, sheet=records.vessel_of(row := find(me, pk)).sheet)
    act = partial(ships.take_post, ship=row, by=me)
    lead = "Whoever has a station on a ship can give its orders in battle."
    return form_view(request, form, act, f"A station on {row}", "Take the station", row, lead)


@require_POST
@fleet_view
def leave_post(request: Request, me: Member, pk: int, post: int) -> HttpResponse:
    found = get_object_or_404(Post, ship=(row := find(me, pk)), pk=post)
    return done(request, ships.leave_post(post=found, by=me), row)


@require_POST
@fleet_gm_view
def delete(request: Request, me: Member, pk: int) -> HttpResponse:
    return done(request, ships.delete(ship=find(me, pk), by=me), "fleet", me.campaign_id)
