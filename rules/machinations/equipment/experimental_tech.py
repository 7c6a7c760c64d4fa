"""Experimental Tech's boosts, which are counted in the `wear` of the item that has them."""

from collections.abc import Mapping
from dataclasses import replace

from rules.machinations.content.tally import stepped
from rules.machinations.equipment.finished_items import DAMAGE_DICE, finished_ware, name_of
from rules.machinations.equipment.gear import Ware
from rules.machinations.equipment.goods import Goods
from rules.machinations.equipment.hulls import Hull
from rules.machinations.equipment.options import CRAFT_SAVES
from rules.machinations.equipment.weapons_and_armour import Armour, Forcefield, Weapon

SKILL = "experimental-tech"
SOURCE = "Experimental Tech"
TUNED = "tuned:"


def possible_boosts(goods: Goods) -> dict[str, str]:
    """Return the label of each boost that these goods can take, by its key in `wear`.

    A weapon's key ends in its mount.
    """
    found = {}
    ware = goods.works_as
    match ware:
        case Hull():
            found = {"hit-points": "+10% hit points", "defence": "+1 Defence"}
            found |= {"armour": "a bigger armour die"}
            found |= {save.value: f"+1 {save.label}" for save in CRAFT_SAVES}
        case Armour():
            found = {"armour": "a bigger armour die"} if ware.sides > 1 else {}
            found |= {"protection": "+1 protection"}
        case Forcefield():
            found = {"field": "+1 or +10% absorbed" if ware.absorbs else "+1 Ranged Defence"}
    for mount, each in enumerate([goods, *goods.weapons]):
        if isinstance(each.works_as, Weapon):
            which = f" for weapon {mount}, {name_of(each)}" if mount else ""
            found[f"accuracy:{mount}"] = f"+1 to hit{which}"
            found[f"damage:{mount}"] = f"a bigger damage die{which}"
    return {TUNED + key: label for key, label in found.items()}


def boosts(wear: Mapping[str, int], figure: str) -> tuple[str, int]:
    """Return how many boosts an item has on this figure, as a labelled part of a total."""
    return SOURCE, wear.get(TUNED + figure, 0)


def boosted_ware(goods: Goods, wear: Mapping[str, int], mount: int = 0) -> Ware:
    """Return the finished ware with its boosted dice and fields.

    Flat bonuses are left to `boosts`.
    """
    ware = finished_ware(goods)
    match ware:
        case Weapon():
            size = DAMAGE_DICE.index(ware.sides) + boosts(wear, f"damage:{mount}")[1]
            return replace(ware, sides=DAMAGE_DICE[min(size, len(DAMAGE_DICE) - 1)])
        case Armour() if ware.sides > 1:
            return replace(ware, sides=stepped(ware.sides, boosts(wear, "armour")[1]))
        case Forcefield(absorbs=0):
            return replace(ware, deflects=ware.deflects + boosts(wear, "field")[1])
        case Forcefield():
            gain = max(1, ware.absorbs // 10) * boosts(wear, "field")[1]
            return replace(ware, absorbs=ware.absorbs + gain)
    return ware
