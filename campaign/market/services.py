"""Trading with the shop."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import prefetch_related_objects

from campaign.characters.models import KIT, Character
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.crews.news import announce, log
from campaign.ledger import services as ledger
from campaign.ledger.models import Kind
from campaign.market import inventory
from campaign.market.models import Item
from campaign.market.purses import purse_of, refund, spend
from campaign.market.stall import Stall
from rules import money
from rules.errors import Conflict, Fault, Invalid
from rules.explained import Explained
from rules.parsing import Json

Payments = Sequence[tuple[Character | None, int]]


def buy(
    *,
    buyer: Character | None,
    goods: Json,
    by: Member,
    quantity: int = 1,
    crew_pays: bool = False,
    at_most: int | None = None,
    terms: int | None = None,
) -> Item:
    """Pay for the goods and put them in the buyer's inventory, or with no buyer, in the locker."""
    with locked(by.campaign, buyer) as campaign:
        if buyer:
            buyer.require_control(by)
            prefetch_related_objects([buyer], *KIT)
        if crew_pays or not buyer:
            campaign.require_money()
        (stall := Stall(campaign)).require_terms(terms)
        item = stall.take_from_stock(stall.quote(goods, buyer), buyer, quantity)
        if at_most is not None and item.value > at_most:
            raise Conflict(f"The price has gone up to {campaign.money(item.value)}.")
        price = item.value * quantity
        pay_for(item, [(None if crew_pays else buyer, price)], by)
        if buyer:
            buyer.refresh_from_db(fields=KIT)  # Forgets what was prefetched, and asks nothing.
        whose = " from the crew purse" if crew_pays or not buyer else ""
        said = f"{buyer or 'The crew'} bought {item} for {campaign.money(price)}{whose}."
        log(campaign, f"{said} {item.summary}" if item.fitted else said, by)
        return item


def pay_for(item: Item, payments: Payments, by: Member) -> None:
    """Take the payments, keep their receipts and stow the item. Needs the lock."""
    receipts = []
    for payer, amount in payments:
        reason = f"Bought {item}" + (
            f" for {item.holder}" if item.holder not in (None, payer) else ""
        )
        receipts += [spend(payer, amount, Kind.PURCHASE, reason, by)] if amount else []
    item.receipt = receipts[0] if receipts else None
    inventory.stow(item).shares.add(*receipts[1:])


def upgrade_price(stall: Stall, item: Item, goods: Json) -> Explained:
    """The difference at today's prices. Taking something off is free, and refunds nothing."""
    if not item.can_be_rebuilt:
        raise Conflict(f"{item.name} cannot be rebuilt.")
    old, new = stall.quote(item.goods), stall.quote(goods)
    if new.listing != old.listing:
        raise Invalid(
            Fault("base", "An upgrade keeps its base. Sell this and buy another instead.")
        )
    return new.price.plus(("As it is now", -old.price.value)).at_least(0)


def upgrade(*, item: Item, goods: Json, by: Member, crew_pays: bool = False) -> Item:
    """Rebuild one of a stack to a new design."""
    with locked(by.campaign, item) as campaign:
        item.require_control(by)
        campaign.require_money()
        item.require_at_hand()
        (stall := Stall(campaign)).require_open()
        price, quote = upgrade_price(stall, item, goods).value, stall.describe(goods)
        if quote.goods == item.goods:
            raise Invalid("Nothing has been changed.")
        stall.draw(
            Counter(quote.fitted_listings) - Counter(stall.describe(item.goods).fitted_listings)
        )
        was, item = item.name, inventory.split(item, 1)
        item.goods, item.name, item.value = quote.goods, quote.name[:120], item.value + price
        item.save()
        if price:
            payer, reason = None if crew_pays else item.holder, f"Bought an upgrade to {was}"
            item.upgrades.add(spend(payer, price, Kind.PURCHASE, reason, by))
        log(campaign, f"{was} was rebuilt for {campaign.money(price)}.", by)
        return item


def sell(*, item: Item, by: Member, quantity: int | None = None) -> str:
    """Half its value goes to whoever holds it."""
    with locked(by.campaign, item) as campaign:
        require_saleable(item, by)
        sold = inventory.take(item, quantity)
        if not (price := sold.value * sold.quantity // 2):
            raise Conflict(f"Nobody will pay anything for {sold}. Use it up or give it away.")
        purse = purse_of(campaign, sold.holder)
        ledger.post(purse, price, kind=Kind.SALE, reason=f"Sold {sold}", by=by)
        return announce(f"{sold.holder or 'The crew'} sold {sold} for {campaign.money(price)}.", by)


def require_saleable(item: Item, by: Member) -> None:
    item.require_control(by)
    by.campaign.require_money()
    item.require_unencumbered()
    Stall(by.campaign).require_open()
    if item.treasure:
        raise Conflict("Treasure needs the right buyer. Ask the GM to fence it.")
    if item.wrecked:
        raise Conflict(f"{item.name} is a wreck.")
    if item.is_final:
        raise Conflict("A service cannot be sold on.")


def give_back(*, item: Item, by: Member, quantity: int | None = None) -> str:
    """Return a mistaken purchase. The purses that paid for it are refunded in full."""
    with locked(by.campaign, item) as campaign:
        item.require_control(by)
        if why_not := item.why_not_returnable(by):
            raise Conflict(why_not)
        loan, upgrades, payments = item.loan, list(item.upgrades.all()), item.payments
        returned = inventory.take(item, None if loan else quantity)
        left = sum(each.amount for each in upgrades) + loan.paid if loan else returned.paid
        said = f"{returned} went back to the shop."
        for group in (upgrades, payments, list(loan.transfers) if loan else []):
            kept = [paid.amount - sum(r.amount for r in paid.refunds.all()) for paid in group]
            parts = money.apportion(min(left, sum(kept)), kept)
            for payment, part in zip(group, parts, strict=True):
                if part:
                    purse = refund(payment, part, f"Returned {returned}", by).destination
                    said += f" {purse} got {campaign.money(part)}."
            left -= sum(parts)
        if loan:
            loan.call_in()
        Stall(campaign).restock(returned.parts)
        return announce(said, by)
