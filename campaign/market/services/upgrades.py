"""Rebuilding an item to a new design, and returning that work."""

from collections import Counter

from django.forms import model_to_dict

from campaign.characters.services.health import require_free_to_act, require_out_of_the_fight
from campaign.core.forms import max_length_of
from campaign.crews.lock import locked
from campaign.crews.models import Activity, Member
from campaign.crews.news import log
from campaign.ledger.models import Kind
from campaign.market.models import Item
from campaign.market.services import inventory
from campaign.market.services.purses import refund, spend
from campaign.market.services.shop import Shop, require_price
from rules.errors import Conflict, Fault, Invalid
from rules.explained import Explained
from rules.parsing import Json

KEPT = ("name", "goods", "value", "wear")
"""The fields of an item that each of its `earlier_designs` keeps, beside the campaign's `era`."""
MOST_KEPT = 20


def upgrade_price(shop: Shop, item: Item, goods: Json) -> Explained:
    """Return the price of rebuilding an item as these goods: today's difference, or nothing."""
    if not item.can_be_rebuilt:
        raise Conflict(f"{item.name} cannot be rebuilt.")
    old = shop.quote(item.goods)
    new = shop.quote(goods)
    if new.listing != old.listing:
        raise Invalid(
            Fault("base", "An upgrade keeps its base. Sell this and buy another instead.")
        )
    return new.price.plus(("As it is now", -old.price.value)).at_least(0)


def upgrade(
    *,
    item: Item,
    goods: Json,
    by: Member,
    crew_pays: bool = False,
    at_most: int | None = None,
    terms: int | None = None,
) -> Item:
    """Rebuild one of a stack to a new design."""
    with locked(by.campaign, item) as campaign:
        _require_workable(item, by)
        campaign.require_money()
        shop = Shop(campaign)
        shop.require_open()
        shop.require_terms(terms)
        price = upgrade_price(shop, item, goods).value
        quote = shop.describe(goods)
        require_price(campaign, price, at_most)
        if quote.goods == item.goods:
            raise Invalid("Nothing has been changed.")
        shop.remove_stock(_added_parts(shop, item.goods, goods))
        item = inventory.split(item, 1)
        before = model_to_dict(item, KEPT) | {"era": campaign.era}
        item.earlier_designs = [*item.earlier_designs, before][-MOST_KEPT:]
        item.goods = quote.goods
        item.name = quote.name[: max_length_of(Item, "name")]
        item.value += price
        item.save()
        if price:
            payer = None if crew_pays else item.holder
            reason = f"Bought an upgrade to {before['name']}"
            item.upgrades.add(spend(payer, price, Kind.PURCHASE, reason, by))
        log(campaign, f"{before['name']} was rebuilt for {campaign.money(price)}.", by)
        return item


def return_upgrade(*, item: Item, by: Member, upgrades_seen: int | None = None) -> Activity:
    """Undo an item's latest upgrade, and refund the purse that paid for it.

    `upgrades_seen` is how many the item had when the caller's page was opened.
    """
    with locked(by.campaign, item) as campaign:
        _require_workable(item, by)
        if why_not := item.why_upgrade_not_returnable(by):
            raise Conflict(why_not)
        if upgrades_seen not in (None, len(item.earlier_designs)):
            raise Conflict(f"{item.name} has been rebuilt since this page opened. Look again.")
        before = item.earlier_designs.pop()
        said = f"The upgrade to {before['name']} went back to the shop."
        payment = item.upgrades.first()
        if payment and item.value > before["value"]:
            reason = f"Returned an upgrade to {before['name']}"
            purse = refund(payment, payment.amount, reason, by).destination
            item.upgrades.remove(payment)
            said += f" {purse} got {campaign.money(payment.amount)}."
        shop = Shop(campaign)
        shop.restock(_added_parts(shop, before["goods"], item.goods))
        item.name = before["name"]
        item.goods = before["goods"]
        item.value = before["value"]
        item.save()
        return log(campaign, said, by)


def _require_workable(item: Item, by: Member) -> None:
    """Refuse, unless this member can have the item rebuilt now."""
    item.require_control(by)
    require_free_to_act(item.holder, by)
    require_out_of_the_fight(item, by)
    item.require_at_hand()


def _added_parts(shop: Shop, old: Json, new: Json) -> Counter[str]:
    """Return the fitted wares that the new design has and the old one lacks, by listing."""
    had = Counter(shop.describe(old).fitted_listings)
    return Counter(shop.describe(new).fitted_listings) - had
