"""The races that a campaign has saved."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign.core.pages import success_redirect
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.games.machinations.selectors.races import races_on_offer
from campaign.games.machinations.services import races
from campaign.players.request import Request


@member_view
def saved_races(request: Request, me: Member) -> HttpResponse:
    entries = races_on_offer(me.campaign)
    rows = [(race, entries[f"saved-{race.pk}"]) for race in me.campaign.races.all()]
    return render(request, "games/machinations/races.html", {"rows": rows})


@require_POST
@member_view
def forget_race(request: Request, me: Member, pk: int) -> HttpResponse:
    race = get_object_or_404(me.campaign.races, pk=pk)
    races.forget(race=race, by=me)
    return success_redirect(
        request, f"{race} is no longer offered.", "machinations:races", me.campaign_id
    )
