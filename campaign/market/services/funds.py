"""Chipping in towards a shared purchase."""

from contextlib import suppress

from django.core.exceptions import PermissionDenied

from campaign.characters.models import Character
from campaign.characters.services.health import require_free_to_act
from campaign.crews.lock import locked
from campaign.crews.models import Activity, Member, NewsKind
from campaign.crews.news import log, notify, withdraw
from campaign.market import hooks
from campaign.market.models import Fund, Item
from campaign.market.models.loans import tenth_of
from campaign.market.services import loans, trade, upgrades
from campaign.market.services.purses import (
    CREW_PURSE,
    purse_of,
    require_not_a_spare_character,
    require_payer,
)
from campaign.market.services.shop import Shop, require_price
from rules import money
from rules.errors import Conflict, Fault, Invalid
from rules.parsing import Json

MOST_FUNDS = 20


def start(
    *,
    buyer: Character | None,
    goods: Json,
    by: Member,
    quantity: int = 1,
    on_loan: bool = False,
    deposit: int | None = None,
) -> Activity:
    """Start a collection towards some goods or their deposit, and tell the other members."""
    with locked(by.campaign, buyer) as campaign:
        require_payer(buyer, by)
        shop = Shop(campaign)
        quote = shop.quote(goods)
        item = shop.item(quote, buyer, quantity)
        fund = Fund(
            buyer=buyer, name=str(item), goods=quote.goods, quantity=quantity, on_loan=False
        )
        if not on_loan:
            return _announce(fund, str(fund), by)
        loans.require_credit(item)
        if deposit is not None:
            loans.require_deposit(deposit, item.value * quantity, campaign)
        fund.on_loan = True
        fund.deposit = deposit
        return _announce(fund, f"the deposit on {fund}", by)


def start_for_upgrade(*, item: Item, goods: Json, by: Member) -> Activity:
    """Start a collection towards rebuilding an item as these goods."""
    with locked(by.campaign, item) as campaign:
        upgrades.require_workable(item, by)
        if item.funds.count() >= item.quantity:  # Buying one would cancel the other.
            raise Conflict(f"{item.name} already has a chip-in. Finish or cancel that first.")
        shop = Shop(campaign)
        goods = shop.describe_on_offer(upgrades.with_its_name(item, goods), item.goods).goods
        upgrades.require_a_change(item, goods)
        if not upgrades.upgrade_price(shop, item, goods).value:
            raise Conflict("That costs nothing, so there is nothing to chip in for.")
        fund = Fund(item=item, name=item.name, goods=goods, quantity=1, on_loan=False)
        return _announce(fund, str(fund), by)


def _announce(fund: Fund, purpose: str, by: Member) -> Activity:
    """Save a new collection, and tell the other members what it is for."""
    campaign = by.campaign
    campaign.require_money()
    if campaign.funds.count() >= MOST_FUNDS:
        raise Conflict(f"A campaign can have at most {MOST_FUNDS} chip-ins going.")
    fund.campaign = campaign
    fund.by = by
    fund.save()
    said = f"{by} has started a chip-in for {purpose}."
    for member in campaign.members.present().exclude(pk=by.pk):
        notify(member.pk, said, fund.get_absolute_url(), kind=NewsKind.NEEDS_YOU)
    return log(campaign, said, by)


def withdraw_notices(instance: Fund, **signal: object) -> None:
    """Stop asking members to chip in, however the collection has ended."""
    withdraw(instance.campaign_id, instance.get_absolute_url())


def _price(shop: Shop, fund: Fund) -> int:
    """Return today's price of the whole purchase, or refuse if it is off the shelves."""
    if fund.item:
        return upgrades.upgrade_price(shop, fund.item, fund.goods).value
    return shop.quote(fund.goods, fund.buyer).price.value * fund.quantity


def price_today(shop: Shop, fund: Fund) -> int | None:
    """Return the price of the whole purchase, or None while it is off the shelves."""
    with suppress(Conflict, Invalid):
        return _price(shop, fund)
    return None


def amount_needed(fund: Fund, price: int) -> int:
    """Return what the pledges must come to, at this price."""
    return min(price, max(fund.deposit or 0, tenth_of(price))) if fund.on_loan else price


