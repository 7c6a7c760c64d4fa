"""Paying for a whole basket at once."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.characters.models import Character
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.market.hooks import Due
from campaign.market.services import inventory, trade
from campaign.market.services.dues import Commitments
from campaign.market.services.purses import purse_of, require_payer
from campaign.market.services.shop import Shop
from campaign.market.services.shopper import RELOAD, Shopper
from rules.errors import Conflict, Invalid
from rules.shopping.advice import Need

MOST_LINES = 250


class Wanted(NamedTuple):
    """One line of a basket as it was accepted: so many, at no more than this price for one."""

    key: str
    quantity: int
    price: int


def accept(
    *, buyer: Character | None, lines: Sequence[Wanted], by: Member, balance: int | None = None
) -> int:
    """Pay for every line in order, or else for none, and return the total.

    `balance` is what the purse held when the basket was proposed. If that has changed, the basket
    is refused, so that a second copy of its page cannot buy it again.
    """
    with locked(by.campaign, buyer) as campaign:
        require_payer(buyer, by)
        before = purse_of(campaign, buyer).balance
        if not lines:
            raise Invalid("The basket is empty. Tick something to buy.")
        if len({each.key for each in lines}) < len(lines):
            raise Invalid("Something is in the basket twice. Change its quantity instead.")
        if balance is not None and balance != before:
            was, now = map(campaign.money, (balance, before))
            raise Conflict(f"The purse had {was} when this basket was made, and now has {now}.")
        if (short := sum(each.price * each.quantity for each in lines) - before) > 0:
            raise Conflict(f"That is {campaign.money(short)} too much. Take something out.")
        commitments = Commitments(campaign, buyer)
        dues = {each.key: each for each in (*commitments.dues, *commitments.early_payments)}
        for line in lines:
            if line.key in dues:
                _pay(dues[line.key], line, by)
            else:
                _buy(buyer, line, by)
        if buyer:
            buyer.refresh_from_db()
        return before - purse_of(campaign, buyer).balance


def _pay(due: Due, line: Wanted, by: Member) -> None:
    """Pay what was agreed towards a debt, or what is owed if that is now less."""
    agreed = line.price * line.quantity
    if agreed < due.amount and not due.can_be_part_paid:
        raise Conflict(f"{due.name} now costs {by.campaign.money(due.amount)}.")
    if not agreed:
        raise Invalid(f"{due.name} needs a price above zero.")
    due.pay(min(agreed, due.amount), by)


def _buy(buyer: Character | None, line: Wanted, by: Member) -> None:
    """Buy one line's ware and, if it is an upgrade that is worn, equip it."""
    if buyer:
        buyer.refresh_from_db()
    shop = Shop(by.campaign)
    shopper = Shopper(shop, buyer)
    if not (listing := shopper.listing(line.key)):
        if line.key.startswith(RELOAD):
            raise Conflict("Reloads go with their gun. Tick the gun, or untick its reloads.")
        raise Conflict("Something in the basket is no longer on sale, or no longer owed.")
    name = listing.entry.name
    shop.require_open()
    ware = shopper.for_sale(listing)
    if not ware or (ware.stock != 0 and not shop.returnable_quote(listing)):
        raise Invalid(f"{name} cannot go in a basket. Buy it by itself.")
    if ware.price > line.price:
        money = by.campaign.money
        raise Conflict(f"{name} has gone up to {money(ware.price)}, from {money(line.price)}.")
    advice = shopper.adviser.advise(ware) if shopper.adviser else None
    item = trade.buy(
        buyer=buyer, goods=listing.goods, quantity=line.quantity, at_most=line.price, by=by
    )
    is_upgrade = advice and advice.need == Need.UPGRADE
    if is_upgrade and ware.slot and item.quote and not (item.equipped or item.quote.starts_off):
        inventory.equip(item=item, on=True, by=by)
