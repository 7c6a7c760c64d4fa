"""Who can come to a planned session."""

from dataclasses import dataclass
from typing import Any

from django.db.models import FilteredRelation, Q, QuerySet

from campaign.core.prepared import prepared
from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member
from campaign.sessions.models import Answer, Reply, Session, State
from campaign.sessions.services.attendance import attendees, set_attendance


def reply(*, session: Session, answer: str, by: Member) -> Reply:
    """Save a member's answer.

    A yes adds their characters to those attending, and a no removes them.
    """
    with locked(by.campaign, session) as campaign:
        session.require(State.PLANNED, to="reply")
        theirs = set(campaign.characters.active().filter(player=by))
        if answer == Answer.YES:
            set_attendance(session, attendees(session) | theirs, by)
        elif answer == Answer.NO:
            set_attendance(session, attendees(session) - theirs, by)
        said = {"answer": answer, "outdated": False}
        return session.replies.update_or_create(member=by, defaults=said)[0]


def current_replies(session: Session) -> QuerySet[Reply]:
    """Return a session's replies from those who are still in the campaign."""
    return session.replies.filter(member__in=Member.objects.present()).select_related("member")


@dataclass(frozen=True)
class RollCall:
    """Who has given each answer to a planned session, and who has given none."""

    mine: Reply | None
    groups: list[tuple[str, list[Reply]]]
    silent: list[Member]

    answers = Answer.choices


def roll_call(session: Session, me: Member) -> RollCall:
    """Return who has given each answer to a session, and the member's own reply."""
    members = _members(me.campaign, session)
    replies = {each: each.reply for each in members if hasattr(each, "reply")}
    groups = [
        (answer.label, alike)
        for answer in Answer
        if (alike := [each for each in replies.values() if each.answer == answer])
    ]
    silent = [member for member in members if member not in replies]
    return RollCall(replies.get(me), groups, silent)


@prepared
def _members(campaign: Campaign, session: Session) -> QuerySet[Any]:
    """Return the campaign's members. One who has replied to the session has that as `reply`."""
    reply = FilteredRelation("replies", condition=Q(replies__session=session))
    members = campaign.members.taken().annotate(reply=reply)
    return members.select_related("reply")  # type: ignore[misc]
