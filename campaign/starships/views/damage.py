"""Damaging and repairing a ship."""

from functools import partial

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign.characters.forms import PoolForm
from campaign.core.forms import cleaned_or_refuse
from campaign.core.pages import bind_form, form_view, success_redirect
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.market.services.shop import Shop
from campaign.players.request import Request
from campaign.starships.forms.damage import RepairForm
from campaign.starships.services import damage
from campaign.starships.views.access import get_ship
from rules.machinations.equipment.craft_criticals import CRITICALS


@require_POST
@member_view
def change_hit_points(request: Request, me: Member, pk: int) -> HttpResponse:
    """Add to a craft's hit points, or take from them."""
    ship = get_ship(me, pk)
    sent = cleaned_or_refuse(PoolForm(request.POST))
    damage.change_hit_points(ship=ship, change=sent["sign"] * sent["amount"], by=me)
    return redirect(ship)


@member_view
def repair(request: Request, me: Member, pk: int) -> HttpResponse:
    """Ask how many hit points to mend and who pays, and pay the yard."""
    ship = get_ship(me, pk)
    hull = ship.hull
    price = damage.repair_price(Shop(me.campaign), ship)
    initial = {"points": hull.maximum - hull.current, "payer": ship.item.holder, "at_most": price}
    form = bind_form(request, RepairForm, me=me, initial=initial)
    lead = f"The yard charges {me.campaign.money(price)} for each hit point."
    if ship.repair_credit:
        lead += f" The crew’s own work takes {me.campaign.money(ship.repair_credit)} off the bill."
    act = partial(damage.repair, ship=ship, by=me)
    return form_view(request, form, act, f"Repair {ship}", "Pay the yard", ship, lead)


@require_POST
@member_view
def fix_critical(request: Request, me: Member, pk: int, critical: str) -> HttpResponse:
    """Repair one critical hit on a craft."""
    ship = get_ship(me, pk)
    if critical.partition(":")[0] not in CRITICALS:
        raise Http404
    return success_redirect(request, damage.fix_critical(ship=ship, critical=critical, by=me), ship)
