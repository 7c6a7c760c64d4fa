"""The GM's report on a session: previewing it, ending the session with it, and correcting it."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from campaign.characters.models import Character, Status
from campaign.characters.services.health import is_dead
from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member
from campaign.crews.news import log
from campaign.sessions import tasks
from campaign.sessions.models import Attendance, Award, Session, Share, State
from campaign.sessions.selectors import recap
from campaign.sessions.services import (
    awards,
    departures,
    evaporation,
    level_corrections,
    payout,
    stories,
)
from campaign.sessions.services.attendance import set_attendance
from rules.errors import Conflict, Fault, Invalid, refuse
from rules.parsing import Json, parse

SHARES = ("xp_share", "loot_share", "loot_by_hand")


@dataclass(frozen=True)
class Report:
    """What the GM enters to end or correct a session. Whatever is left out stays as it is."""

    ending: Json = field(default_factory=dict)
    division: str = ""
    loans_first: bool | None = None
    """Whether the crew's loans are paid before the loot is divided."""
    shares: Mapping[int, Json] = field(default_factory=dict)
    """By character: any of `attended`, `xp_share`, `loot_share` and `loot_by_hand`."""
    add: Sequence[Json] = ()
    finds: Sequence[Json] = ()
    strike: Collection[int] = ()
    take_back_levels: bool = False
    """Whether a correction rolls back the levels that the session no longer earns."""


def preview(session: Session, report: Report) -> payout.Payout:
    """Return the payout that this report would give. Nothing is saved."""
    return payout.calculate(session, *_apply_unsaved(session, report))


def why_refused(*, session: Session, report: Report, by: Member) -> str:
    """Return why this correction would be refused, if it would. Nothing is kept."""
    try:
        with transaction.atomic():
            correct(session=copy(session), report=report, by=by)
            transaction.set_rollback(True)
    except (Conflict, Invalid) as why:
        return str(why)
    return ""


def unrecorded_deaths(campaign: Campaign) -> list[Character]:
    """Return the characters whom the rules hold dead, and who are still in the crew."""
    return [each for each in campaign.characters.active().with_sheets() if is_dead(each)]


def end(
    *,
    session: Session,
    report: Report,
    by: Member,
    shore_leave_ends: datetime | None = None,
    continued: bool = False,
    deaths: Mapping[Character, Character | None] | None = None,
) -> None:
    """Record the report, and any `deaths` with their heirs, and have the worker pay it out."""
    by.require_gm()
    with locked(by.campaign, session) as campaign:
        session.require(State.OPEN, to="end it")
        if shore_leave_ends and not campaign.rules.evaporates:
            raise Invalid(Fault("shore_leave_ends", "Nothing evaporates in this game."))
        evaporation.require_future(shore_leave_ends)
        if continued and shore_leave_ends:
            said = "A session that is to be continued has no shore leave, so it takes no deadline."
            raise Invalid(Fault("shore_leave_ends", said))
        _save_report(session, report, by)
        session.ended_at = timezone.now()
        session.ended_after = campaign.transfers.first()
        session.deadline = shore_leave_ends
        session.continued = continued
        session.move_to(State.PAYING_OUT)
        for character, heir in (deaths or {}).items():
            if character not in unrecorded_deaths(campaign):
                raise Invalid(Fault("deaths", f"The rules do not hold {character} dead."))
            departures.record_departure(character=character, status=Status.DEAD, heir=heir, by=by)
        campaign.next_era()
        how = ", to be continued" if continued else ""
        log(campaign, f"{session} has ended{how}.", by)
        tasks.queue(session)


