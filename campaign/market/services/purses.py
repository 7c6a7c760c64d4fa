"""Money that moves between crewmates. `None` in place of a character means the crew."""

from campaign.characters.models import Character
from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member
from campaign.crews.news import log, notify
from campaign.ledger import services as ledger
from campaign.ledger.models import Account, Kind, Transfer
from rules.errors import Conflict

CREW_PURSE = "the crew purse"


def purse_of(campaign: Campaign, character: Character | None) -> Account:
    """Return a character's purse, its heir's if it has left, or for None the crew's."""
    owner = character.successor if character and campaign.has_money else character
    return owner.purse if owner else ledger.crew_purse(campaign)


def spend(
    payer: Character | None, amount: int, kind: Kind, reason: str, by: Member, effect: str = ""
) -> Transfer:
    """Pay the outside world from a purse. Call inside locked(), after `require_payer`."""
    purse = purse_of(by.campaign, payer)
    try:
        return ledger.post(purse, -amount, kind=kind, reason=reason, by=by, effect=effect)
    except ledger.Shortfall as shortfall:
        crew = ledger.crew_purse(by.campaign)
        if crew == purse or not by.campaign.has_money:
            raise
        way_out = f"The crew purse has {by.campaign.money(crew.balance)}."
        raise ledger.Shortfall(f"{shortfall} {way_out}") from None


def require_payer(payer: Character | None, by: Member) -> None:
    """Refuse a member who may not spend from this character's purse. Anyone can use the crew's."""
    if payer:
        payer.require_control(by)
        payer.require_active()


def require_not_a_spare_character(character: Character | None, by: Member) -> None:
    """Refuse a player who would hand on the starting cash or kit of a second character.

    Until that one has played, this would be money from nowhere, as often as they cared to roll.
    """
    if not character or by.is_gm or character.has_played:
        return
    others = by.characters.active().exclude(pk=character.pk)
    if any(each.pk < character.pk or each.has_played for each in others):
        raise Conflict(
            f"{character} is not your only character, and has not played yet. Until then, "
            f"only {by.campaign.rules.gm} can pass on what they started with."
        )


def give(
    *, giver: Character | None, to: Character | None, amount: int, by: Member, note: str = ""
) -> Transfer:
    """Move money from one purse to another."""
    with locked(by.campaign, giver, to) as campaign:
        campaign.require_money()
        require_payer(giver, by)
        require_not_a_spare_character(giver, by)
        if to:
            to.require_active()
        source = purse_of(campaign, giver)
        destination = purse_of(campaign, to)
        what = f"{source} gave {campaign.money(amount)} to {to or CREW_PURSE}"
        what += f": {note}" if note else "."
        gift = ledger.transfer(source, destination, amount, kind=Kind.GIFT, reason=what, by=by)
        log(campaign, what, by)
        if to and to.player_id != by.pk:
            notify(to.player_id, what, destination.get_absolute_url())
        return gift


def undo_gift(*, gift: Transfer, by: Member) -> None:
    """Send a gift of money back to whoever gave it."""
    by.require_gm()
    with locked(by.campaign) as campaign:
        if gift.kind != Kind.GIFT:
            raise Conflict("Only a gift can be undone here. A purchase is returned from its item.")
        if gift.refunds.exists():
            raise Conflict("That gift has already been undone.")
        refund(gift, gift.amount, f"Undone: {gift.reason}", by)
        log(campaign, f"Undone: {gift.reason}", by)


def refund(payment: Transfer, amount: int, reason: str, by: Member) -> Transfer:
    """Send money back to whoever paid it. Call inside locked()."""
    payer = purse_of(by.campaign, getattr(payment.source, "purse_of", None))
    return ledger.transfer(
        payment.destination,
        payer,
        amount,
        kind=Kind.REFUND,
        reason=reason,
        by=by,
        refund_of=payment,
    )


def pay_towards(payer: Character | None, owed: int, reason: str, by: Member) -> int:
    """Pay as much of a debt as the purse holds, and return the amount. Call inside locked().

    An empty purse is refused, as by `spend`.
    """
    purse = purse_of(by.campaign, payer)
    purse.refresh_from_db(fields=["balance"])
    return spend(payer, min(owed, purse.balance) or owed, Kind.DUES, reason, by).amount
