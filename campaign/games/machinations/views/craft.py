"""The page of a ship or a vehicle, with its damage, stations and hold."""

from functools import partial

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.characters.forms import PoolForm
from campaign.characters.models import Status
from campaign.core.forms import cleaned_or_refuse
from campaign.core.pages import bind_form, form_view, success_redirect
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.games.machinations.forms.craft import CargoForm, RepairForm, StationForm
from campaign.games.machinations.models import Station
from campaign.games.machinations.selectors.craft import (
    CRAFT_KINDS,
    craft_sheet_of,
    hull_of,
    repair_price,
)
from campaign.games.machinations.selectors.sheets import sheet_of
from campaign.games.machinations.services import craft
from campaign.market.models import Item
from campaign.market.services.shop import Shop
from campaign.players.request import Request
from rules.machinations.content.stats import Stat
from rules.machinations.equipment.craft import CraftSheet

STATION_SKILLS = {"engineer": ["tinker"], "sensors": ["search"], "medic": ["medicine", "first-aid"]}


def _get_craft(me: Member, pk: int) -> Item:
    items = me.campaign.items.select_related("holder", "loan__campaign")
    return get_object_or_404(items, pk=pk, goods__kind__in=CRAFT_KINDS)


def craft_url(item: Item) -> str:
    return reverse("machinations:craft", args=[item.campaign_id, item.pk])


@member_view
def show(request: Request, me: Member, pk: int, template: str) -> HttpResponse:
    """Show a craft, on its own page or for printing."""
    item = _get_craft(me, pk)
    sheet = craft_sheet_of(item)
    stations = item.stations.filter(Q(character=None) | Q(character__status=Status.ACTIVE))
    context = {
        "item": item,
        "sheet": sheet,
        "hull": hull_of(item),
        "stations": [(each, _contribution(each, sheet)) for each in stations],
        "hold": item.hold.select_related("holder"),
        "is_mine": item.is_controlled_by(me),
        "station_form": StationForm(me),
        "cargo_form": CargoForm(me, item),
    }
    return render(request, template, context)


def _contribution(station: Station, craft: CraftSheet) -> str:
    """Return what a station's holder brings to it, such as `+4 to hit`."""
    attack = craft.attack.value
    if station.retainer:
        entry = station.retainer.entry
        return f"{entry.attack + attack:+} to hit" if station.role == "gunner" else entry.summary
    assert station.character
    sheet = sheet_of(station.character)
    if station.role == "gunner":
        return f"{sheet.stats[Stat.RANGED_ATTACK].value + attack:+} to hit"
    keys = (
        craft.piloting_skills if station.role == "pilot" else STATION_SKILLS.get(station.role, [])
    )
    aid = craft.goods.picks("improved-sensors") if station.role == "sensors" else 0
    known = (sheet.skills[key] for key in keys if key in sheet.skills)
    return ", ".join(f"{ranks.name} {ranks.total.value + aid}" for ranks in known)


@require_POST
@member_view
def damage(request: Request, me: Member, pk: int) -> HttpResponse:
    """Add to a craft's hit points, or take from them."""
    item = _get_craft(me, pk)
    sent = cleaned_or_refuse(PoolForm(request.POST))
    craft.change_hit_points(item=item, change=sent["sign"] * sent["amount"], by=me)
    return redirect(craft_url(item))


@member_view
def repair(request: Request, me: Member, pk: int) -> HttpResponse:
    """Ask how many hit points to mend and who pays, and pay the yard."""
    item = _get_craft(me, pk)
    hull = hull_of(item)
    price = repair_price(Shop(me.campaign), item)
    initial = {"points": hull.maximum - hull.current, "payer": item.holder, "at_most": price}
    form = bind_form(request, RepairForm, me=me, initial=initial)
    lead = f"The yard charges {me.campaign.money(price)} for each hit point."
    act = partial(craft.repair, item=item, by=me)
    return form_view(request, form, act, f"Repair {item}", "Pay the yard", craft_url(item), lead)


@require_POST
@member_view
def assign(request: Request, me: Member, pk: int) -> HttpResponse:
    """Give someone a station."""
    item = _get_craft(me, pk)
    sent = cleaned_or_refuse(StationForm(me, data=request.POST))
    craft.assign_station(item=item, by=me, **sent)
    return success_redirect(
        request, f"{sent['who']} takes the {sent['role']} station.", craft_url(item)
    )


@require_POST
@member_view
def relieve(request: Request, me: Member, pk: int, station: int) -> HttpResponse:
    """Empty a station."""
    item = _get_craft(me, pk)
    craft.clear_station(station=get_object_or_404(item.stations, pk=station), by=me)
    return redirect(craft_url(item))


@require_POST
@member_view
def load(request: Request, me: Member, pk: int, cargo: int | None = None) -> HttpResponse:
    """Stow an item in the hold or, given the id of some `cargo`, unload that."""
    item = _get_craft(me, pk)
    if cargo is None:
        moved = cleaned_or_refuse(CargoForm(me, item, data=request.POST))["cargo"]
        craft.move_cargo(cargo=moved, aboard=item, by=me)
        return success_redirect(request, f"{moved} is in the hold.", craft_url(item))
    moved = get_object_or_404(item.hold, pk=cargo)
    craft.move_cargo(cargo=moved, aboard=None, by=me)
    return success_redirect(request, f"{moved} is out of the hold.", craft_url(item))


@require_POST
@member_view
def fix_critical(request: Request, me: Member, pk: int, scar: str) -> HttpResponse:
    """Repair one critical hit on a craft."""
    item = _get_craft(me, pk)
    return success_redirect(
        request, craft.fix_critical(item=item, critical=scar, by=me), craft_url(item)
    )
