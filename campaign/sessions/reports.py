"""The GM's report on a session: previewing it, ending the session with it, and correcting it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.utils import timezone

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.crews.news import log
from campaign.sessions import awards, leave, payout, recap, tasks
from campaign.sessions.models import Attendance, Award, Session, Share, State
from rules.errors import Conflict, Fault, Invalid, refuse
from rules.parsing import Json, parse


@dataclass(frozen=True)
class Report:
    """Whatever is left out stays as the session has it."""

    ending: Json = field(default_factory=dict)
    division: str = ""
    loans_first: bool | None = None
    """Whether the crew's loans are paid before the loot is divided."""
    shares: Mapping[int, Json] = field(default_factory=dict)
    """By character: any of `xp_share`, `loot_share` and `loot_by_hand`."""
    add: Sequence[Json] = ()
    finds: Sequence[Json] = ()
    strike: Collection[int] = ()


def preview(session: Session, report: Report) -> payout.Payout:
    return payout.work_out(session, *_applied(session, report))


def end(
    *,
    session: Session,
    report: Report,
    by: Member,
    shore_leave_ends: datetime | None = None,
    continued: bool = False,
) -> None:
    """Record the report and have the worker pay it out."""
    by.require_gm()
    with locked(by.campaign, session) as campaign:
        session.require(State.OPEN, to="end it")
        if shore_leave_ends and not campaign.rules.evaporates:
            raise Invalid(Fault("shore_leave_ends", "Nothing evaporates in this game."))
        leave.require_future(shore_leave_ends)
        if continued and shore_leave_ends:
            said = "A session that is to be continued has no shore leave, so it takes no deadline."
            raise Invalid(Fault("shore_leave_ends", said))
        _record(session, report, by)
        session.ended_at = timezone.now()
        session.deadline, session.continued = shore_leave_ends, continued
        session.move_to(State.PAYING_OUT)
        campaign.next_era()
        log(campaign, f"{session} has ended{', to be continued' * continued}.", by)
        tasks.queue(session)


def correct(*, session: Session, report: Report, by: Member) -> None:
    """Recompute a paid session and post the differences, all or nothing."""
    by.require_gm()
    with locked(by.campaign, session) as campaign:
        session.require(State.SHORE_LEAVE, State.SETTLED, to="correct it")
        _record(session, report, by)
        log(campaign, f"{session} was corrected.", by)
        payout.pay(session, by)
        session.recap = session.recap and recap.write(session)
        session.save()


def _applied(session: Session, report: Report) -> tuple[list[Award], list[Attendance]]:
    """The session's awards and attendances as the report would leave them. Nothing is saved."""
    game = session.campaign.rules
    session.ending = parse(game.ending, session.ending | report.ending).as_json()
    session.division = report.division or session.division
    if report.loans_first is False:
        session.loans_first = dict.fromkeys(session.loans_first, 0)
    elif report.loans_first and not any(session.loans_first.values()):
        session.loans_first = session.loans_first | payout.loans_due(session)
    attending = {each.character_id: each for each in payout.attendances_of(session)}
    logged = {award.pk: award for award in session.awards.all()}
    refuse(
        [
            *(
                Fault("shares", f"Character {pk} did not attend.")
                for pk in report.shares.keys() - attending
            ),
            *(
                Fault("strike", f"This session has no award {pk}.")
                for pk in {*report.strike} - {*logged}
            ),
        ]
    )
    for pk, share in report.shares.items():
        if not game.levels and share.get("xp_share", Share.FULL) != Share.FULL:
            raise Invalid(Fault("shares", "In this game each award says whom it is for."))
        for name, value in share.items():
            setattr(attending[pk], name, value)
    kept = [award for pk, award in logged.items() if pk not in report.strike]
    if len(kept) + len(report.add) + len(report.finds) > awards.MOST_AWARDS:
        raise Conflict(f"A session can have at most {awards.MOST_AWARDS} awards.")
    return [*kept, *awards.unsaved(session, report.add)], list(attending.values())


def _record(session: Session, report: Report, by: Member) -> None:
    logged, attending = _applied(session, report)
    payout.work_out(session, logged, attending)  # Refuse now what the worker could not pay.
    for award in session.awards.filter(pk__in=report.strike):
        awards.delete(award, by)
    Award.objects.bulk_create(award for award in logged if not award.pk)
    for item in report.finds:
        awards.record_find(session, by, item)
    Attendance.objects.bulk_update(attending, ["xp_share", "loot_share", "loot_by_hand"])
