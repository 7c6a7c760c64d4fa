"""The GM screen: the plan, the crew, the fight, the dice and the haul, on one page."""

from typing import Any
from urllib.parse import urlsplit

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaign.characters.models import SHEET_RELATIONS, Character
from campaign.combat.models import Fight, Phase, Step
from campaign.combat.selectors.rows import Row
from campaign.combat.views.fights import tracker_context
from campaign.combat.views.table import dice_form, roll_dice
from campaign.combat.views.tracker import is_up_to_date
from campaign.core.prepared import prefetch, prepared
from campaign.crews.access import gm_view
from campaign.crews.models import Campaign, Member
from campaign.galaxy.selectors.journeys import location
from campaign.journal.models import Note
from campaign.players.request import Request
from campaign.screen.forms import SceneForm
from campaign.screen.models import Showing
from campaign.screen.selectors import plan
from campaign.sessions.models import Attendance, Session, State
from campaign.sessions.views.session import get_session

LATEST_SHOWINGS = 5


@gm_view
def screen(request: Request, me: Member, pk: int | None = None) -> HttpResponse:
    """Show the screen, bring it up to date, or roll the dice that were posted to it.

    It is for the session in play or else the next one, unless the address names another.
    """
    if is_up_to_date(request, me):
        return HttpResponse(status=204)
    dice = dice_form(request, me)
    if rolled := roll_dice(request, me, dice):
        return rolled
    campaign = me.campaign
    coming = plan.coming(campaign)
    session = coming.in_play or coming.upcoming if pk is None else get_session(me, pk)
    fights = _unfinished_fights(campaign, campaign.era)
    fight = _fight_to_show(fights)
    context = tracker_context(request, me, fight)
    context |= _session_context(session, me) if session else {}
    crew = _crew(campaign, session)
    attending = [each for each in crew if each.attends]
    prefetch(attending or crew, *SHEET_RELATIONS)
    if fight and fight.phase == Phase.RUNNING and attending:
        context |= _line_up_context(context["board"].rows, attending)
    already_here = [request.path, reverse("table", args=[campaign.pk])]
    already_here += [fight.get_absolute_url()] if fight else []
    already_here += [each.note.get_absolute_url() for each in context.get("plan", [])]
    showings = _showings(campaign, session)
    context |= {
        "tonight": session,
        "showings": showings,
        "shown": {each.thing for each in showings},
        "under_way": coming.under_way,
        "crew": attending or crew,
        "prepared": [each for each in fights if each.phase == Phase.PREPARED],
        "battles": _unfinished_battles(campaign) if campaign.has_fleet else [],
        "here": location(campaign),
        "already_here": already_here,
    }
    if request.htmx:
        return render(request, "screen/screen.html#changing", context)
    wanted = request.GET.get("open", "")
    is_own_page = wanted.startswith(campaign.get_absolute_url()) and ".." not in wanted
    is_new = urlsplit(wanted).path not in already_here if is_own_page else False
    context |= {"dice_form": dice, "scene_form": SceneForm(), "open": wanted if is_new else ""}
    return render(request, "screen/screen.html", context)


@prepared
def _crew(campaign: Campaign, session: Session | None) -> QuerySet[Any]:
    """Return the active characters, each with whether it `attends` the session."""
    places = Attendance.objects.filter(character=OuterRef("pk"), session=session)
    return campaign.characters.active().defer("rolls").annotate(attends=Exists(places))


@prepared
def _unfinished_fights(campaign: Campaign, era: int) -> QuerySet[Any]:
    """Return the fights that are not over, and those of this era that have still to be awarded.

    Each has the id of its `last_step` in this era.
    """
    steps = Step.objects.filter(fight=OuterRef("pk"), era=era).order_by("-id").values("id")
    fights = campaign.fights.annotate(last_step=Subquery(steps[:1]))
    return fights.filter(~Q(phase=Phase.OVER) | Q(is_awarded=False, last_step__isnull=False))


def _fight_to_show(unfinished: list[Any]) -> Fight | None:
    """Return the running fight, or else the one that ended last."""
    running = [each for each in unfinished if each.phase == Phase.RUNNING]
    over = [each for each in unfinished if each.phase == Phase.OVER]
    return running[0] if running else max(over, key=lambda each: each.last_step, default=None)


@prepared
def _unfinished_battles(campaign: Campaign) -> QuerySet[Any]:
    return campaign.battles.exclude(phase=Phase.OVER).defer("state")


def _line_up_context(rows: list[Row], attending: list[Character]) -> dict[str, Any]:
    """Compare a fight's characters, who may have been put in long ago, with those at the table."""
    fighting = {row.character: row for row in rows if row.character}
    here = {each.pk for each in attending}
    return {
        "left_out": [each for each in attending if each.pk not in fighting],
        "absent": [row for pk, row in fighting.items() if pk not in here and not row.fate],
    }


def _showings(campaign: Campaign, session: Session | None) -> list[Showing]:
    """Return what was shown in a session or, before it opens, lately and outside any."""
    if session and session.number:
        return _shown_in(session)
    return _shown_between_sessions(campaign)


@prepared
def _shown_in(session: Session) -> QuerySet[Showing]:
    return session.showings.public()


@prepared
def _shown_between_sessions(campaign: Campaign) -> QuerySet[Showing]:
    return campaign.showings.public().filter(session=None).reverse()[:LATEST_SHOWINGS]


def _session_context(session: Session, me: Member) -> dict[str, Any]:
    """Return a session's plan and its haul."""
    parts = plan.plan_of(session, me)
    linked = [cue.thing for part in parts for cue in part.cues if isinstance(cue.thing, Note)]
    prefetch_related_objects(linked, "job__layers")
    awards = list(session.awards.all()) if session.number else []
    return {
        "plan": parts,
        "left_over": plan.left_over(session)
        if session.state in (State.PLANNED, State.OPEN)
        else [],
        "awards": awards,
        "loot": sum(award.loot for award in awards),
    }
