"""A session up to its end: planning, attendance, opening, and the log of play."""

from collections.abc import Collection, Sequence
from datetime import datetime
from random import Random
from typing import Any

from django.utils.crypto import salted_hmac
from django.utils.text import Truncator

from campaign import games
from campaign.characters.models import Character, Status
from campaign.characters.services import level_up
from campaign.crews.lock import locked
from campaign.crews.models import Member, Notice
from campaign.crews.news import log, tell_everyone
from campaign.market import grants, inventory
from campaign.market.models import LOCKER, Item
from campaign.sessions import leave, payout, tasks
from campaign.sessions.models import Award, Session, State
from rules.dice import roller
from rules.errors import Conflict, Fault, Invalid, refuse
from rules.parsing import Json

MOST_AWARDS = 500
MOST_PLANNED = 100


def plan(
    *, title: str, attending: Collection[Character], by: Member, planned_for: datetime | None = None
) -> Session:
    by.require_gm()
    with locked(by.campaign) as campaign:
        if campaign.sessions.planned().count() >= MOST_PLANNED:
            raise Conflict(f"A campaign can have at most {MOST_PLANNED} sessions planned.")
        session = campaign.sessions.create(title=title, planned_for=planned_for)
        set_attendance(session, attending, by)
        log(campaign, f"{session} is planned.", by)
        said = f"{session} is planned for" if planned_for else f"{session} is planned."
        tell_everyone(said, session.get_absolute_url(), by, planned_for)
        return session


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
    by.require_gm()
    with locked(by.campaign, session) as campaign:
        session.require(State.PLANNED, to="cancel it")
        for award in session.awards.all():
            delete_award(award, by)
        said, home = f"{session} is cancelled.", campaign.get_absolute_url()
        log(campaign, said, by)
        earlier = Notice.objects.filter(member__campaign=campaign, url=session.get_absolute_url())
        earlier.update(url=home)
        tell_everyone(said, home, by)
        session.delete()


def open_session(*, session: Session, by: Member, closing: int | None = None) -> None:
    """Start play. `closing` is the session whose shore leave the GM has agreed to end first."""
    by.require_gm()
    with locked(by.campaign, session) as campaign:
        session.require(State.PLANNED, to="open it")
        if last := campaign.sessions.under_way().first():
            if last.pk != closing or last.state not in (State.SHORE_LEAVE, State.CLOSING):
                raise Conflict(
                    f"{last} is still {last.get_state_display().lower()}. It must be settled first."
                )
            leave.close(last)
        session.number = campaign.sessions.played().count() + 1
        session.move_to(State.OPEN)
        session.attendances.exclude(character__status=Status.ACTIVE).delete()
        _come_and_go(session, by, joining=attendees(session))
        campaign.next_era()
        log(campaign, f"{session} has begun.", by)


def take_back(*, session: Session, by: Member) -> None:
    """Undo an opening. What was logged stays for when the session opens again."""
    by.require_gm()
    with locked(by.campaign, session) as campaign:
        session.require(State.OPEN, to="take back the opening")
        _come_and_go(session, by, leaving=attendees(session))
        session.number = None
        session.move_to(State.PLANNED)
        log(campaign, f"The opening of {session} was taken back.", by)
        for character in campaign.characters.active():
            level_up(character)  # XP granted during play was waiting for the session to end.


def log_award(*, session: Session, award: Json, by: Member) -> Award:
    by.require_gm()
    with locked(by.campaign, session):
        _require_play(session)
        [logged] = unsaved_awards(session, [award])
        logged.save()
        payout.keep_up(session, by)
        return logged


def log_find(*, session: Session, by: Member, **item: Any) -> Award:
    """A found item is handed over at once, so that it can be used in the same session."""
    by.require_gm()
    with locked(by.campaign, session):
        _require_play(session)
        return record_find(session, by, item)


def strike(*, award: Award, by: Member) -> str:
    by.require_gm()
    with locked(by.campaign, award):
        award.session.require(State.OPEN, to="strike that without a correction")
        said = delete_award(award, by)
        payout.keep_up(award.session, by)
        return said


def call_time(*, session: Session, by: Member) -> None:
    """Have the worker close shore leave now."""
    by.require_gm()
    with locked(by.campaign, session) as campaign:
        if not campaign.rules.evaporates:
            raise Conflict("In this game a session settles as soon as it has paid out.")
        session.require(State.SHORE_LEAVE, to="close shore leave")
        session.move_to(State.CLOSING)
        log(campaign, "Time was called on shore leave.", by)
        tasks.queue(session)


