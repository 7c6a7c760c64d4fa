"""What a session is worth to each character, and paying it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta
from math import floor

from django.utils import timezone

from campaign.characters.models import Character
from campaign.characters.services.levels import level_up
from campaign.crews.models import Member, NewsKind
from campaign.crews.news import broadcast, log
from campaign.ledger import services as ledger
from campaign.ledger.models import Kind
from campaign.market.models import Loan
from campaign.market.models.loans import running_loans, with_progress
from campaign.market.services.purses import purse_of
from campaign.sessions import hooks
from campaign.sessions.models import (
    Attendance,
    Award,
    Division,
    Moment,
    MomentKind,
    Session,
    Share,
    State,
)
from campaign.sessions.selectors import recap
from campaign.sessions.services import moments, stories
from rules.errors import Invalid
from rules.explained import Explained


@dataclass(frozen=True)
class Line:
    """What a session owes one character in XP and loot, and what it has paid so far."""

    attendance: Attendance
    xp: Explained
    loot: int
    xp_paid: int
    loot_paid: int

    @property
    def character(self) -> Character:
        return self.attendance.character

    @property
    def is_news(self) -> bool:
        """Whether what is owed differs from what has been paid."""
        return (self.xp.value, self.loot) != (self.xp_paid, self.loot_paid)

    @property
    def level(self) -> int:
        """The level that the character's XP will have earned once this is paid."""
        character = self.character
        xp = character.xp.balance - self.xp_paid + self.xp.value
        return character.campaign.level_for(character.build, xp)

    @property
    def has_unearned_level(self) -> bool:
        """Whether this session gave the character a level that its XP will no longer earn."""
        is_from_here = self.attendance.level_reached or self.xp.value < self.xp_paid
        return bool(is_from_here) and self.level < self.character.level


@dataclass(frozen=True)
class Payout:
    """Where all of a session's XP and loot goes."""

    lines: list[Line]
    to_crew: int
    to_loans: list[tuple[Loan, int]]


def attendances_of(session: Session) -> list[Attendance]:
    """Return a session's attendances, with all that a payout reads of each character."""
    related = (f"character__{name}" for name in ("campaign", "purse", "xp", "revision"))
    return list(session.attendances.select_related(*related))


def calculate(
    session: Session,
    awards: Sequence[Award],
    attending: Sequence[Attendance],
    as_paid: bool = False,
) -> Payout:
    """Return what these awards are worth to each attendee, the crew purse and the loans.

    The preview and the payment both come from here, so they cannot disagree.
    """
    campaign = session.campaign
    xp = campaign.rules.xp_shares(
        [award.data for award in awards if award.data],
        session.ending,
        [each.attendee for each in attending],
    )
    characters = [each.character for each in attending]
    effects = [session.effect(kind, c) for kind in ("xp", "loot") for c in (*characters, None)]
    loans = with_progress(campaign.loans.filter(pk__in=list(session.loans_first)))
    paid = ledger.posted(campaign, [*effects, *(_loan_effect(session, loan) for loan in loans)])
    xp_paid = [paid[session.effect("xp", character)] for character in characters]
    loot_paid = [paid[session.effect("loot", character)] for character in characters]
    to_loans = [(loan, -paid[_loan_effect(session, loan)]) for loan in loans]
    if as_paid or session.money_is_final:
        loot = loot_paid
        to_crew = paid[session.effect("loot", None)] - sum(amount for _, amount in to_loans)
    else:
        total = sum(award.loot for award in awards)
        for at, (loan, so_far) in enumerate(to_loans):
            amount = min(
                total, session.loans_first[str(loan.pk)], so_far + _owed_this_leave(session, loan)
            )
            to_loans[at] = (loan, amount)
            total = total - amount
        loot = _divide_loot(session, total, attending)
        to_crew = total - sum(loot)
    lines = [Line(*line) for line in zip(attending, xp, loot, xp_paid, loot_paid, strict=True)]
    return Payout(lines, to_crew, to_loans)


def _loan_effect(session: Session, loan: Loan) -> str:
    """Return the ledger's key for what a session's loot pays towards a loan."""
    return loan.effect(f"session/{session.pk}")


def _owed_this_leave(session: Session, loan: Loan) -> int:
    """Return what a loan is owed, with the instalment of this session's shore leave."""
    instalments = loan.progress.leaves
    if session.continued or not session.ended_at:
        instalments += 1
    return loan.owed_after(instalments)


def loans_due(session: Session) -> dict[str, int]:
    """Return what the crew's own loans will be owed in this session's shore leave, by id."""
    return {
        str(loan.pk): owed
        for loan in running_loans(session.campaign)
        if not loan.debtor and (owed := _owed_this_leave(session, loan))
    }


def current_payout(session: Session, *, as_paid: bool = False) -> Payout:
    """Return the payout for the session's saved awards and attendance.

    With `as_paid`, the loot is what the ledger shows, whatever has been corrected since.
    """
    return calculate(session, list(session.awards.all()), attendances_of(session), as_paid)


