"""The tabs of the Story section. One with nothing to show yet waits under More."""

from functools import cache
from typing import Any, NamedTuple

from django import template
from django.db.models import QuerySet
from django.template import Context

from campaign.core.paths import path_to
from campaign.core.slots import missing_rows
from campaign.crews.models import Member, Role
from campaign.encounters.models import Encounter
from campaign.galaxy.models import World
from campaign.plot.models import Clock
from campaign.sessions.models import Session
from campaign.story.models import Contact, Job

register = template.Library()


class Tab(NamedTuple):
    route: str
    label: str
    icon: str
    needs: QuerySet[Any] | None = None
    """It waits under More until the campaign has one of these rows."""


@register.simple_tag(takes_context=True)
def story_tabs(context: Context) -> dict[str, list[Tab]]:
    """Return the tabs that are `shown`, which include the open one, and the `others`.

    A page that names its family of `slots` has one query ask for their needs and the tabs'.
    """
    me = context["me"]
    tabs = _tabs_for(me.is_gm)
    needs = [tab.needs for tab in tabs if tab.needs is not None]
    missing = missing_rows(context.get("slots") or "", context, needs)
    shown = [
        tab
        for tab in tabs
        if tab.needs not in missing
        or context["request"].path.startswith(path_to(tab.route, me.campaign_id))
    ]
    return {"shown": shown, "others": [tab for tab in tabs if tab not in shown]}


@cache
def _tabs_for(is_gm: bool) -> list[Tab]:
    """Return a GM's tabs or a player's. A player's need rows that are not secret."""
    reader = Member(role=Role.GM if is_gm else Role.PLAYER)
    worlds = World.objects.all() if is_gm else World.objects.filter(is_revealed=True)
    tabs = [
        Tab("journal", "Journal", "notebook-pen"),
        Tab("contacts", "People", "venetian-mask", Contact.objects.seen_by(reader)),
        Tab("jobs", "Jobs", "briefcase", Job.objects.seen_by(reader)),
        Tab("clocks", "Clocks", "chart-pie", Clock.objects.seen_by(reader)),
        Tab("sessions", "Sessions", "calendar-days"),
        Tab("timeline", "Timeline", "milestone", Session.objects.played()),
        Tab("galaxy", "Galaxy", "orbit", worlds),
    ]
    if is_gm:
        between_sessions = Session.objects.paid().filter(campaign__has_downtime=True)
        tabs += [
            Tab("encounters", "Generators", "dices", Encounter.objects.all()),
            Tab("inbox", "Inbox", "inbox", between_sessions),
            Tab("briefing", "Briefing", "clipboard-list", Session.objects.planned()),
        ]
    return tabs
