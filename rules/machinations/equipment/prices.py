"""What anything costs by the book (M29-M36)."""

from fractions import Fraction
from math import ceil, floor

from rules.errors import refuse
from rules.explained import Explained
from rules.game import HouseRules
from rules.goods import Quote
from rules.machinations import house_rules
from rules.machinations.equipment import design_limits, exotech
from rules.machinations.equipment.craft import CraftSheet
from rules.machinations.equipment.cybernetics import Implant
from rules.machinations.equipment.finished_items import (
    describe_damage_types,
    describe_homebrew_effects,
    describe_options,
    finished_ware,
    name_of,
)
from rules.machinations.equipment.gear import QUALITIES, Gear, Ware
from rules.machinations.equipment.goods import STANDARD, Goods, courier_rate
from rules.machinations.equipment.holdings import Due
from rules.machinations.equipment.hulls import Hull
from rules.machinations.equipment.options import cumulative
from rules.machinations.equipment.weapons_and_armour import Armour, Forcefield, Weapon
from rules.money import coins
from rules.wording import with_count

TENTH = Fraction(1, 10)


def quote(goods: Goods, switched_on: HouseRules) -> Quote:
    """Return the price and description of the goods, or raise `Invalid` if they cannot be built."""
    refuse(design_limits.faults(goods))
    if goods.kind in ("reload", "repair"):
        return _quote_reload_or_repair(goods, switched_on)
    ware = goods.ware
    name = name_of(goods)
    if goods.quality != STANDARD:
        name = f"{name} ({QUALITIES[goods.quality].name.lower()})"
    return Quote(
        goods=goods.as_json(),
        name=name,
        price=price(goods, switched_on),
        summary=ware.summary,
        facts=_facts(goods),
        listing=f"{goods.kind}/{goods.base}",
        shelf=ware.section,
        equippable=isinstance(goods.works_as, Armour | Forcefield | Weapon),
        slot=_slot(goods.works_as),
        final=isinstance(ware, Implant) or _is_service(ware),
        fitted=isinstance(ware, Implant),
        single=isinstance(ware, Implant | Hull),
        on_credit=isinstance(ware, Hull) or (ware.section == "Housing" and not _is_service(ware)),
        due=isinstance(ware, Due),
        unlisted=goods.unlisted,
        is_homebrew=ware.is_homebrew,
        fittings=[
            (quote(w.model_copy(update={"scale": None}), switched_on), _times_paid(ware, w))
            for w in goods.weapons
        ],
    )


