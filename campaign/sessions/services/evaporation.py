"""Closing shore leave, when unspent money evaporates, and reopening it."""

from contextlib import suppress
from copy import copy
from datetime import datetime
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, F, OuterRef, Q, QuerySet
from django.utils import timezone

from campaign.characters.models import Character, Status
from campaign.core.prepared import prepared
from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member, NewsKind, Role
from campaign.crews.news import broadcast, log, tell_everyone
from campaign.ledger import services as ledger
from campaign.ledger.models import Account, Kind, Owner, Transfer
from campaign.market.hooks import ShoreLeave
from campaign.market.services import trade as market
from campaign.market.services.purses import purse_of
from campaign.sessions import hooks
from campaign.sessions.models import Attendance, Moment, MomentKind, Session, State, has_not_played
from campaign.sessions.selectors import recap
from campaign.sessions.services import attendance, digests, final_spending, moments, payout
from rules.errors import Conflict, Fault, Invalid


class Stake(NamedTuple):
    """One purse, and how much of it would not evaporate."""

    character: Character | None
    purse: Account
    spared: int
    orders: int
    """How many standing orders its character has placed."""

    @property
    def loss(self) -> int:
        return self.purse.balance - self.spared


def stakes(campaign: Campaign, *, with_rolls: bool = False) -> list[Stake]:
    """Return what each purse stands to lose. One who has not played keeps unspent starting cash.

    A character's `rolls` grow with every session, so they are read only if asked for.
    """
    if not campaign.rules.evaporates:
        return []
    purses = _purses(campaign, with_rolls)
    newcomers = [each for each in purses if each.is_new and each.owner != Owner.CREW]
    spared = ledger.unspent_starts(newcomers)
    found = []
    for purse in purses:
        if character := getattr(purse, "purse_of", None):
            character.campaign = campaign
        found.append(Stake(character, purse, spared.get(purse, 0), purse.order_count or 0))
    return found


@prepared
def _purses(campaign: Campaign, with_rolls: bool) -> QuerySet[Any]:
    """Return the active characters' purses with their characters, and then the crew's."""
    is_new = has_not_played(OuterRef("purse_of"))
    orders = campaign.orders.filter(owner=OuterRef("purse_of")).order_by().values("owner")
    purses = (
        campaign.accounts.filter(Q(purse_of__status=Status.ACTIVE) | Q(owner=Owner.CREW))
        .select_related("purse_of__revision", "purse_of__xp", "purse_of__player")
        .annotate(is_new=is_new, order_count=orders.annotate(n=Count("pk")).values("n"))
        .order_by(F("purse_of").asc(nulls_last=True))
    )
    return purses if with_rolls else purses.defer("purse_of__rolls")


def shore_leave_for(campaign: Campaign, character: Character | None) -> ShoreLeave | None:
    """Return the shore leave that is going on, if any, with what it would spare of one purse."""
    if not (campaign.rules.evaporates and (sessions := _on_leave(campaign, character))):
        return None
    session = sessions[0]
    spared = 0
    if character and session.is_new:
        spared = ledger.unspent_starts([character.purse])[character.purse]
    return ShoreLeave(session.deadline, session.seconds_left, spared)


@prepared
def _on_leave(campaign: Campaign, character: Character | None) -> QuerySet[Any]:
    """Return the session that is on shore leave, with whether the character `is_new`."""
    on_leave = campaign.sessions.filter(state=State.SHORE_LEAVE)
    return on_leave.annotate(is_new=has_not_played(character))


def close(session: Session) -> None:
    """End shore leave: fill standing orders, evaporate what is left, and write the recap.

    The worker does this at the deadline, or when the GM calls time. Call inside locked().
    """
    with digests.gathering(session):
        _close(session)


def _close(session: Session) -> None:
    """Do all that closing shore leave does, from standing orders to evaporation."""
    campaign = session.campaign
    session.closing_notes += _returned_since_closing(session)
    events = _spend_before_closing(session)
    session.closing_notes += [event.said for event in events if not event.is_warning]
    session.closing_warnings = [event.said for event in events if event.is_warning]
    session.correction_waits = False
    upkeep = hooks.GAMES[campaign.game].upkeep
    at_stake = stakes(campaign, with_rolls=True)
    upkeep.before_evaporating(session, _losses_of(at_stake))
    losses = {character: loss for character, loss in _losses_of(at_stake).items() if loss}
    _evaporate(session, [each for each in at_stake if each.loss])
    upkeep.close(session, losses)
    campaign.next_era()
    over = f"Shore leave after {session} is over."
    log(campaign, over)
    broadcast(campaign, over)
    session.closed_at = timezone.now()
    session.closed_after = ledger.latest_transfer(campaign)
    session.recap = recap.write(session)
    session.move_to(State.SETTLED)
    for follow_up in hooks.AFTER_SETTLING:
        follow_up(session)


def _losses_of(at_stake: list[Stake]) -> dict[Character, int]:
    return {each.character: each.loss for each in at_stake if each.character}


def _evaporate(session: Session, at_stake: list[Stake]) -> None:
    """Take from each purse what it stands to lose, and tell its player."""
    reason = f"Evaporated after {session}"
    postings = []
    told = []
    for stake in at_stake:
        who = stake.character
        loss = stake.loss
        effect = session.effect("evaporation", who)
        postings.append(ledger.Posting(stake.purse, -loss, Kind.EVAPORATION, reason, effect))
        if who:
            said = f"Shore leave is over. {who} lost {session.campaign.money(loss)}."
            moment = Moment(kind=MomentKind.EVAPORATION, session=session, character=who, money=loss)
            told.append((said, moment))
    ledger.post_each(postings)
    moments.announce(told)


