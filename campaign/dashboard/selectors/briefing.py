"""The briefing's sessions and notes. Each kind is read once, for all the cards that show it."""

from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from campaign.core.prepared import prefetch, prepared
from campaign.crews.models import Campaign, Member
from campaign.journal.models import Note, Subject
from campaign.screen.selectors.plan import IN_ORDER, Part, coming_among, parts_of
from campaign.sessions.models import Session, State
from campaign.story.models import Contact


class Plan(NamedTuple):
    heading: str
    session: Session
    parts: list[Part]
    public_notes: list[Part]
    """The session's other notes, which hold no secret."""


def briefing_for(gm: Member) -> dict[str, Any]:
    """Return the `plans` of the session in play and the next, the `last` recap and `open_jobs`."""
    sessions = _sessions(gm.campaign)
    coming = coming_among([each for each in sessions if each.state != State.SETTLED])
    headings = {coming.in_play: "In play", coming.upcoming: "Next session"}
    ahead = [each for each in headings if each]
    notes = _notes(gm.campaign, ahead)
    prefetch(notes, "links")
    told = [each for each in sessions if each.is_paid and (each.story or each.recap)]
    jobs = parts_of([each for each in notes if each.kind == Subject.JOB and not each.done], gm)
    return {
        "plans": [_plan(headings[each], each, notes, gm) for each in ahead],
        "last": max(told, key=lambda each: each.number or 0, default=None),
        "open_jobs": [
            (each.note, _patron(each.note, gm), each.body, each.gm_part) for each in jobs
        ],
    }


def _patron(note: Note, gm: Member) -> Contact | None:
    return note.job.patron_for(gm) if hasattr(note, "job") else None


def _plan(heading: str, session: Session, notes: list[Note], gm: Member) -> Plan:
    own = [each for each in notes if each.session_id == session.pk]
    secrets = [each for each in own if each.secret or each.gm_part]
    public = [each for each in own if each not in secrets]
    return Plan(heading, session, parts_of(secrets, gm), parts_of(public, gm))


@prepared
def _sessions(campaign: Campaign) -> QuerySet[Session]:
    """Return the sessions that are not settled, and the last that has a recap, soonest first."""
    last_told = campaign.sessions.played().paid().exclude(story="", recap="").values("pk")[:1]
    return campaign.sessions.filter(~Q(state=State.SETTLED) | Q(pk=last_told)).soonest_first()


@prepared
def _notes(campaign: Campaign, sessions: list[Session]) -> QuerySet[Note]:
    """Return the notes on open jobs and on these sessions."""
    notes = campaign.notes.open_jobs() | campaign.notes.kept().filter(session__in=sessions)
    return notes.select_related("scene", "job__patron__note").order_by(*IN_ORDER)
