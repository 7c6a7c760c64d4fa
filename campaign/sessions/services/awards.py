"""The log of play: awards and found items, and striking them out."""

from collections.abc import Sequence
from random import Random
from typing import Any

from django.utils.crypto import salted_hmac
from django.utils.text import Truncator

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.crews.news import log
from campaign.market.models import LOCKER, Item
from campaign.market.services import grants, inventory
from campaign.sessions.models import Attendance, Award, Session, State
from campaign.sessions.services import payout
from rules.dice import roller
from rules.errors import Conflict
from rules.parsing import Json

MOST_AWARDS = 500


def log_award(*, session: Session, award: Json, by: Member) -> Award:
    by.require_gm()
    with locked(by.campaign, session):
        _require_play(session)
        [logged] = unsaved(session, [award], payout.attendances_of(session))
        logged.save()
        payout.pay_immediate_xp(session, by)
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
        said = delete(award, by)
        payout.pay_immediate_xp(award.session, by)
        return said


def unsaved(session: Session, sent: Sequence[Json], attending: Sequence[Attendance]) -> list[Award]:
    """Their dice follow from the state of the log, so a preview rolls what its payout will."""
    party = [each.attendee for each in attending]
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


def delete(award: Award, by: Member) -> str:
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


def _require_play(session: Session) -> None:
    if session.ended_at:
        raise Conflict(f"{session} has ended. Add that by correcting the payout.")
    session.require(State.OPEN, to="log that")
    if not session.attendances.exists():
        raise Conflict("Nobody is attending, so there is nobody to award. Set attendance first.")
    if session.awards.count() >= MOST_AWARDS:
        raise Conflict(f"A session can have at most {MOST_AWARDS} awards.")
