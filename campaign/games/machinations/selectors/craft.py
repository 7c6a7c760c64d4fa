"""Reading a ship or a vehicle, which is an item with a sheet of its own."""

from campaign.characters.models import Gauge
from campaign.market.models import Item
from campaign.market.services.shop import Shop
from rules.machinations.character.sheet import HIT_POINTS
from rules.machinations.equipment.craft import DESTROYED, CraftSheet
from rules.machinations.equipment.goods import Goods

CRAFT_KINDS = ("ship", "vehicle")


def is_craft(item: Item) -> bool:
    """Return whether an item is a ship or a vehicle."""
    return item.goods.get("kind") in CRAFT_KINDS


def craft_sheet_of(item: Item) -> CraftSheet:
    return CraftSheet(Goods.model_validate(item.goods), item.wear)


def hull_of(item: Item) -> Gauge:
    """Return a craft's hit points, as a gauge."""
    most = craft_sheet_of(item).hit_points.value
    current = max(DESTROYED, most - item.wear.get(HIT_POINTS, 0))
    return Gauge(HIT_POINTS, "Hit Points", current, most, DESTROYED)


def repair_price(shop: Shop, item: Item) -> int:
    """Return the price of repairing one of a craft's hit points."""
    return shop.quote({"kind": "repair", "base": item.goods["base"]}).price.value
