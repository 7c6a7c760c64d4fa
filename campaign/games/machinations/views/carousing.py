"""The morning after: carousing results, and the story hooks that they leave."""

from django.http import HttpResponse
from django.shortcuts import render

from campaign.core.pages import paginate
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.games.machinations.models import Verdict
from campaign.games.machinations.selectors.carousing import stolen_item
from campaign.players.request import Request

MOST_WAITING_SHOWN = 20


@member_view
def carousing_results(request: Request, me: Member) -> HttpResponse:
    """Show the results that wait for the GM, the open story hooks, and the latest."""
    closed = me.campaign.carousing_results.exclude(session__closed_at=None)
    waiting = closed.filter(verdict=Verdict.WAITING)
    latest = waiting.select_related("character__campaign").prefetch_related("character__items")
    shown = [*latest.reverse()[:MOST_WAITING_SHOWN]][::-1]
    hooks = me.campaign.story_hooks.select_related("result__character").reverse()
    context = {
        "waiting": [(each, stolen_item(each) if each.outcome.loses else None) for each in shown],
        "earlier": waiting.count() - len(shown),
        "lately": closed.filter(verdict=Verdict.ACCEPTED)
        .select_related("character")
        .reverse()[:12],
        "page": paginate(request, hooks, 20),
    }
    return render(request, "games/machinations/carousing.html", context)
