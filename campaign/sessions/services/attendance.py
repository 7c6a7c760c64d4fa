"""Who attends a session, and the income that follows from it. Call everything inside locked()."""

from collections.abc import Collection

from campaign.characters.models import Character
from campaign.characters.services.health import is_dead
from campaign.crews.models import Member
from campaign.crews.news import log
from campaign.sessions import hooks
from campaign.sessions.models import Answer, Session, State
from campaign.sessions.services import payout
from rules.errors import Conflict, Fault, Invalid, refuse


def attendees(session: Session) -> set[Character]:
    """Return the characters who attend a session."""
    return set(session.campaign.characters.kept().filter(attendances__session=session))


def set_attendance(session: Session, attending: Collection[Character], by: Member) -> None:
    """Make exactly these characters attend, and settle the income of those who join or leave."""
    before = attendees(session)
    after = set(by.campaign.characters.kept().filter(pk__in=[each.pk for each in attending]))
    if len(after) != len(set(attending)):
        raise Invalid(Fault("attending", "Only this campaign's characters can attend."))
    joining = after - before
    leaving = before - after
    refuse(
        Fault("attending", f"{each} is {each.status}.") for each in joining if not each.is_active
    )
    if leaving and by.campaign.rules.pays_at_once:
        for line in payout.current_payout(session).lines:
            if line.character in leaving and line.xp.value:
                raise Conflict(
                    f"{line.character} has a share in what is logged. Remove that first."
                )
    session.attendances.filter(character__in=leaving).delete()
    for character in joining:
        session.attendances.create(character=character)
    if (joining or leaving) and session.state != State.PLANNED and not session.money_is_final:
        settle_arrivals(session, by, joining=joining, leaving=leaving)


def settle_arrivals(
    session: Session,
    by: Member,
    joining: Collection[Character] = (),
    leaving: Collection[Character] = (),
) -> None:
    """Pay the session's income to those who join it, and take it back from those who leave."""
    campaign = by.campaign
    payout.pay_immediate_xp(session, by, leaving)
    follows_on = campaign.sessions.filter(number=(session.number or 0) - 1, continued=True)
    if not campaign.rules.evaporates or follows_on.exists():
        return
    upkeep = hooks.GAMES[campaign.game].upkeep
    for character in leaving:
        upkeep.depart(session, character, by)
    for character in sorted(joining, key=lambda each: each.pk):
        upkeep.arrive(session, character, by)


def settle_income(session: Session, by: Member) -> None:
    """Bring the session's income into line with an attendance that was corrected while closed."""
    present = attendees(session)
    absent = set(by.campaign.characters.kept()) - present
    settle_arrivals(
        session, by, joining=[each for each in present if each.is_active], leaving=absent
    )


def add_to_sessions(*, character: Character, by: Member, **signal: object) -> None:
    """Add a player's new character to the sessions that its player is coming to."""
    if not (character.player_id and character.is_active):
        return
    coming = by.campaign.sessions.filter(
        replies__member=character.player_id, replies__answer=Answer.YES
    )
    for session in coming.planned():
        session.attendances.get_or_create(character=character)
    add_replacement(character, by)


def add_replacement(character: Character, by: Member) -> None:
    """Add a character to the session in play, if its player is there with nobody left to play."""
    if not (character.player_id and (session := by.campaign.sessions.in_play().first())):
        return
    present = attendees(session)
    theirs = [each for each in present if each.player_id == character.player_id]
    said_yes = session.replies.filter(member=character.player_id, answer=Answer.YES).exists()
    can_play = any(each.is_active and not is_dead(each) for each in theirs)
    if (theirs or said_yes) and not can_play and character not in present:
        set_attendance(session, present | {character}, by)
        log(by.campaign, f"{character} has joined {session}.", by)
