"""Yin, Yang and Second Chances, which the ledger counts like any other currency."""

from collections.abc import Mapping

from campaign.characters.models import Character
from campaign.characters.services import health
from campaign.crews.lock import locked
from campaign.crews.models import Activity, Member
from campaign.crews.news import log, notify
from campaign.games.nameless.selectors.sheets import sheet_of
from campaign.ledger import services as ledger
from campaign.ledger.models import Kind
from rules.errors import Conflict, Fault, Invalid
from rules.money import XP
from rules.nameless import karma
from rules.nameless.karma import CHANCES
from rules.nameless.sheet import DEAD

PRICES = {XP: karma.FOR_A_POINT, CHANCES: karma.FOR_A_CHANCE}


def award(
    *, character: Character, kind: str, amount: int, by: Member, reason: str = ""
) -> Activity:
    """Give Yin, Yang or Second Chances. Yin and Yang cancel each other first.

    A negative amount takes points away, and cancels nothing.
    """
    by.require_gm()
    if not amount:
        raise Invalid(Fault("amount", "An award of 0 would change nothing."))
    with locked(by.campaign, character) as campaign:
        character.require_active()
        sheet = sheet_of(character)
        changes = {kind: amount}
        if kind != CHANCES and amount > 0:
            if sheet.has("fate-bound"):
                raise Conflict(f"{character} is Fate-Bound, and gains no Yin or Yang.")
            changes = karma.gain(_balances(character), kind, amount, sheet.has("jekyll-and-hyde"))
        currencies = campaign.rules.currencies
        what = currencies[kind].show(abs(amount))
        if reason:
            what += f" ({reason})"
        said = f"{character} {'earned' if amount > 0 else 'lost'} {what}"
        said += "".join(
            f", which cancelled {currencies[key].show(-n)}"
            for key, n in changes.items()
            if n and key != kind
        )
        _post(character, changes, Kind.GRANT, said, by)
        if character.player_id != by.pk:
            notify(character.player_id, f"{said}.", character.get_absolute_url())
        return log(by.campaign, f"{said}.", by)


def exchange(*, character: Character, wanted: str, by: Member) -> Activity:
    """Buy a Development Point or a Second Chance with Yin or Yang."""
    with locked(by.campaign, character) as campaign:
        what = campaign.rules.currencies[wanted].show(1)
        paid = payment_in_words(pay(character, PRICES[wanted], f"Traded for {what}", by))
        _post(character, {wanted: 1}, Kind.EXCHANGE, f"Bought for {paid}", by)
        return log(by.campaign, f"{character} traded {paid} for {what}.", by)


def undo_a_deed(*, character: Character, deed: str, by: Member) -> Activity:
    """Spend a Second Chance to take a deed back, even the one that killed the character."""
    with locked(by.campaign, character):
        use_chance(character, f"Undid: {deed}", by)
        said = f"{character} spent a Second Chance, and this never happened: {deed}"
        if character.spent.pop(DEAD, 0):
            character.save(update_fields=["spent"])
            said = f"{character} is alive after all. {said}"
        health.log_if_fighting(character, said, by)
        return log(by.campaign, said, by)


def pay(character: Character, price: int, reason: str, by: Member) -> Mapping[str, int]:
    """Take a price in Yin or Yang, and return the change to each. Call inside locked()."""
    character.require_control(by)
    character.require_active()
    try:
        changes = karma.payment(
            _balances(character), price, sheet_of(character).has("jekyll-and-hyde")
        )
    except Invalid as why:
        raise Conflict(f"{character} is short. {why}") from None
    _post(character, changes, Kind.EXCHANGE, reason, by)
    return changes


def payment_in_words(changes: Mapping[str, int]) -> str:
    """Return what `pay` took, such as `2 Yin and 3 Yang`."""
    return " and ".join(f"{-n} {key.title()}" for key, n in changes.items() if n)


def use_chance(character: Character, reason: str, by: Member) -> None:
    """Take one Second Chance. Call inside locked()."""
    character.require_control(by)
    character.require_active()
    _post(character, {CHANCES: -1}, Kind.EXCHANGE, reason, by)


def _balances(character: Character) -> dict[str, int]:
    return {key: account.balance for key, account in character.accounts.items()}


def _post(
    character: Character, changes: Mapping[str, int], kind: Kind, reason: str, by: Member
) -> None:
    """Post each change to the character's account in that currency."""
    accounts = character.accounts
    for key, change in changes.items():
        if change:
            ledger.post(accounts[key], change, kind=kind, reason=reason, by=by)
