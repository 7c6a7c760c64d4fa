"""The morning after (M53)."""

from collections.abc import Mapping
from dataclasses import asdict

from campaign.characters.models import Character
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.crews.news import announce, notify
from campaign.games.machinations.models import Arrival, Hook, Night, Verdict
from campaign.games.machinations.services import arrivals
from campaign.games.machinations.services.sheet_actions import kept_roller, sheet_of
from campaign.ledger import services as ledger
from campaign.ledger.models import Kind
from campaign.market.models import Item
from campaign.market.services import grants, inventory
from campaign.market.services.purses import pay_towards, require_payer
from campaign.market.services.shop import require_price
from campaign.sessions.models import Session, State
from campaign.sessions.selectors import recap
from rules import money
from rules.errors import Conflict
from rules.machinations.sessions.carousing import carouse


def roll_for(session: Session, losses: Mapping[Character, int]) -> None:
    """After a reopening, nobody rolls again. What the GM accepted stands, and cannot grow."""
    for night in session.nights.select_related("character"):
        lost = losses.get(night.character, 0)
        is_settled = night.verdict == Verdict.ACCEPTED and night.outcome.needs_the_gm
        night.lost = min(lost, night.lost) if is_settled else lost
        if lost or is_settled:
            night.save()
        else:
            night.delete()
    for character, lost in losses.items():
        if session.nights.filter(character=character).exists():
            continue
        dice = kept_roller(character, f"session {session.pk} carousing")
        for outcome in carouse(sheet_of(character), dice):
            verdict = Verdict.WAITING if outcome.needs_the_gm else Verdict.ACCEPTED
            night = session.nights.create(
                campaign=session.campaign,
                character=character,
                lost=lost,
                result=asdict(outcome),
                verdict=verdict,
            )
            if outcome.hook and not outcome.needs_the_gm:
                session.campaign.hooks.create(night=night)
            notify(character.player_id, str(night), session.get_absolute_url())


def accept(*, night: Night, by: Member) -> str:
    """Things and debts arrive now. Winnings and wounds wait for the character's next session."""
    by.require_gm()
    with locked(by.campaign, night) as campaign:
        _decide(night, Verdict.ACCEPTED)
        character = night.character
        outcome = night.outcome
        said = f"Accepted: {night}"
        if outcome.hook:
            campaign.hooks.create(night=night, owed=outcome.debt)
        if outcome.gains:
            grants.grant_item(
                to=character.successor, name=outcome.gains, reason="a night out", by=by
            )
        if outcome.loses and (item := stolen(night)):
            stolen_entry = inventory.use_up(
                item=item, quantity=1, reason="stolen on a night out", by=by
            )
            said += f" {stolen_entry.text}"
        if arrival := Arrival.objects.filter(
            character=character, session__state=State.OPEN
        ).first():
            arrivals.feel_the_night(arrival, by)
        return announce(said, by)


def strike(*, night: Night, by: Member) -> str:
    by.require_gm()
    with locked(by.campaign, night):
        _decide(night, Verdict.STRUCK)
        recap.rewrite(night.session)
        return announce(f"Struck from the record: {night}", by)


def stolen(night: Night) -> Item | None:
    """What a thief would take now. A treasured possession is the one that was owned longest."""
    items = [
        item
        for item in sorted(night.character.items.all(), key=lambda item: item.pk)
        if not (item.fitted or item.pawned_for or item.aboard_id or item.loan_id)
        and not (item.is_final or (item.quote and item.quote.on_credit))
    ]
    match night.outcome.loses:
        case "clothes":
            items = [item for item in items if item.listing == "gear/clothing"]
        case "weapon":
            items = [item for item in items if item.goods.get("kind", "").endswith("-weapon")]
        case "keepsake":
            items = items[:1]
    return max(items, key=lambda item: item.value, default=None)


def pay_off(*, hook: Hook, by: Member, at_most: int | None = None) -> str:
    """Pay a debt, as far as the purse goes."""
    with locked(by.campaign, hook) as campaign:
        require_payer(hook.whose, by)
        if not hook.owed:
            raise Conflict("Money will not settle that.")
        require_price(campaign, hook.owed, at_most)
        paid = pay_towards(hook.whose, hook.owed, f"Paid towards a debt: {hook}", by)
        said = f"{hook.whose or 'The crew'} paid {campaign.money(paid)}: {hook}"
        hook.owed -= paid
        if hook.owed:
            hook.save()
            said += f" {campaign.money(hook.owed)} is still owed."
        else:
            hook.delete()
        return announce(said, by)


def double(*, hook: Hook, by: Member) -> str:
    by.require_gm()
    with locked(by.campaign, hook) as campaign:
        if not hook.night.outcome.doubles:
            raise Conflict("That debt does not grow.")
        hook.owed = min(2 * hook.owed, money.MOST)
        hook.save()
        owed = campaign.money(hook.owed)
        return announce(f"A month has passed, and {hook.whose or 'the crew'} owes {owed}.", by)


def resolve(*, hook: Hook, by: Member) -> str:
    """It is over. A venture that succeeded pays its backer, if they are still about."""
    by.require_gm()
    with locked(by.campaign, hook) as campaign:
        character = hook.night.character
        pays = hook.night.outcome.venture
        said = f"Settled, for {character}: {hook}"
        if pays and character.is_active:
            ledger.post(character.purse, pays, kind=Kind.INCOME, reason="A trader came home", by=by)
            said += f" It paid {campaign.money(pays)}."
        hook.delete()
        notify(character.player_id, said, character.get_absolute_url())
        return announce(said, by)


def _decide(night: Night, verdict: Verdict) -> None:
    if night.verdict != Verdict.WAITING:
        raise Conflict(f"That has already been {night.verdict}.")
    if not night.session.closed_at:
        raise Conflict("Its shore leave is open again, so that has not happened yet.")
    night.verdict = verdict
    night.save()
