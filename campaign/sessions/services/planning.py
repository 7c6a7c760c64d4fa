"""Planning a session, opening it, and calling time on its shore leave."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from campaign.characters.models import Character
from campaign.characters.services.health import is_dead
from campaign.characters.services.levels import level_up
from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member, NewsKind, Notice
from campaign.crews.news import log, tell_everyone
from campaign.sessions import tasks
from campaign.sessions.models import Session, State
from campaign.sessions.services import awards, evaporation
from campaign.sessions.services.attendance import attendees, set_attendance, settle_arrivals
from rules.errors import Conflict

MOST_PLANNED = 100
TIME_TO_SEND = timedelta(minutes=10)


def plan(
    *, title: str, attending: Collection[Character], by: Member, planned_for: datetime | None = None
) -> Session:
    """Create a planned session, and tell everyone unless its time has passed."""
    by.require_gm()
    with locked(by.campaign) as campaign:
        if campaign.sessions.planned().count() >= MOST_PLANNED:
            raise Conflict(f"A campaign can have at most {MOST_PLANNED} sessions planned.")
        session = campaign.sessions.create(title=title, planned_for=planned_for)
        set_attendance(session, attending, by)
        log(campaign, f"{session} is planned.", by)
        said = f"{session} is planned for" if planned_for else f"{session} is planned."
        if not (planned_for and planned_for < timezone.now()):
            tell_everyone(said, session.get_absolute_url(), by, planned_for, NewsKind.SESSION)
        return session


def start_unplanned(*, by: Member, closing: int | None = None) -> Session:
    """Create and open a session for the whole crew. Nobody is told, since they are at the table."""
    by.require_gm()
    with locked(by.campaign) as campaign:
        session = campaign.sessions.create(title=next_title(campaign))
        set_attendance(session, campaign.characters.active(), by)
        open_session(session=session, by=by, closing=closing)
        return session


def next_title(campaign: Campaign) -> str:
    """Return the default title for a new session, such as "Session 4"."""
    return f"Session {campaign.sessions.count() + 1}"


def edit(
    *, session: Session, by: Member, attending: Collection[Character] | None = None, **details: Any
) -> None:
    """Change `title`, `planned_for` or attendance.

    Whoever joins an open session is paid its income, and whoever leaves pays it back.
    """
    by.require_gm()
    with locked(by.campaign, session):
        session.require(State.PLANNED, State.OPEN, to="change the plan")
        session.title = details.get("title", session.title)
        was = session.planned_for
        session.planned_for = details.get("planned_for", was)
        session.save()
        if session.state == State.PLANNED and session.planned_for != was:
            _tell_of_move(session, by)
        if attending is not None:
            set_attendance(session, attending, by)


def cancel(*, session: Session, by: Member) -> None:
    """Delete a planned session with whatever was logged in it, and tell everyone."""
    by.require_gm()
    with locked(by.campaign, session) as campaign:
        session.require(State.PLANNED, to="cancel it")
        for award in session.awards.all():
            awards.delete(award, by)
        said = f"{session} is cancelled."
        home = campaign.get_absolute_url()
        log(campaign, said, by)
        _notices_about(session).update(url=home)
        tell_everyone(said, home, by, kind=NewsKind.SESSION)
        session.delete()


def open_session(*, session: Session, by: Member, closing: int | None = None) -> None:
    """Start play, and pay the attendees' income.

    `closing` is the id of a session whose shore leave the GM has agreed to end first.
    """
    by.require_gm()
    with locked(by.campaign, session) as campaign:
        session.require(State.PLANNED, to="open it")
        if last := campaign.sessions.under_way().first():
            if last.pk != closing or last.state not in (State.SHORE_LEAVE, State.CLOSING):
                raise Conflict(
                    f"{last} is still {last.get_state_display().lower()}. It must be settled first."
                )
            evaporation.close(last)
        session.number = campaign.sessions.played().count() + 1
        session.move_to(State.OPEN)
        living = [each for each in campaign.characters.active().with_sheets() if not is_dead(each)]
        session.attendances.exclude(character__in=living).delete()
        settle_arrivals(session, by, joining=attendees(session))
        campaign.next_era()
        # That it is planned is no longer news. A fresh notice stays, as it may still be unsent.
        _notices_about(session).filter(at__lt=timezone.now() - TIME_TO_SEND).delete()
        log(campaign, f"{session} has begun.", by)


def undo_opening(*, session: Session, by: Member) -> None:
    """Undo an opening. What was logged stays for when the session opens again."""
    by.require_gm()
    with locked(by.campaign, session) as campaign:
        session.require(State.OPEN, to="undo opening it")
        settle_arrivals(session, by, leaving=attendees(session))
        session.number = None
        session.move_to(State.PLANNED)
        log(campaign, f"The opening of {session} was undone.", by)
        for character in campaign.characters.active():
            level_up(character)  # XP granted during play was waiting for the session to end.


def request_closing(*, session: Session, by: Member) -> None:
    """Have the worker close shore leave now."""
    by.require_gm()
    with locked(by.campaign, session) as campaign:
        if not campaign.rules.evaporates:
            raise Conflict("In this game a session settles as soon as it has paid out.")
        session.require(State.SHORE_LEAVE, to="close shore leave")
        session.move_to(State.CLOSING)
        log(campaign, "Time was called on shore leave.", by)
        tasks.queue(session)


def _notices_about(session: Session) -> QuerySet[Notice]:
    """Return everyone's notices that lead to the session's page."""
    return Notice.objects.filter(member__campaign=session.campaign, url=session.get_absolute_url())


def _tell_of_move(session: Session, by: Member) -> None:
    """Tell everyone that a session's time has changed, and mark the earlier replies outdated."""
    when = session.planned_for
    if when:
        session.replies.update(outdated=True)
    log(by.campaign, f"{session} has {'a new' if when else 'no'} time.", by)
    said = f"{session} has moved to" if when else f"{session} no longer has a time."
    tell_everyone(said, session.get_absolute_url(), by, when, NewsKind.SESSION)
