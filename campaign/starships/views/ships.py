"""The list of ships, and one ship's page."""

from django.http import HttpResponse
from django.shortcuts import render

from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.players.request import Request
from campaign.starships.forms.stations import StationForm
from campaign.starships.models import Ship
from campaign.starships.selectors.stations import crew_of
from campaign.starships.views.access import get_ship
from rules.parsing import Json


@member_view
def ships(request: Request, me: Member) -> HttpResponse:
    """List the campaign's ships."""
    context = {"ships": me.campaign.ships.select_related("item__holder")}
    return render(request, "starships/ships.html", context)


@member_view
def ship(request: Request, me: Member, pk: int) -> HttpResponse:
    """Show a ship, one tab at a time on a phone."""
    context = _context_of(get_ship(me, pk), me)
    context |= {"tabs": {}, "can_act": True, "station_form": StationForm(me)}
    return render(request, "starships/ship.html", context)


@member_view
def printed(request: Request, me: Member, pk: int) -> HttpResponse:
    """Show a ship for printing."""
    return render(request, "starships/print.html", _context_of(get_ship(me, pk), me))


def _context_of(ship: Ship, me: Member) -> Json:
    """Return what a ship's page shows both on screen and on paper."""
    return {
        "ship": ship,
        "item": ship.item,
        "sheet": ship.sheet,
        "hull": ship.hull,
        "crew": crew_of(ship),
        "is_mine": ship.item.is_controlled_by(me),
    }
