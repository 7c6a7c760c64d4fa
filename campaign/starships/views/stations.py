"""Taking and leaving a ship's stations."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.core.forms import cleaned_or_refuse
from campaign.core.pages import bind_with_defaults, success_redirect
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.players.request import Request
from campaign.starships.deck_plan import rooms_of, seated
from campaign.starships.forms.stations import PostForm, StationForm
from campaign.starships.selectors.stations import candidates_for
from campaign.starships.services import stations
from campaign.starships.views.access import get_ship
from rules.errors import Conflict


@member_view
def assign(request: Request, me: Member, pk: int) -> HttpResponse:
    """Ask who takes the station that the query string names, and give it to them."""
    ship = get_ship(me, pk)
    if request.method == "POST":
        sent = cleaned_or_refuse(StationForm(me, data=request.POST))
        station = stations.assign(ship=ship, by=me, **sent)
        return success_redirect(request, f"{station} takes the {station.role} station.", ship)
    ship.require_in_service()
    post = cleaned_or_refuse(bind_with_defaults(request, PostForm))
    [room] = seated(rooms_of(ship.sheet), [(post["role"], post["turret"])])
    context = {"ship": ship, "room": room, "hands": candidates_for(ship, room.role, me)}
    return render(request, "starships/deck/station.html", context)


@require_POST
@member_view
def leave(request: Request, me: Member, pk: int, post: int) -> HttpResponse:
    """Empty a station."""
    ship = get_ship(me, pk)
    if not (station := ship.stations.filter(pk=post).first()):
        raise Conflict("They have already left that station.")
    said = f"{station} leaves the {station.role} station."
    stations.leave(station=station, by=me)
    return success_redirect(request, said, ship)
