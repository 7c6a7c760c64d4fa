"""Rolling on one of the campaign's own tables, from wherever its button is."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.combat.views.results import show_card
from campaign.core.pages import previous_page
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.homebrew.services.rolling import roll_table
from campaign.players.request import Request


@require_POST
@member_view
def roll(request: Request, me: Member) -> HttpResponse:
    key = request.POST.get("table", "")
    _, card = roll_table(key=key, by=me, secret="secret" in request.POST)
    return show_card(request, card, previous_page(request))
