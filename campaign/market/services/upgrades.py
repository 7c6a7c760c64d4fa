"""Rebuilding an item to a new design, and returning that work."""

from collections import Counter

from django.forms import model_to_dict

from campaign.characters.services.health import require_free_to_act, require_out_of_the_fight
from campaign.core.forms import max_length_of
from campaign.core.paths import path_to
from campaign.crews.lock import locked
from campaign.crews.models import Activity, Member
from campaign.crews.news import log, notify
from campaign.ledger.models import Kind
from campaign.market import hooks
from campaign.market.models import Item
from campaign.market.services import inventory, naming
from campaign.market.services.purses import refund, spend
from campaign.market.services.shop import Shop, require_price
from campaign.market.services.trade import Payments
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
    old = shop.quote(item.goods, owned=item.goods)
    new = shop.quote(goods, owned=item.goods)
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
        require_workable(item, by)
        shop = Shop(campaign, by)
        shop.require_terms(terms)
        price = upgrade_price(shop, item, goods).value
        require_price(campaign, price, at_most)
        return rebuild(item, goods, [(None if crew_pays else item.holder, price)], by)


def rebuild(item: Item, goods: Json, payments: Payments, by: Member) -> Item:
    """Take the payments, and rebuild one of a stack as these goods. Call inside locked()."""
    campaign = by.campaign
    campaign.require_money()
    shop = Shop(campaign)
    shop.require_open()
    quote = shop.describe(with_its_name(item, goods))
    require_a_change(item, quote.goods)
    keeps_name = hooks.deeds.covers(item) and quote.goods.get("name") == item.goods.get("name")
    shop.remove_stock(_added_parts(shop, item.goods, goods))
    item = inventory.split(item, 1)
    price = sum(amount for _, amount in payments)
    before = model_to_dict(item, KEPT) | {"era": campaign.era}
    item.wear = _wear_after(item.wear, item.goods, quote.goods, by)
    _change_design(item, item.name if keeps_name else quote.name, quote.goods, price, by)
    item.earlier_designs = [*item.earlier_designs, before][-MOST_KEPT:]
    item.save()
    reason = f"Bought an upgrade to {before['name']}"
    item.upgrades.add(
        *(spend(payer, amount, Kind.PURCHASE, reason, by) for payer, amount in payments if amount)
    )
    log(campaign, f"{before['name']} was rebuilt for {campaign.money(price)}.", by)
    return item


def with_its_name(item: Item, goods: Json) -> Json:
    """Return a new design for an item. A ship keeps its name, unless the design has another."""
    if hooks.deeds.covers(item) and not goods.get("name"):
        return goods | {"name": item.goods.get("name", "")}
    return goods


def require_a_change(item: Item, goods: Json) -> None:
    """Refuse a new design that is the same as the old, or that the item could not take."""
    if goods == item.goods:
        raise Invalid("Nothing has been changed.")
    hooks.deeds.check_rebuilding(item, goods)


def _change_design(item: Item, name: str, goods: Json, price: int, by: Member) -> None:
    """Save an item with a new design, whose price is added to its value.

    That cancels its chip-ins: each holds a whole design, so buying one would undo this work.
    """
    for fund in item.funds.all():
        said = f"The chip-in for {fund} is cancelled, because its design has changed since."
        fund.delete()
        notify(fund.by_id, log(by.campaign, said, by).text, path_to("loans", by.campaign_id))
    old_goods = item.goods
    item.goods = goods
    item.name = name[: max_length_of(Item, "name")]
    item.value += price
    item.save()
    naming.rename_what_pays_for(item)
    hooks.deeds.after_rebuilding(item, old_goods, price, by)


def _wear_after(wear: Json, old: Json, new: Json, by: Member) -> Json:
    """Return what becomes of an item's wear when it is rebuilt from the old goods to the new."""
    return hooks.GAMES[by.campaign.game].wear_after_refit(wear, old, new)


def _is_used_since_upgrade(item: Item, by: Member) -> bool:
    before = item.earlier_designs[-1]
    return bool(item.wear != _wear_after(before["wear"], before["goods"], item.goods, by))


def why_not_returnable(item: Item, member: Member) -> str:
    """Return why this member cannot have an item's last upgrade refunded, or "" if they can."""
    if not item.earlier_designs:
        return f"{item.name} has no upgrade to return."
    if item.wrecked:
        return f"{item.name} is a wreck."
    if _is_used_since_upgrade(item, member) and not member.is_gm:
        return f"{item.name} has been used since."
    if item.earlier_designs[-1]["era"] != member.campaign.era and not member.is_gm:
        return "A session has opened, ended or closed since this was upgraded."
    return ""


def return_upgrade(*, item: Item, by: Member, upgrades_seen: int | None = None) -> Activity:
    """Undo an item's latest upgrade, and refund the purses that paid for it.

    `upgrades_seen` is how many the item had when the caller's page was opened.
    """
    with locked(by.campaign, item) as campaign:
        require_workable(item, by)
        if why_not := why_not_returnable(item, by):
            raise Conflict(why_not)
        if upgrades_seen not in (None, len(item.earlier_designs)):
            raise Conflict(f"{item.name} has been rebuilt since this page opened. Look again.")
        is_used = _is_used_since_upgrade(item, by)
        before = item.earlier_designs.pop()
        said = f"The upgrade to {before['name']} went back to the shop."
        hooks.deeds.check_rebuilding(item, before["goods"])
        price = unrefunded = item.value - before["value"]
        for payment in item.upgrades.all():  # The latest come first. A chip-in made several.
            if unrefunded > 0:
                reason = f"Returned an upgrade to {before['name']}"
                purse = refund(payment, payment.amount, reason, by).destination
                item.upgrades.remove(payment)
                unrefunded -= payment.amount
                said += f" {purse} got {campaign.money(payment.amount)}."
        shop = Shop(campaign)
        shop.restock(_added_parts(shop, before["goods"], item.goods))
        worn = _wear_after(item.wear, item.goods, before["goods"], by)
        item.wear = worn if is_used else before["wear"]  # A gun comes back as it was taken off.
        _change_design(item, before["name"], before["goods"], -price, by)
        return log(campaign, said, by)


def require_workable(item: Item, by: Member) -> None:
    """Refuse, unless this member can have the item rebuilt now."""
    item.require_control(by)
    require_at_the_workshop(item, by)


def require_at_the_workshop(item: Item, by: Member) -> None:
    """Refuse, if the item or its holder is in a fight, or the item is in pawn."""
    require_free_to_act(item.holder, by)
    require_out_of_the_fight(item, by)
    item.require_at_hand()


def _added_parts(shop: Shop, old: Json, new: Json) -> Counter[str]:
    """Return the fitted wares that the new design has and the old one lacks, by listing."""
    had = Counter(shop.describe(old).fitted_listings)
    return Counter(shop.describe(new).fitted_listings) - had
