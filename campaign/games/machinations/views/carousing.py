"""The morning after: carousing results, and the story hooks that they leave."""

from django.http import HttpResponse
from django.shortcuts import render

from campaign.core.pages import paginate
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.games.machinations.models import Verdict
from campaign.games.machinations.selectors.carousing import stolen_item
from campaign.players.request import Request
from campaign.sessions.models import Moment, MomentKind
from campaign.sessions.selectors.panels import in_panels

MOST_WAITING_SHOWN = 20
MOST_IN_PANELS = 12


@member_view
def carousing_results(request: Request, me: Member) -> HttpResponse:
    """Show the latest nights out, the results that wait for the GM, and the open story hooks."""
    closed = me.campaign.carousing_results.exclude(session__closed_at=None)
    waiting = closed.filter(verdict=Verdict.WAITING)
    latest = waiting.select_related("character__campaign", "character__revision")
    latest = latest.prefetch_related("character__items")
    shown = [*latest.reverse()[:MOST_WAITING_SHOWN]][::-1]
    told = closed.exclude(verdict=Verdict.STRUCK).select_related(
        "session", "character__revision", "character__campaign"
    )
    hooks = me.campaign.story_hooks.select_related(
        "result__character__revision", "result__character__campaign", "enemy__note"
    ).reverse()
    context = {
        "enemies": me.campaign.contacts.seen_by(me).values_list("pk", flat=True),
        "waiting": [(each, stolen_item(each) if each.outcome.loses else None) for each in shown],
        "earlier": waiting.count() - len(shown),
        "panels": in_panels(
            Moment(
                kind=MomentKind.MORNING_AFTER,
                session=each.session,
                character=each.character,
                story=each.outcome.story,
            )
            for each in [*told.reverse()[:MOST_IN_PANELS]][::-1]
        ),
        "page": paginate(request, hooks, 20),
    }
    return render(request, "games/machinations/carousing.html", context)
