"""The log of play: awards and found items, and striking them out."""

from collections.abc import Sequence
from random import Random
from typing import Any

from django.utils.crypto import salted_hmac
from django.utils.text import Truncator

from campaign.crews.lock import locked
from campaign.crews.models import Activity, Member
from campaign.crews.news import log
from campaign.market.models import LOCKER, Item
from campaign.market.services import grants, inventory
from campaign.sessions import hooks
from campaign.sessions.models import Attendance, Award, Session, State
from campaign.sessions.services import payout
from rules.dice import Roller, roller
from rules.errors import Conflict
from rules.game import Attendee
from rules.parsing import Json, folded

MOST_AWARDS = 500


def log_award(*, session: Session, award: Json, by: Member) -> Award:
    """Log one of the game's awards, such as a kill or loot, in a session that is in play."""
    by.require_gm()
    with locked(by.campaign, session):
        _require_can_log(session)
        [logged] = build_awards(session, [award], payout.attendances_of(session))
        save_new([logged], [award], by)
        payout.pay_immediate_xp(session, by)
        return logged


def log_find(*, session: Session, by: Member, **item: Any) -> Award:
    """Log a found item, and hand it over at once so that it can be used in the same session."""
    by.require_gm()
    with locked(by.campaign, session):
        _require_can_log(session)
        return record_find(session, by, item)


def strike(*, award: Award, by: Member) -> Activity | None:
    """Delete an award from a session in play.

    Return the log's entry if not all could be taken back.
    """
    by.require_gm()
    with locked(by.campaign, award):
        award.session.require(State.OPEN, to="remove that without a correction")
        not_taken_back = delete(award, by)
        payout.pay_immediate_xp(award.session, by)
        return not_taken_back


def build_awards(
    session: Session, sent: Sequence[Json], attending: Sequence[Attendance]
) -> list[Award]:
    """Return unsaved awards for these descriptions, with any dice in them rolled.

    The dice are seeded from the state of the log, so a preview rolls what its payout will.
    """
    party = [each.attendee for each in attending]
    last = session.awards.values_list("pk", flat=True).last()
    roll = roller(Random(salted_hmac("awards", f"{session.pk}/{last}").digest()))
    return [_build(session, data, party, roll) for data in sent]


def _build(session: Session, sent: Json, party: Sequence[Attendee], roll: Roller) -> Award:
    """Return one unsaved award. A story reward holds the game's award that it pays, if any."""
    award = Award(session=session)
    kind = folded(str(sent.get("kind", "")))
    worth = hooks.Worth(sent)
    if kind in hooks.rewards.kinds:
        award.reward = kind
        worth = hooks.rewards.worth(kind, sent, session.campaign)
    if worth.award is not None:
        read = session.campaign.rules.award(worth.award, party, roll)
        award.label = Truncator(read.label).chars(250)
        award.data = read.data
        award.loot = read.loot - worth.paid_ahead
    return award


def save_new(built: Sequence[Award], sent: Sequence[Json], by: Member) -> None:
    """Save what `build_awards` made of these descriptions. Call inside locked()."""
    for award, data in zip(Award.objects.bulk_create(built), sent, strict=True):
        if award.reward:
            hooks.rewards.give(award, data, by)


def record_find(session: Session, by: Member, item: Json) -> Award:
    """Grant a found item, and add it to the session's awards. Call inside locked()."""
    found = grants.grant_item(reason=f"found in {session}", by=by, **item)
    return session.awards.create(label=f"Found {found}", item=found, found=found.quantity)


def delete(award: Award, by: Member) -> Activity | None:
    """Delete an award, taking back a found item or a story reward, or returning fenced treasure.

    If some of the item is gone, that is logged, and the entry is returned. Call inside locked().
    """
    if award.fenced:
        if award.session.money_is_final:
            raise Conflict(f"{award} cannot be removed: its money is spent or gone.")
        treasure = inventory.stow(Item(campaign=by.campaign, **award.fenced))
        log(by.campaign, f"{treasure} is back in {LOCKER}.", by)
    if award.reward:
        hooks.rewards.take_back(award, by)
    missing = award.found
    if item := award.item:
        missing -= item.quantity
        inventory.use_up(item=item, reason=f"removed from {award.session}", by=by)
    Award.objects.filter(pk=award.pk).delete()
    if not missing:
        return None
    said = f"{award}: {missing:,} had been sold, used or handed on, and could not be taken back."
    return log(by.campaign, said, by)


def _require_can_log(session: Session) -> None:
    """Refuse, unless the session is in play, has attendees, and has room for another award."""
    if session.ended_at:
        raise Conflict(f"{session} has ended. Add that by correcting the payout.")
    session.require(State.OPEN, to="log that")
    if not session.attendances.exists():
        raise Conflict("Nobody is attending, so there is nobody to award. Set attendance first.")
    if session.awards.count() >= MOST_AWARDS:
        raise Conflict(f"A session can have at most {MOST_AWARDS} awards.")
