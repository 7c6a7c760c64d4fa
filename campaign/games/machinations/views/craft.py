from functools import partial
from typing import Any

from django import forms
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.characters.forms import PoolForm, character_field
from campaign.characters.models import Character, Status
from campaign.core.forms import valid
from campaign.core.pages import bound, done, form_view
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.games.machinations.models import Retainer, Station
from campaign.games.machinations.services import ships
from campaign.games.machinations.services.sheet_actions import sheet_of
from campaign.market.forms.fields import PriceShownField
from campaign.market.forms.spending import SpendingForm
from campaign.market.models import Item
from campaign.market.services.shop import Shop
from campaign.players.request import Request
from rules.machinations.content.stats import Stat
from rules.machinations.equipment.craft import CraftSheet

SKILLS = {"engineer": ["tinker"], "sensors": ["search"], "medic": ["medicine", "first-aid"]}


class StationForm(forms.Form):
    role = forms.ChoiceField(label="Station", choices=Station.Role, initial=Station.Role.PILOT)

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        everyone: list[Character | Retainer] = [*me.campaign.characters.active()]
        everyone += me.campaign.retainers.all()
        hands = {f"{type(each).__name__}-{each.pk}": each for each in everyone}
        choices = [(key, each.name) for key, each in hands.items()]
        self.fields["who"] = forms.TypedChoiceField(choices=choices, coerce=hands.get)


class CargoForm(forms.Form):
    def __init__(self, me: Member, craft: Item, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        items = me.campaign.items.filter(aboard=None, fitted=False, pawned_for=0).exclude(
            pk=craft.pk
        )
        mine = items if me.is_gm else items.filter(Q(holder=None) | Q(holder__player=me))
        self.fields["cargo"] = cargo = forms.ModelChoiceField(
            mine.select_related("holder"), label="Stow", empty_label="Choose something"
        )
        cargo.label_from_instance = lambda obj: f"{obj} ({obj.holder or 'the locker'})"  # type: ignore[method-assign]


class RepairForm(SpendingForm):
    at_most = PriceShownField()
    points = forms.IntegerField(label="Hit points", min_value=1, max_value=9999)

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["payer"] = character_field(me, "Who pays", "The crew purse", mine=True)


def find(me: Member, pk: int) -> Item:
    items = me.campaign.items.select_related("holder", "loan__campaign")
    return get_object_or_404(items, pk=pk, goods__kind__in=ships.KINDS)


def url_of(item: Item) -> str:
    return reverse("machinations:craft", args=[item.campaign_id, item.pk])


@member_view
def craft(request: Request, me: Member, pk: int, template: str) -> HttpResponse:
    item = find(me, pk)
    sheet = ships.sheet_of(item)
    stations = item.stations.filter(Q(character=None) | Q(character__status=Status.ACTIVE))
    context = {
        "item": item,
        "sheet": sheet,
        "hull": ships.hull_of(item),
        "stations": [(each, _knack(each, sheet)) for each in stations],
        "hold": item.hold.select_related("holder"),
        "is_mine": item.is_controlled_by(me),
        "station_form": StationForm(me),
        "cargo_form": CargoForm(me, item),
    }
    return render(request, template, context)


def _knack(station: Station, craft: CraftSheet) -> str:
    """What its holder brings to a station."""
    attack = craft.attack.value
    if station.retainer:
        entry = station.retainer.entry
        return f"{entry.attack + attack:+} to hit" if station.role == "gunner" else entry.summary
    assert station.character
    sheet = sheet_of(station.character)
    if station.role == "gunner":
        return f"{sheet.stats[Stat.RANGED_ATTACK].value + attack:+} to hit"
    keys = craft.piloting_skills if station.role == "pilot" else SKILLS.get(station.role, [])
    aid = craft.goods.picks("improved-sensors") * (station.role == "sensors")
    known = (sheet.skills[key] for key in keys if key in sheet.skills)
    return ", ".join(f"{ranks.name} {ranks.total.value + aid}" for ranks in known)


@require_POST
@member_view
def damage(request: Request, me: Member, pk: int) -> HttpResponse:
    item = find(me, pk)
    sent = valid(PoolForm(request.POST))
    ships.change_hit_points(item=item, change=sent["sign"] * sent["amount"], by=me)
    return redirect(url_of(item))


@member_view
def repair(request: Request, me: Member, pk: int) -> HttpResponse:
    item = find(me, pk)
    hull = ships.hull_of(item)
    price = ships.repair_price(Shop(me.campaign), item)
    initial = {"points": hull.maximum - hull.current, "payer": item.holder, "at_most": price}
    form = bound(request, RepairForm, me=me, initial=initial)
    lead = f"The yard charges {me.campaign.money(price)} for each hit point."
    act = partial(ships.repair, item=item, by=me)
    return form_view(request, form, act, f"Repair {item}", "Pay the yard", url_of(item), lead)


@require_POST
@member_view
def assign(request: Request, me: Member, pk: int) -> HttpResponse:
    item = find(me, pk)
    said = ships.assign(item=item, by=me, **valid(StationForm(me, data=request.POST)))
    return done(request, said, url_of(item))


@require_POST
@member_view
def relieve(request: Request, me: Member, pk: int, station: int) -> HttpResponse:
    item = find(me, pk)
    ships.relieve(station=get_object_or_404(item.stations, pk=station), by=me)
    return redirect(url_of(item))


@require_POST
@member_view
def load(request: Request, me: Member, pk: int, cargo: int | None = None) -> HttpResponse:
    """With `cargo`, that is unloaded."""
    item = find(me, pk)
    if cargo is None:
        said = ships.load(aboard=item, by=me, **valid(CargoForm(me, item, data=request.POST)))
    else:
        said = ships.load(cargo=get_object_or_404(item.hold, pk=cargo), aboard=None, by=me)
    return done(request, said, url_of(item))


@require_POST
@member_view
def put_right(request: Request, me: Member, pk: int, scar: str) -> HttpResponse:
    item = find(me, pk)
    return done(request, ships.put_right(item=item, scar=scar, by=me), url_of(item))
