"""Buying from the shop, selling to it, and returning a purchase."""

from collections.abc import Sequence
from contextlib import nullcontext

from django.db.models import Q

from campaign.characters.models import SHEET_RELATIONS, Character
from campaign.characters.services.health import require_free_to_act, require_out_of_the_fight
from campaign.core.prepared import prefetch
from campaign.crews.lock import locked
from campaign.crews.models import Activity, Campaign, Member
from campaign.crews.news import log
from campaign.ledger import services as ledger
from campaign.ledger.models import Kind, Transfer
from campaign.market.models import Item
from campaign.market.services import inventory
from campaign.market.services.purses import purse_of, refund, spend
from campaign.market.services.shop import Shop, require_price
from rules import money
from rules.errors import Conflict
from rules.parsing import Json

Payments = Sequence[tuple[Character | None, int]]
AS_KIT = " as starting kit"
"""How the receipt ends for what a rolled character came with."""


def buy(
    *,
    buyer: Character | None,
    goods: Json,
    by: Member,
    quantity: int = 1,
    crew_pays: bool = False,
    at_most: int | None = None,
    terms: int | None = None,
    on_order: bool = False,
    as_kit: bool = False,
) -> Item:
    """Pay for the goods and put them in the buyer's inventory, or with no buyer, in the locker.

    A standing order is filled `on_order`, even for someone who is not free to go shopping. The
    closing that fills it holds the lock, read the buyer under it, and undoes a refused order.
    What the dice pick for a new character is bought `as_kit`, which is left out of the log.
    """
    campaign = by.campaign
    with nullcontext() if on_order else locked(campaign, buyer):
        if buyer:
            buyer.require_control(by)
            prefetch([buyer], *SHEET_RELATIONS)
        if not on_order:
            require_free_to_act(buyer, by)
        if crew_pays or not buyer:
            campaign.require_money()
        shop = Shop(campaign, None if on_order else by)
        shop.require_terms(terms)
        quote = shop.quote(goods, buyer, is_single=quantity == 1)
        full_price = shop.quote(goods, buyer) if shop.has_discounts else quote
        item = shop.take_from_stock(quote, buyer, quantity)
        require_price(campaign, item.value, at_most)
        price = item.value * quantity
        pay_for(item, [(None if crew_pays else buyer, price)], by, as_kit)
        if quote.price != full_price.price and (discount := shop.discount_on(full_price, buyer)):
            discount.receipt = item.receipt
            discount.save()
        if buyer:
            buyer.refresh_from_db(
                fields=SHEET_RELATIONS
            )  # Forgets what was prefetched, and asks nothing.
        if as_kit:
            return item
        whose = " from the crew purse" if crew_pays or not buyer else ""
        said = f"{buyer or 'The crew'} bought {item} for {campaign.money(price)}{whose}."
        log(campaign, f"{said} {item.summary}" if item.fitted else said, by)
        return item


def pay_for(item: Item, payments: Payments, by: Member, as_kit: bool = False) -> None:
    """Take the payments, keep their receipts and stow the item. Call inside locked()."""
    receipts = []
    for payer, amount in payments:
        reason = f"Bought {item}"
        if as_kit:
            reason += AS_KIT
        elif item.holder not in (None, payer):
            reason += f" for {item.holder}"
        if amount:
            receipts.append(spend(payer, amount, Kind.PURCHASE, reason, by))
    item.receipt = receipts[0] if receipts else None
    inventory.stow(item).shares.add(*receipts[1:])


def sell(*, item: Item, by: Member, quantity: int | None = None) -> Activity:
    """Sell some or all of a stack for half its value, which goes to its holder's purse."""
    with locked(by.campaign, item) as campaign:
        require_saleable(item, by)
        sold = inventory.take(item, quantity)
        if not (price := sold.value * sold.quantity // 2):
            raise Conflict(f"Nobody will pay anything for {sold}. Use it up or give it away.")
        purse = purse_of(campaign, sold.holder)
        ledger.post(purse, price, kind=Kind.SALE, reason=f"Sold {sold}", by=by)
        return log(
            campaign, f"{sold.holder or 'The crew'} sold {sold} for {campaign.money(price)}.", by
        )


def require_saleable(item: Item, by: Member) -> None:
    """Refuse, unless this member can sell or pawn the item now."""
    item.require_control(by)
    require_free_to_act(item.holder, by)
    require_out_of_the_fight(item, by)
    by.campaign.require_money()
    item.require_unencumbered()
    Shop(by.campaign).require_open()
    if item.treasure:
        raise Conflict("Treasure needs the right buyer. Ask the GM to fence it.")
    if item.wrecked:
        raise Conflict(f"{item.name} is a wreck.")
    if item.is_final:
        raise Conflict("A service cannot be sold on.")


def return_purchase(*, item: Item, by: Member, quantity: int | None = None) -> Activity:
    """Return a mistaken purchase to the shop, and refund the purses that paid for it in full."""
    with locked(by.campaign, item) as campaign:
        item.require_control(by)
        require_free_to_act(item.holder, by)
        require_out_of_the_fight(item, by)
        if why_not := item.why_not_returnable(by):
            raise Conflict(why_not)
        loan = item.loan
        upgrades = list(item.upgrades.all())
        receipts = item.payments
        returned = inventory.take(item, None if loan else quantity)
        if loan:
            total = sum(each.amount for each in upgrades) + loan.paid
            payments = list(loan.transfers)
        else:
            total = returned.paid
            payments = []
        said = f"{returned} went back to the shop."
        for each in _refund_in_turn([upgrades, receipts, payments], total, returned, by):
            said += f" {each.destination} got {campaign.money(each.amount)}."
        if old := inventory.equip_what_it_replaced(returned):
            said += f" {old.name} is equipped again."
        if loan:
            loan.call_in()
        Shop(campaign).restock(returned.parts)
        return log(campaign, said, by)


def _refund_in_turn(
    groups: list[list[Transfer]], total: int, returned: Item, by: Member
) -> list[Transfer]:
    """Refund up to a total: one group of payments after another, and in proportion within each."""
    refunds = []
    for group in groups:
        unrefunded = [paid.amount - sum(r.amount for r in paid.refunds.all()) for paid in group]
        parts = money.apportion(min(total, sum(unrefunded)), unrefunded)
        for payment, part in zip(group, parts, strict=True):
            if part:
                refunds.append(refund(payment, part, f"Returned {returned}", by))
        total -= sum(parts)
    return refunds


def renew_returns(campaign: Campaign, *, after: int, sessions_before: int) -> None:
    """Let what was bought or upgraded since a session ended be returned again.

    Call inside locked().

    `after` is the id of the last transfer before that ending, and `sessions_before` its number.
    """
    is_recent = Q(receipt__gt=after) | Q(loan__sessions_before__gte=sessions_before)
    campaign.items.filter(is_recent).update(era=campaign.era)
    for item in campaign.items.filter(upgrades__gt=after).distinct():
        if item.earlier_designs:
            era = item.earlier_designs[-1]["era"]
            for design in item.earlier_designs:
                if design["era"] == era:
                    design["era"] = campaign.era
            item.save()