def _divide_loot(session: Session, total: int, attending: Sequence[Attendance]) -> list[int]:
    """Return each attendee's loot, rounded down. What is not handed out is for the crew purse."""
    if session.division == Division.HAND:
        amounts = [each.loot_by_hand for each in attending]
        if sum(amounts) > total:
            handed = session.campaign.money(sum(amounts))
            found = session.campaign.money(total)
            raise Invalid(f"That hands out {handed}, but the loot comes to {found}.")
        return amounts
    shares = [Share(each.loot_share).fraction for each in attending]
    if session.division == Division.CREW or not any(shares):
        return [0] * len(attending)
    return [floor(total * share / sum(shares)) for share in shares]


def pay(session: Session, by: Member | None = None) -> None:
    """Bring every account to what the session owes it, and raise levels. Call inside locked()."""
    campaign = session.campaign
    payout = current_payout(session)

    def loot(character: Character | None, amount: int) -> ledger.Due:
        effect = session.effect("loot", character)
        purse = purse_of(campaign, character)
        return ledger.Due(effect, purse, amount, Kind.AWARD, f"Loot from {session}")

    # What goes to a loan passes through the crew purse, so that its statement shows it.
    dues = [loot(None, payout.to_crew + sum(amount for _, amount in payout.to_loans))]
    for loan, amount in payout.to_loans:
        effect = _loan_effect(session, loan)
        crew = purse_of(campaign, None)
        dues.append(ledger.Due(effect, crew, -amount, Kind.DUES, f"Paid towards {loan}"))
    for line in payout.lines:
        dues += [_xp_due(session, line.character, line.xp.value), loot(line.character, line.loot)]
    if session.is_paid:  # Whoever was wrongly said to attend pays it all back.
        absent = campaign.characters.kept().exclude(attendances__session=session)
        dues += [_xp_due(session, character, 0) for character in absent]
        if not session.money_is_final:
            dues += [loot(character, 0) for character in absent]
        changed = [line.character for line in payout.lines if line.is_news]
        moments.withdraw(MomentKind.PAYOUT, session=session, character__in=[*absent, *changed])
    ledger.settle(campaign, dues, by)

    for line in payout.lines:
        if line.is_news or (line.xp.value and not session.is_paid):
            _announce_payment(session, line, is_correction=by is not None)
    for character in campaign.characters.active():
        if level_up(character):
            session.attendances.filter(character=character).update(level_reached=character.level)


def _announce_payment(session: Session, line: Line, *, is_correction: bool) -> None:
    """Tell a character's player, and the group's chat, what the session paid it."""
    campaign = session.campaign
    got = campaign.xp.show(line.xp.value)
    if line.loot or line.loot_paid:
        got += f" and {campaign.money(line.loot)}"
    said = f"{line.character} got {got} from {session}"
    said += ", after a correction." if is_correction else "."
    figures = {"xp": line.xp.value, "money": line.loot, "is_correction": is_correction}
    moment = Moment(kind=MomentKind.PAYOUT, session=session, character=line.character, **figures)
    moments.announce([(said, moment)], NewsKind.PAYOUT)
    broadcast(campaign, said)


def pay_immediate_xp(session: Session, by: Member, leaving: Collection[Character] = ()) -> None:
    """In a game that pays at once, pay the XP that has been logged so far. Call inside locked()."""
    if session.campaign.rules.pays_at_once:
        owed = {line.character: line.xp.value for line in current_payout(session).lines}
        owed |= dict.fromkeys(leaving, 0)
        ledger.settle(session.campaign, [_xp_due(session, *each) for each in owed.items()], by)


def _xp_due(session: Session, character: Character, amount: int) -> ledger.Due:
    """Return the ledger's record of the XP that a session owes a character in all."""
    effect = session.effect("xp", character)
    reason = f"{session.campaign.xp.unit} from {session}"
    again = "" if session.is_paid else reason
    return ledger.Due(effect, character.xp, amount, Kind.AWARD, reason, again)


def pay_out(session: Session) -> None:
    """Pay a session that has ended, and start its shore leave if it has one.

    The worker does this. Call inside locked().
    """
    pay(session)
    if session.continued or not session.campaign.rules.evaporates:
        log(session.campaign, f"{session} has paid out.")
        session.recap = recap.write(session)
        session.move_to(State.SETTLED)
    else:
        _begin_shore_leave(session)
    stories.retell([session])
    if not session.campaign.rules.evaporates:
        for follow_up in hooks.AFTER_SETTLING:
            follow_up(session)


def _begin_shore_leave(session: Session) -> None:
    if session.deadline and session.deadline <= timezone.now():
        session.deadline = timezone.now() + timedelta(days=1)
    log(session.campaign, f"{session} has paid out. Shore leave has begun.")
    said = "Shore leave has begun" + (", and ends on" if session.deadline else ".")
    broadcast(session.campaign, said, session.deadline)
    session.move_to(State.SHORE_LEAVE)
