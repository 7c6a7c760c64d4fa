"""The ammunition that an item's guns take."""

from campaign.games.machinations.selectors.content import content_of
from campaign.market.models import Item
from rules.machinations.equipment.hulls import Hull
from rules.parsing import Json


def reloads_for(item: Item) -> list[Json]:
    """Return the goods of a magazine for the item, if it is a gun, and for each fitted gun."""
    kinds = content_of(item.campaign).wares.kinds
    hull = kinds["repair"].get(item.goods.get("base", ""))
    scale = {"scale": hull.scale} if isinstance(hull, Hull) else {}
    return [
        scale | goods | {"kind": "reload"}
        for goods in (item.goods, *item.goods.get("weapons", []))
        if goods.get("kind") in ("ranged-weapon", "exotech") and goods["base"] in kinds["reload"]
    ]