def unsaved_awards(session: Session, sent: Sequence[Json]) -> list[Award]:
    """Their dice follow from the state of the log, so a preview rolls what its payout will."""
    party = [each.attendee for each in payout.attendances_of(session)]
    last = session.awards.values_list("pk", flat=True).last()
    roll = roller(Random(salted_hmac("awards", f"{session.pk}/{last}").digest()))
    read = (session.campaign.rules.award(data, party, roll) for data in sent)
    return [
        Award(
            session=session, label=Truncator(each.label).chars(250), data=each.data, loot=each.loot
        )
        for each in read
    ]


def record_find(session: Session, by: Member, item: Json) -> Award:
    found = grants.grant_item(reason=f"found in {session}", by=by, **item)
    return session.awards.create(label=f"Found {found}", item=found, found=found.quantity)


def delete_award(award: Award, by: Member) -> str:
    """A found item goes with its entry, as far as it is still there. Says what was not.

    Treasure that was fenced comes back, to the crew locker.
    """
    if award.fenced:
        if award.session.money_is_final:
            raise Conflict(f"{award} cannot be struck: its money is spent or gone.")
        inventory.stow(treasure := Item(campaign=by.campaign, **award.fenced))
        log(by.campaign, f"{treasure} is back in {LOCKER}.", by)
    missing = award.found
    if item := award.item:
        missing -= item.quantity
        inventory.use_up(item=item, reason=f"struck from {award.session}", by=by)
    Award.objects.filter(pk=award.pk).delete()
    if not missing:
        return ""
    said = f"{award}: {missing:,} had been sold, used or handed on, and could not be taken back."
    log(by.campaign, said, by)
    return said


def _tell_of_move(session: Session, by: Member) -> None:
    when = session.planned_for
    if when:
        session.replies.update(outdated=True)
    log(by.campaign, f"{session} has {'a new' if when else 'no'} time.", by)
    said = f"{session} has moved to" if when else f"{session} no longer has a time."
    tell_everyone(said, session.get_absolute_url(), by, when)


def _require_play(session: Session) -> None:
    if session.ended_at:
        raise Conflict(f"{session} has ended. Add that by correcting the payout.")
    session.require(State.OPEN, to="log that")
    if not session.attendances.exists():
        raise Conflict("Nobody is attending, so there is nobody to award. Set attendance first.")
    if session.awards.count() >= MOST_AWARDS:
        raise Conflict(f"A session can have at most {MOST_AWARDS} awards.")


def attendees(session: Session) -> set[Character]:
    return set(session.campaign.characters.kept().filter(attendances__session=session))


def set_attendance(session: Session, attending: Collection[Character], by: Member) -> None:
    """Needs the lock."""
    before = attendees(session)
    after = set(by.campaign.characters.kept().filter(pk__in=[each.pk for each in attending]))
    if len(after) != len(set(attending)):
        raise Invalid(Fault("attending", "Only this campaign's characters can attend."))
    joining, leaving = after - before, before - after
    refuse(
        Fault("attending", f"{each} is {each.status}.") for each in joining if not each.is_active
    )
    if leaving and by.campaign.rules.pays_at_once:
        for line in payout.as_it_stands(session).lines:
            if line.character in leaving and line.xp.value:
                raise Conflict(
                    f"{line.character} has a share in what is logged. Strike that first."
                )
    session.attendances.filter(character__in=leaving).delete()
    for character in joining:
        session.attendances.create(character=character)
    if session.state == State.OPEN:
        _come_and_go(session, by, joining=joining, leaving=leaving)


def _come_and_go(
    session: Session,
    by: Member,
    joining: Collection[Character] = (),
    leaving: Collection[Character] = (),
) -> None:
    campaign = by.campaign
    payout.keep_up(session, by, leaving)
    follows_on = campaign.sessions.filter(number=(session.number or 0) - 1, continued=True)
    if not campaign.rules.evaporates or follows_on.exists():
        return
    upkeep = games.upkeep(campaign.game)
    for character in leaving:
        upkeep.depart(session, character, by)
    for character in sorted(joining, key=lambda each: each.pk):
        upkeep.arrive(session, character, by)
