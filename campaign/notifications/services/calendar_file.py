"""One person's sessions and deadlines, in every campaign, as an iCalendar feed."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from django.utils import timezone
from icalendar import Calendar, Event, Timezone, TimezoneStandard

from campaign.crews.models import Member
from campaign.notifications.services.escaping import one_line
from campaign.players.models import Player
from campaign.sessions.models import Answer, Session

SESSION_LENGTH = timedelta(hours=4)
"""Assumed, because a calendar needs an end and nobody plans one."""
HISTORY_SHOWN = timedelta(days=365)


def render_feed(player: Player, site: str) -> bytes:
    """Return the person's iCalendar file. `site` is the address that its links start with."""
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Shore Leave//Sessions//EN")
    calendar.add("x-wr-calname", "Shore Leave")
    calendar.add("x-published-ttl", "PT1H")
    calendar.add_component(_utc_timezone())  # RFC 5545 allows no calendar without a component.
    for event in _events(player, site):
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _utc_timezone() -> Timezone:
    standard = TimezoneStandard()
    standard.add("dtstart", datetime(1970, 1, 1))  # noqa: DTZ001 (RFC 5545 wants a local time.)
    standard.add("tzoffsetfrom", timedelta())
    standard.add("tzoffsetto", timedelta())
    zone = Timezone(tzid="UTC")
    zone.add_component(standard)
    return zone


def _events(player: Player, site: str) -> Iterator[Event]:
    """Yield an event for each of the person's dated sessions and running shore leave deadlines."""
    seats = Member.objects.present().filter(user=player, campaign__archived_at=None)
    sessions = Session.objects.filter(campaign__members__in=seats).select_related("campaign")
    declined = set(
        sessions.filter(
            replies__member__user=player, replies__answer=Answer.NO, replies__outdated=False
        )
    )
    for session in sessions.filter(planned_for__gte=timezone.now() - HISTORY_SHOWN):
        if start := session.planned_for:
            event = _event(session, "session", session.title, start, site)
            event.add("dtend", start.astimezone(UTC) + SESSION_LENGTH)
            event.add("transp", "TRANSPARENT" if session in declined else "OPAQUE")
            yield event
    for session in sessions.under_way():
        if session.deadline:
            event = _event(session, "deadline", "Shore leave ends", session.deadline, site)
            event.add("transp", "TRANSPARENT")
            yield event


def _event(session: Session, kind: str, title: str, start: datetime, site: str) -> Event:
    """Return an event that links to the session. `kind` keeps its two events' ids apart."""
    campaign = session.campaign
    url = site + session.get_absolute_url()
    event = Event()
    # The campaign's birthday tells one site from another, and outlasts a change of address.
    event.add("uid", f"{kind}-{session.pk}-{campaign.created_at:%Y%m%d%H%M%S%f}@shoreleave")
    event.add("dtstamp", timezone.now())
    event.add("dtstart", start.astimezone(UTC))
    event.add("summary", one_line(f"{campaign}: {title}"))
    event.add("url", url)
    event.add("description", url)
    return event