def price(goods: Goods, switched_on: HouseRules) -> Explained:
    """Return what the goods cost: the base, each option, fitted weapons and then the quality."""
    ware = goods.ware
    if goods.hit_dice:
        # M30: training multipliers add up with no 1 to start from.
        base = coins(goods.hit_dice**3)
        trained = [(f"{each.name} ×{each.rate}", int(base * each.rate)) for each, _ in goods.picked]
        return Explained.of(*trained or [(f"{goods.hit_dice} Hit Dice, cubed", base)])
    total = Explained.of((ware.name, ware.price))
    if rate := courier_rate(ware):
        total = Explained.of((f"{float(rate):.0%} of the parcel", ceil(goods.parcel_value * rate)))
    for label, multiplier in _multipliers(goods, switched_on):
        total = total.plus((f"{label} ({float(multiplier):+g})", int(ware.price * multiplier)))
    total = total.brought_to(max(total.value, ware.price // 4), "At least a quarter of the base")
    for weapon in goods.weapons:
        total = total.plus(*_fitted_weapon_parts(ware, weapon, price(weapon, switched_on).value))
    quality = QUALITIES[goods.quality]
    return total.brought_to(
        ceil(total.value * quality.factor), f"{quality.name} ×{float(quality.factor):g}"
    )


def _multipliers(goods: Goods, switched_on: HouseRules) -> list[tuple[str, Fraction]]:
    """Return the label of each option and mount, and the share of the base price that it adds."""
    found = []
    for extra, picks in goods.picked:
        priced = cumulative(extra) if house_rules.CUMULATIVE_SHIELDS.key in switched_on else extra
        found.append((with_count(extra.name, picks), priced.multiplier(picks)))
    if isinstance(goods.ware, Hull):
        automated = (
            goods.picks("automatic-systems") if house_rules.AUTO_GUNS.key in switched_on else 0
        )
        found.append(("Weapon controls", TENTH * max(0, len(goods.weapons) - automated)))
    if isinstance(goods.ware, Armour):
        for weapon in goods.weapons:
            ware = weapon.ware
            assert isinstance(ware, Weapon)
            is_small = ware.expertise in ("one-handed", "pistol")
            found.append(("Built-in mount", TENTH * (2 if is_small else 5)))
    return found


def _times_paid(host: Ware, weapon: Goods) -> int:
    """Return how many times over a weapon's price is paid when it is fitted to this host."""
    if isinstance(host, Hull):
        return weapon.scale or host.scale
    return 2 if isinstance(host, Implant) else 1


def _fitted_weapon_parts(host: Ware, weapon: Goods, cost: int) -> list[tuple[str, int]]:
    """Return what fitting a weapon of this cost adds to its host's price, as labelled parts."""
    name = name_of(weapon)
    times = _times_paid(host, weapon)
    if isinstance(host, Hull):
        return [(f"{name} at Scale {times}", cost * times)]
    if isinstance(host, Implant):
        return [(f"{name} ×{times}", cost * times), ("Fitting", coins(5))]
    if isinstance(host, Weapon):
        attached = weapon.ware
        assert isinstance(attached, Weapon)
        return [(name, cost), ("Attachment", coins(3 if attached.size == "small" else 5))]
    return [(name, cost)]


def _quote_reload_or_repair(goods: Goods, switched_on: HouseRules) -> Quote:
    """Return the quote for one reload (M24), or for one hit point of repairs.

    The book gives no price for repairs, so that one is the app's.
    """
    ware = goods.ware
    if goods.kind == "repair":
        cost = Explained.of(("A hundredth of the hull's price", ware.price // 100))
        said = "A shipyard mends one hit point."
        return Quote(goods.as_json(), "Repairs", cost, said, [], shelf=ware.section, final=True)
    cost = Explained.of(("An ExoTech magazine", exotech.RELOAD))
    if ware.price:
        twentieth = floor(
            Fraction(price(goods, switched_on).value * (goods.scale or 1), 20) + Fraction(1, 2)
        )
        cost = Explained.of(("A twentieth of the weapon's price", twentieth))
    name = f"Reload for {name_of(goods)}"
    said = "One magazine, spent when an Ammo Save fails."
    return Quote(goods.as_json(), name, cost, said, [], shelf="Ranged weapons")


def _facts(goods: Goods) -> list[str]:
    """Return the goods' figures, options and fitted weapons, as short phrases."""
    fitted = [f"{name_of(each)} ({finished_ware(each).features[0]})" for each in goods.weapons]
    if isinstance(goods.ware, Hull):
        return [*CraftSheet(goods).features, *fitted]
    size = [f"{goods.hit_dice} HD"] if goods.hit_dice else []
    return [
        *finished_ware(goods).features,
        *size,
        *filter(None, [describe_damage_types(goods)]),
        *describe_options(goods),
        *describe_homebrew_effects(goods),
        *fitted,
    ]


def _is_service(ware: Ware) -> bool:
    """Return whether the ware is a service, which cannot be sold on or returned."""
    return isinstance(ware, Gear) and ware.service


def _slot(ware: Ware) -> str:
    """Return the slot that the ware is worn in, or "". There is one of each (M22)."""
    if isinstance(ware, Armour):
        return "layer" if ware.sides == 1 else "suit"
    return "forcefield" if isinstance(ware, Forcefield) else ""
