"""Taking and leaving a ship's stations."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaign.core.forms import cleaned_or_refuse
from campaign.core.pages import success_redirect
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.players.request import Request
from campaign.starships.forms.stations import StationForm
from campaign.starships.services import stations
from campaign.starships.views.access import get_ship


@require_POST
@member_view
def assign(request: Request, me: Member, pk: int) -> HttpResponse:
    """Give someone a station."""
    ship = get_ship(me, pk)
    station = stations.assign(
        ship=ship, by=me, **cleaned_or_refuse(StationForm(me, data=request.POST))
    )
    return success_redirect(request, f"{station} takes the {station.role} station.", ship)


@require_POST
@member_view
def leave(request: Request, me: Member, pk: int, seat: int) -> HttpResponse:
    """Empty a station."""
    ship = get_ship(me, pk)
    stations.leave(station=get_object_or_404(ship.stations, pk=seat), by=me)
    return redirect(ship)