def still_needed(fund: Fund, price: int, besides: Character | None) -> int:
    """Return what one payer would have to pledge for the purchase to go ahead."""
    others = sum(each.amount for each in fund.pledges.exclude(payer=besides))
    return max(0, amount_needed(fund, price) - others)


def pledge(
    *, fund: Fund, payer: Character | None, amount: int, by: Member, at_most: int | None = None
) -> Activity:
    """Replace the payer's pledge. A pledge of 0 withdraws it."""
    with locked(by.campaign, fund, payer) as campaign:
        require_payer(payer, by)
        purse = purse_of(campaign, payer)
        if amount > purse.balance:
            raise Invalid(Fault("amount", f"{purse} has only {campaign.money(purse.balance)}."))
        fund.pledges.filter(payer=payer).delete()
        if not amount:
            return log(campaign, f"{purse} is no longer chipping in for {fund}.", by)
        if (fund.item.holder if fund.item else fund.buyer) != payer:
            require_not_a_spare_character(payer, by)
        price = _price(Shop(campaign), fund)
        require_price(campaign, price, at_most)
        fund.pledges.create(payer=payer, amount=amount, price=price)
        return log(campaign, f"{purse} chips in {campaign.money(amount)} for {fund}.", by)


def complete(*, fund: Fund, by: Member, at_most: int | None = None, on_order: bool = False) -> Item:
    """Buy a collection's goods with its pledges, on a loan if they do not cover the whole price.

    Pledges above the price are scaled down. `at_most` is the price that the buyer has just seen;
    without one, it is the price pledged at. A closing buys `on_order`, even for someone who is not
    free to go shopping.
    """
    with locked(by.campaign, fund) as campaign:
        if not on_order:
            require_free_to_act(fund.buyer, by)
        payments = [(each.payer, each.amount) for each in fund.pledges.select_related("payer")]
        shop = Shop(campaign)
        pledged = sum(amount for _, amount in payments)
        price = _price(shop, fund)
        require_price(campaign, price, fund.agreed_price if at_most is None else at_most)
        if (short := amount_needed(fund, price) - pledged) > 0:
            raise Conflict(f"{fund} needs {campaign.money(short)} more.")
        if pledged >= price:
            parts = money.apportion(price, [amount for _, amount in payments])
            payments = [(payer, part) for (payer, _), part in zip(payments, parts, strict=True)]
        campaign.funds.filter(pk=fund.pk).delete()
        if fund.item:
            item = _upgrade(fund, fund.item, payments, by)
        else:
            quote = shop.quote(fund.goods, fund.buyer)
            item = shop.take_from_stock(quote, fund.buyer, fund.quantity)
            pay = loans.open_with_deposit if pledged < price else trade.pay_for
            pay(item, payments, by)
        how = "bought on a loan" if pledged < price else "bought"
        who = ", ".join(
            f"{campaign.money(part)} from {payer or CREW_PURSE}" for payer, part in payments
        )
        what = f"An upgrade to {item}" if fund.item else item
        log(campaign, f"{what} was {how}, with {who}.", by)
        return item


def _upgrade(fund: Fund, item: Item, payments: trade.Payments, by: Member) -> Item:
    """Rebuild a collection's item, if whoever started that still has a say over it."""
    if not item.is_controlled_by(fund.by):
        raise Conflict(f"{item.name} has changed hands since this chip-in began.")
    if item.holder:
        item.holder.require_active()
    upgrades.require_at_the_workshop(item, by)
    goods = fund.goods
    if hooks.deeds.covers(item):  # A ship may have been renamed meanwhile.
        goods = goods | {"name": item.goods.get("name", "")}
    return upgrades.rebuild(item, goods, payments, by)


def cancel(*, fund: Fund, by: Member) -> Activity:
    """Call off a collection. Only whoever started it, or a GM, can."""
    if fund.by_id != by.pk and not by.is_gm:
        raise PermissionDenied(
            f"Only whoever started it, or {by.campaign.rules.gm}, can cancel it."
        )
    with locked(by.campaign, fund):
        fund.delete()
        return log(by.campaign, f"The chip-in for {fund} is cancelled.", by)
