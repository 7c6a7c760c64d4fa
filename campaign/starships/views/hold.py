"""The pages that load and unload a ship."""

from functools import partial
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.forms import changed_values, track_changes
from campaign.core.pages import bind_form, form_view, success_redirect
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Member
from campaign.players.request import Request
from campaign.starships.forms import hold as forms
from campaign.starships.models import Cargo, Ship
from campaign.starships.selectors.hold import Hold
from campaign.starships.services import hold
from campaign.starships.views.access import get_ship
from rules.machinations.equipment import capacity
from rules.wording import listed


def _hold_tab(ship: Ship) -> str:
    return f"{ship.get_absolute_url()}#hold"


def _page_of(lot: Cargo) -> str:
    """Return the address of the page that lists a lot."""
    return _hold_tab(lot.ship) if lot.ship else reverse("ships", args=[lot.campaign_id]) + "?all"


@member_view
def load_cargo(request: Request, me: Member, pk: int) -> HttpResponse:
    """Ask for a new lot of cargo."""
    ship = get_ship(me, pk)
    form = bind_form(request, forms.CargoForm, me=me, ship=ship)

    def act(**sent: Any) -> str:
        return f"{hold.load_cargo(ship=ship, by=me, **sent)} is in the hold."

    lead = f"{ship} has {Hold(ship).tons} in use."
    return form_view(request, form, act, "Load cargo", "Load it", _hold_tab(ship), lead)


@member_view
def edit_cargo(request: Request, me: Member, pk: int) -> HttpResponse:
    """Change a lot, or move it to another ship or ashore."""
    lot = get_object_or_404(me.campaign.cargo, pk=pk)
    names = ("name", "kilograms", "consignee", "is_contraband", "ship")
    initial = {name: getattr(lot, name) for name in names}
    initial |= {"owner": lot.keeper, "destination": lot.destination_for(me)}
    form = bind_form(request, forms.EditCargoForm, me=me, ship=lot.ship, initial=initial)
    track_changes(form)

    def act(**sent: Any) -> str:
        return f"Saved {hold.edit_cargo(lot=lot, by=me, **changed_values(form))}."

    return form_view(request, form, act, f"Edit {lot.name}", "Save", _page_of(lot))


@require_POST
@member_view
def hand_over_cargo(
    request: Request, me: Member, pk: int, is_delivery: bool = False
) -> HttpResponse:
    lot = get_object_or_404(me.campaign.cargo, pk=pk)
    said = hold.hand_over(load=lot, is_delivery=is_delivery, by=me)
    return success_redirect(request, said, _page_of(lot))


@member_view
def book_passengers(request: Request, me: Member, pk: int) -> HttpResponse:
    """Ask who is coming aboard."""
    ship = get_ship(me, pk)
    form = bind_form(request, forms.PassengersForm, me=me, ship=ship)

    def act(**sent: Any) -> str:
        return f"{hold.book_passengers(ship=ship, by=me, **sent)} came aboard."

    lead = f"{ship} has {Hold(ship).berths} in use, counting the crew at its stations."
    return form_view(request, form, act, "Take passengers", "Take them", _hold_tab(ship), lead)


@require_POST
@member_view
def land_passengers(request: Request, me: Member, pk: int, party: int) -> HttpResponse:
    ship = get_ship(me, pk)
    said = hold.hand_over(load=get_object_or_404(ship.passengers, pk=party), by=me)
    return success_redirect(request, said, ship)


@member_view
def stow(request: Request, me: Member, pk: int) -> HttpResponse:
    """Ask which gear or craft to stow aboard."""
    ship = get_ship(me, pk)
    form = bind_form(request, forms.StowForm, me=me, ship=ship)

    def act(**sent: Any) -> str:
        hold.stow(ship=ship, by=me, **sent)
        return f"{sent['item']} is aboard."

    lead = f"Gear takes no room. A craft needs the bay, which has {Hold(ship).bay} in use."
    return form_view(request, form, act, "Stow gear or a craft", "Stow it", _hold_tab(ship), lead)


@require_POST
@member_view
def unstow(request: Request, me: Member, pk: int, stowed: int) -> HttpResponse:
    ship = get_ship(me, pk)
    item = get_object_or_404(ship.item.hold, pk=stowed)
    hold.stow(item=item, ship=None, by=me)
    return success_redirect(request, f"{item} is off the ship.", ship)


@member_view
def empty(request: Request, me: Member, pk: int) -> HttpResponse:
    """Ask where everything aboard goes, so that the ship can be sold, pawned or repossessed."""
    ship = get_ship(me, pk)
    ship.item.require_control(me)
    form = bind_form(request, forms.EmptyingForm, me=me, ship=ship)
    lead = (
        f"It has {listed(Hold(ship).contents or ['nothing'])} aboard. Ashore, cargo waits on the "
        "list of ships, gear goes back to its owners, and passengers go their own way."
    )
    act = partial(hold.empty, ship=ship, by=me)
    back = ship.item if "deed" in request.GET else _hold_tab(ship)
    return form_view(request, form, act, f"Empty {ship}", "Move it all", back, lead)


@gm_view
def berths(request: Request, me: Member, pk: int) -> HttpResponse:
    """Let a GM set how many berths a ship has."""
    ship = get_ship(me, pk)
    form = bind_form(request, forms.BerthsForm, initial={"berths": ship.berths})

    def act(berths: int | None) -> str:
        hold.set_berths(ship=ship, berths=berths, by=me)
        return f"{ship} has {Hold(ship).berths} in use."

    lead = (
        "House rule: the book counts no berths, so a craft has one for each of its hull’s usual "
        f"crew and passengers. That is {capacity.berths(ship.sheet)} here."
    )
    return form_view(request, form, act, f"Berths on {ship}", "Save", _hold_tab(ship), lead)
