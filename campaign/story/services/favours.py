"""Favours and debts between a contact and the crew: owed, then called in, then settled."""

from campaign.characters.models import Character
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.crews.news import log, notify
from campaign.ledger import services as ledger
from campaign.ledger.models import Kind
from campaign.market.services import purses
from campaign.sessions.services import reports
from campaign.story.models import Contact, Favour, RewardKind
from campaign.story.selectors.rewards import deferred_payments
from campaign.story.services import payments
from rules.errors import Conflict

MOST_FAVOURS = 2_000


def add(
    *,
    contact: Contact,
    text: str,
    by: Member,
    character: Character | None = None,
    crew_owes: bool = False,
    amount: int = 0,
) -> Favour:
    """Record a favour or, with an `amount`, a debt. With no `character`, it is the whole crew's."""
    by.require_gm()
    with locked(by.campaign, contact, character) as campaign:
        if amount:
            campaign.require_money()
        if campaign.favours.count() >= MOST_FAVOURS:
            raise Conflict(f"A campaign keeps at most {MOST_FAVOURS:,} favours. Delete an old one.")
        return campaign.favours.create(
            contact=contact, character=character, crew_owes=crew_owes, text=text, amount=amount
        )


def delete(*, favour: Favour, by: Member) -> str:
    """Forget a favour. Any money that settled it stays where it went, unless `reopen` is first."""
    by.require_gm()
    with locked(by.campaign, favour):
        favour.delete()
        return f"Deleted: {favour.headline}."


def call_in(*, favour: Favour, by: Member, request: str = "") -> str:
    """Ask for what is owed, tell the other side, and return what they were told.

    A player calls in what is owed to their character or the crew, and a GM anything.
    """
    with locked(by.campaign, favour):
        _require_visible(favour, by)
        if favour.crew_owes:
            by.require_gm()
        elif favour.whose:
            favour.whose.require_control(by)
        _require_unsettled(favour)
        if favour.state == Favour.State.CALLED:
            raise Conflict("That has already been called in.")
        favour.state = Favour.State.CALLED
        favour.request = request
        favour.save()
        return _announce(favour, "Called in", by, f" “{request}”" if request else "")


def refuse(*, favour: Favour, by: Member) -> str:
    """Turn down a call. The favour is still owed, and can be called in again."""
    by.require_gm()
    with locked(by.campaign, favour):
        if favour.state != Favour.State.CALLED:
            raise Conflict("That is not waiting for an answer.")
        favour.state = Favour.State.OWED
        favour.request = ""
        favour.save()
        return _announce(favour, "Refused, but still owed", by)


def settle(*, favour: Favour, by: Member) -> str:
    """Close a favour, and pay a debt. A player can only pay what their own side owes."""
    with locked(by.campaign, favour):
        _require_visible(favour, by)
        if favour.crew_owes and favour.amount:
            purses.require_payer(favour.whose, by)
        else:
            by.require_gm()
        _require_unsettled(favour)
        if deferred_payments(by.campaign).contains(favour):
            return _collect_as_loot(favour, by)
        _move_money(favour, +1, "A debt paid", by)
        favour.state = Favour.State.SETTLED
        favour.save()
        return _announce(favour, "Paid" if favour.amount else "Settled", by)


def reopen(*, favour: Favour, by: Member) -> str:
    """Make a settled favour owed again, and send any money back."""
    by.require_gm()
    with locked(by.campaign, favour):
        if not favour.is_settled:
            raise Conflict("That is still owed.")
        if loot := favour.rewards.filter(award__reward=RewardKind.COLLECTED).first():
            raise Conflict(f"That became loot in {loot.award.session}. Remove the award instead.")
        if paid := favour.rewards.filter(award__reward=RewardKind.COLLECTED).first():
            raise Conflict(f"That was paid as loot. Remove its award from {paid.award.session}.")
        _move_money(favour, -1, "Undone: a debt paid", by)
        favour.state = Favour.State.OWED
        favour.request = ""
        favour.save()
        return _announce(favour, "Owed again", by)


def _collect_as_loot(favour: Favour, by: Member) -> str:
    """Pay a deferred reward as an award of the session that is under way, which settles it."""
    session = payments.paying_session(by.campaign)
    collected = {"kind": RewardKind.COLLECTED, "favour": favour.pk}
    reports.add_award(session=session, award=collected, by=by)
    favour.refresh_from_db()
    return _announce(favour, f"Paid, as loot of {session}", by)


def _require_visible(favour: Favour, by: Member) -> None:
    if not favour.contact.is_seen_by(by):
        raise Conflict("That is gone: someone got there first.")


def _require_unsettled(favour: Favour) -> None:
    if favour.is_settled:
        raise Conflict("That has already been settled.")


def _move_money(favour: Favour, direction: int, reason: str, by: Member) -> None:
    """Pay a debt or, in the direction -1, send it back. Everyone reads the ledger's reasons."""
    if not favour.amount:
        return
    if favour.contact.is_public:
        reason += f" {'to' if favour.crew_owes else 'by'} {favour.contact}: {favour}"
    change = direction * (-favour.amount if favour.crew_owes else favour.amount)
    kind = Kind.DUES if favour.crew_owes else Kind.INCOME
    ledger.post(purses.purse_of(by.campaign, favour.whose), change, kind=kind, reason=reason, by=by)


def _announce(favour: Favour, what: str, by: Member, more: str = "") -> str:
    """Return a line on what happened. Unless it is secret, log it and tell those it concerns."""
    campaign = by.campaign
    said = f"{what}: {favour.headline} ({favour}).{more}"
    if favour.contact.is_public:
        log(campaign, said, by)
        whose = favour.whose
        for member in campaign.members.present().exclude(pk=by.pk):
            if member.is_gm or not whose or whose.player_id == member.pk:
                notify(member.pk, said, f"{campaign.get_absolute_url()}contacts/")
    return said