def evaporate_late_refund(refund: Transfer, by: Member) -> int:
    """Evaporate a refund of money that was spent before a closing, and return how much went.

    It counts as part of that closing, so reopening gives it back. Call inside locked().
    """
    campaign = by.campaign
    closed_since = campaign.sessions.filter(
        state=State.SETTLED, closed_at__isnull=False, closed_after__gte=refund.refund_of_id
    )
    if not (campaign.rules.evaporates and (session := closed_since.order_by("number").first())):
        return 0
    purse = refund.destination
    character: Character | None = getattr(purse, "purse_of", None)
    loss = refund.amount
    # One who had not played would have kept their own starting cash, but not an inheritance.
    is_payer = refund.refund_of and refund.refund_of.source == purse
    had_played = Attendance.objects.filter(character=character, session__number__lte=session.number)
    if character and is_payer and not had_played.exists():
        loss = min(loss, purse.balance - ledger.unspent_starts([purse])[purse])
    if loss:
        effect = session.effect("evaporation", character)
        reason = f"Evaporated after {session}, and refunded too late"
        ledger.post(purse, -loss, kind=Kind.EVAPORATION, reason=reason, by=by, effect=effect)
    return loss


def preview_close(session: Session) -> tuple[list[str], list[Stake]]:
    """Return what closing now would do, and what each purse would then lose. Nothing is kept."""
    with locked(session.campaign) as campaign:
        notes = [event.said for event in _spend_before_closing(copy(session))]
        at_stake = stakes(campaign)
        transaction.set_rollback(True)
    return notes, at_stake


def set_deadline(*, session: Session, deadline: datetime | None, by: Member) -> None:
    """Change when shore leave ends, or with None leave that to the GM, and tell the crew."""
    by.require_gm()
    require_future(deadline)
    with locked(by.campaign, session) as campaign:
        session.require(State.SHORE_LEAVE, to="change the deadline")
        if deadline == session.deadline:
            return
        session.deadline = deadline
        session.reminded = False
        session.move_to(State.SHORE_LEAVE)  # Forgets a closing that failed at the old deadline.
        log(campaign, f"Shore leave has {'a new' if deadline else 'no'} deadline.", by)
        said = "Shore leave now ends on" if deadline else "Shore leave has no deadline."
        tell_everyone(said, session.get_absolute_url(), by, deadline, NewsKind.DEADLINE)


def reopen(*, session: Session, by: Member) -> None:
    """Reopen the last shore leave: give back what evaporated, and post any loot corrected since.

    Its purchases can be returned again. A correction that needs them to be returned waits.
    """
    by.require_gm()
    with locked(by.campaign, session) as campaign:
        if not session.can_reopen:
            raise Conflict(
                "Only the last shore leave can be reopened, until the next session opens."
            )
        reason = f"Shore leave after {session} was reopened"
        dues = [
            ledger.Due(
                session.effect("evaporation", character),
                purse_of(campaign, character),
                0,
                Kind.EVAPORATION,
                reason,
                reason,
            )
            for character in (*campaign.characters.kept(), None)
        ]
        ledger.settle(campaign, dues, by)
        moments.withdraw(MomentKind.EVAPORATION, session=session)
        moments.withdraw(MomentKind.MORNING_AFTER, session=session)
        session.deadline = session.closed_at = None
        session.recap = ""
        session.correction_waits = True
        session.move_to(State.SHORE_LEAVE)
        market.renew_returns(
            campaign, after=session.ended_after_id or 0, sessions_before=session.number or 0
        )
        with suppress(Conflict, Invalid), transaction.atomic():
            post_correction(session, by)
        log(campaign, f"{reason}.", by)
        tell_everyone(f"{reason}, and what evaporated is back.", session.get_absolute_url(), by)


def post_correction(session: Session, by: Member) -> None:
    """Bring every account to what a paid session now owes it. Call inside locked().

    After a reopening, that goes for the sessions that it continued too: they share its shore leave.
    """
    if session.correction_waits:
        for earlier in session.campaign.sessions.played().filter(continued=True).reverse():
            if not earlier.money_is_final:
                attendance.settle_income(earlier, by)
                payout.pay(earlier, by)
                recap.rewrite(earlier)
        attendance.settle_income(session, by)
    payout.pay(session, by)
    session.correction_waits = False
    session.save()


def _spend_before_closing(session: Session) -> list[final_spending.Event]:
    """Post any correction that is waiting, then fill standing orders. Return what happened."""
    events = []
    if session.correction_waits:
        gm = session.campaign.members.get(role=Role.GM)
        try:
            with transaction.atomic():
                post_correction(session, gm)
        except (Conflict, Invalid):
            said = "A correction was not posted, because the money had been spent."
            events.append(final_spending.Event(gm.pk, said, is_warning=True))
    return events + final_spending.fill_standing_orders(session)


def _returned_since_closing(session: Session) -> list[str]:
    """Return a sentence on each purchase from before the last closing that was since refunded."""
    if not (session.closed_after_id and session.closing_notes):
        return []
    refunds = session.campaign.transfers.filter(
        pk__gt=session.closed_after_id,
        refund_of__kind=Kind.PURCHASE,
        refund_of__gt=session.ended_after_id or 0,
        refund_of__lte=session.closed_after_id,
    )
    return [
        f"{each.destination} got {session.campaign.money(each.amount)} back: {each.reason}."
        for each in refunds.reverse()
    ]


def require_future(deadline: datetime | None) -> None:
    """Refuse a deadline that has already passed."""
    if deadline and deadline <= timezone.now():
        raise Invalid(Fault("shore_leave_ends", "The deadline must be in the future."))
