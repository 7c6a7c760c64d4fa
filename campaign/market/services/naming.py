"""Giving an item a new name."""

from campaign.market.models import Item
from campaign.market.services.standing_orders import loan_label


def rename(item: Item, name: str) -> None:
    """Rename an item, with its design, its earlier ones and its loan. Call inside locked()."""
    campaign = item.campaign
    item.goods = campaign.rules.quote(item.goods | {"name": name}, campaign.house_rules).goods
    item.name = name
    for design in item.earlier_designs:
        design["name"] = name
        design["goods"]["name"] = name
    item.save()
    rename_what_pays_for(item)


def rename_what_pays_for(item: Item) -> None:
    """Give an item's name to its chip-ins, its loan and the standing orders that pay that."""
    item.funds.update(name=item.name)
    loan = item.loan
    if loan and item.quantity == loan.items.count() == 1:
        loan.name = item.name
        loan.save(update_fields=["name"])
        for order in loan.orders.all():
            order.label = loan_label(order.kind, loan)
            order.save()