def correct(*, session: Session, report: Report, by: Member) -> None:
    """Recompute a paid session and post the differences, all or nothing."""
    by.require_gm()
    with locked(by.campaign, session) as campaign:
        session.require(State.SHORE_LEAVE, State.SETTLED, to="correct it")
        xp_before = dict(campaign.characters.values_list("pk", "xp__balance"))
        _save_report(session, report, by)
        log(campaign, f"{session} was corrected.", by)
        evaporation.post_correction(session, by)
        if report.take_back_levels:
            risen = session.attendances.exclude(level_reached=None)
            risen_here = set(risen.values_list("character", flat=True))
            overpaid = [
                each
                for each in campaign.characters.kept()
                if each.pk in risen_here or each.xp.balance < xp_before[each.pk]
            ]
            level_corrections.take_back(session, overpaid, by)
        recap.rewrite(session)
        stories.retell([session])


def add_award(*, session: Session, award: Json, by: Member) -> Award:
    """Log an award in a session in play or, as a correction, in one that has paid out."""
    with locked(by.campaign, session):
        if not session.is_paid:
            return awards.log_award(session=session, award=award, by=by)
        correct(session=session, report=Report(add=[award]), by=by)
        return session.awards.latest("id")


def attendances_after(session: Session, report: Report) -> dict[int, Attendance]:
    """Return who attends once the report is in, by character. Those that it adds are unsaved."""
    attending = {each.character_id: each for each in payout.attendances_of(session)}
    said = {pk: share["attended"] for pk, share in report.shares.items() if "attended" in share}
    for character in session.campaign.characters.kept().filter(pk__in=said):
        if not said[character.pk]:
            attending.pop(character.pk, None)
        elif character.pk not in attending:
            attending[character.pk] = Attendance(session=session, character=character)
    return dict(sorted(attending.items()))


def _apply_unsaved(session: Session, report: Report) -> tuple[list[Award], list[Attendance]]:
    """Return the session's awards and attendances, unsaved, as the report would leave them."""
    game = session.campaign.rules
    session.ending = parse(game.ending, session.ending | report.ending).as_json()
    session.division = report.division or session.division
    if report.loans_first is False:
        session.loans_first = dict.fromkeys(session.loans_first, 0)
    elif report.loans_first and not any(session.loans_first.values()):
        session.loans_first = session.loans_first | payout.loans_due(session)
    attending = attendances_after(session, report)
    shares = {pk: share for pk, share in report.shares.items() if share.get("attended", True)}
    logged = {award.pk: award for award in session.awards.all()}
    absent = shares.keys() - attending
    unknown = {*report.strike} - {*logged}
    faults = [Fault("shares", f"Character {pk} did not attend.") for pk in absent]
    faults += [Fault("strike", f"This session has no award {pk}.") for pk in unknown]
    refuse(faults)
    if session.state == State.OPEN:  # M49: whoever falls earns XP, but no loot.
        for character in unrecorded_deaths(session.campaign):
            if character.pk in attending:
                attending[character.pk].loot_share = Share.NONE
    for pk, share in shares.items():
        if not game.levels and share.get("xp_share", Share.FULL) != Share.FULL:
            raise Invalid(Fault("shares", "In this game each award says whom it is for."))
        for name in share.keys() & SHARES:
            setattr(attending[pk], name, share[name])
    kept = [award for pk, award in logged.items() if pk not in report.strike]
    if len(kept) + len(report.add) + len(report.finds) > awards.MOST_AWARDS:
        raise Conflict(f"A session can have at most {awards.MOST_AWARDS} awards.")
    party = list(attending.values())
    return [*kept, *awards.build_awards(session, report.add, party)], party


def _save_report(session: Session, report: Report, by: Member) -> None:
    """Save the report's awards, finds, strikes and attendance. Call inside locked()."""
    logged, attending = _apply_unsaved(session, report)
    payout.calculate(session, logged, attending)  # Refuse now what the worker could not pay.
    for award in session.awards.filter(pk__in=report.strike):
        awards.delete(award, by)
    awards.save_new([award for award in logged if not award.pk], report.add, by)
    for item in report.finds:
        awards.record_find(session, by, item)
    set_attendance(session, [each.character for each in attending], by)
    saved = dict(session.attendances.values_list("character", "pk"))
    for attendance in attending:
        attendance.pk = saved[attendance.character_id]
    Attendance.objects.bulk_update(attending, SHARES)
