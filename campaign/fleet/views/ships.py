"""Building a ship, and looking after it between battles."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.characters.models import Character
from campaign.combat.forms import MoveForm
from campaign.combat.selectors.buttons import buttons_for
from campaign.combat.views.results import rolled
from campaign.combat.views.tracker import move_page
from campaign.core.forms import showing_refusals
from campaign.core.pages import ErrorRedirect, bind_form, form_view, success_redirect
from campaign.crews.models import Member
from campaign.fleet.forms import ShipForm, StationForm
from campaign.fleet.selectors import scenes
from campaign.fleet.selectors.sheets import SheetLayout
from campaign.fleet.services import ships
from campaign.fleet.views.access import fleet_gm_view, fleet_view
from campaign.players.request import Request
from campaign.starships.models import FateShip
from campaign.starships.services import stations
from rules.errors import Conflict
from rules.fleet.ready_made_ships import STOCK
from rules.fleet.ship_design import Design
from rules.fleet.ship_state import Vessel


def _get_ship(me: Member, pk: int) -> FateShip:
    return get_object_or_404(me.campaign.starships.seen_by(me), pk=pk)


@fleet_view
def ship(request: Request, me: Member, pk: int) -> HttpResponse:
    """Show a ship's sheet, its stations, and what can be done for it in port."""
    row = _get_ship(me, pk)
    vessel = scenes.vessel_of(row)
    context = {
        "row": row,
        "layout": SheetLayout(vessel),
        "battle": scenes.battles_by_ship(me.campaign).get(pk),
        "buttons": buttons_for(ships.moves_in_port(vessel, me), row.get_absolute_url()),
        "stations": row.stations.manned().select_related(
            "character__revision", "character__campaign"
        ),
        "can_man": me.campaign.characters.active().controlled_by(me).exists(),
    }
    return render(request, "fleet/ship.html", context)


@fleet_view
def printed(request: Request, me: Member, pk: int) -> HttpResponse:
    """Show the ship's sheet for printing."""
    row = _get_ship(me, pk)
    context = {"row": row, "layout": SheetLayout(scenes.vessel_of(row))}
    return render(request, "fleet/print.html", context)


def _starting_point(request: Request, me: Member) -> Vessel:
    """Return what a new ship starts as: the stock or own ship in `?like=`, or a bare hull."""
    like = request.GET.get("like", "")
    tables = {**scenes.tables_of(me.campaign).changed}
    if stock := STOCK.get(like):
        return Vessel(name=stock.name, design=stock.design, tables=tables)
    for row in me.campaign.starships.seen_by(me):
        if str(row.pk) == like:
            return Vessel(name="", faction=row.faction, design=row.design, tables=tables)
    return Vessel(name="", design=Design(hull=3), tables=tables)


@fleet_view
def builder(request: Request, me: Member, pk: int | None = None) -> HttpResponse:
    """Build a new ship or refit one. htmx gets the skill column or the sheet so far."""
    row = None if pk is None else _get_ship(me, pk)
    like = scenes.vessel_of(row) if row else _starting_point(request, me)
    form = bind_form(request, ShipForm, me=me, like=like)
    draft = None
    with showing_refusals(form):
        named = {key: form.values[key] for key in ("name", "faction")}
        draft = Vessel(**named, design=form.design(), tables=like.tables)
        if form.is_valid() and not request.htmx:
            form.require_consent()
            return redirect(ships.save(ship=row, design=draft.design, by=me, **named))
    factions = me.campaign.starships.seen_by(me).values_list("faction", flat=True)
    context = {
        "form": form,
        "row": row,
        "layout": SheetLayout(draft) if draft else None,
        "stock": STOCK,
        "factions": sorted(set(factions)),
    }
    template = "fleet/builder.html"
    if request.htmx:
        template += "#column" if request.htmx.target == "column" else "#live"
    return render(request, template, context)


@fleet_view
def move(request: Request, me: Member, pk: int, key: str) -> HttpResponse:
    """Ask the questions of a repair, a payment or another move in port, and make it."""
    row = _get_ship(me, pk)
    url = row.get_absolute_url()
    try:
        found = ships.find_move(ships.moves_in_port(scenes.vessel_of(row), me), key)
    except Conflict as why:
        return ErrorRedirect(request, str(why), url)

    def act() -> HttpResponse:
        line = ships.make_move(ship=row, move=key, answers=form.answers, by=me)
        return rolled(request, line.text, url)

    form = bind_form(request, MoveForm, move=found, hints=request.GET)
    return move_page(request, form, act, back=url, back_to=row)


@fleet_view
def take_station(request: Request, me: Member, pk: int) -> HttpResponse:
    """Put a character in charge of one of a ship's systems."""
    row = _get_ship(me, pk)
    sheet = scenes.vessel_of(row).sheet

    def act(character: Character, skill: str, rank: int) -> str:
        ships.take_station(ship=row, character=character, skill=skill, rank=rank, by=me)
        return f"{character} takes {row}’s {sheet.stations[skill]} station."

    form = bind_form(request, StationForm, me=me, sheet=sheet)
    lead = "Whoever has a station on a ship can give its orders in battle."
    return form_view(request, form, act, f"A station on {row}", "Take the station", row, lead)


@require_POST
@fleet_view
def leave_station(request: Request, me: Member, pk: int, station: int) -> HttpResponse:
    row = _get_ship(me, pk)
    found = get_object_or_404(row.stations, pk=station)
    stations.leave(station=found, by=me)
    return success_redirect(request, f"{found.character} stands down.", row)


@require_POST
@fleet_gm_view
def delete(request: Request, me: Member, pk: int) -> HttpResponse:
    row = _get_ship(me, pk)
    ships.delete(ship=row, by=me)
    return success_redirect(request, f"{row} is deleted.", "fleet", me.campaign_id)
