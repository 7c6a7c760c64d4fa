"""What cannot be built. Each check yields every fault that it finds."""

from collections import defaultdict
from collections.abc import Iterator

from rules.errors import Fault
from rules.machinations.equipment.craft import PLATING, QUARTERS, CraftSheet
from rules.machinations.equipment.finished_items import (
    DAMAGE_DICE,
    ammo_save,
    die_step,
    free_type,
    range_step,
)
from rules.machinations.equipment.gear import QUALITIES, Gear
from rules.machinations.equipment.goods import STANDARD, Goods, courier_rate, damage_types
from rules.machinations.equipment.hulls import SPEEDS, Hull
from rules.machinations.equipment.options import CRAFT_SAVES, LOCOMOTION
from rules.machinations.equipment.wares import NO_OPTIONS
from rules.machinations.equipment.weapons_and_armour import RANGES, Armour, RangedWeapon, Weapon


def faults(goods: Goods, mounted: bool = False) -> Iterator[Fault]:
    """Yield every rule that a design breaks. A `mounted` weapon is one on a craft."""
    yield from _detail_faults(goods, mounted)
    yield from (Fault("save_points", said) for said in _save_point_faults(goods))
    if misfits := list(_option_faults(goods)):
        yield from (Fault("options", said) for said in misfits)
    else:
        yield from (Fault("options", said) for said in _limit_faults(goods))
    yield from (Fault("weapons", said) for said in _fitted_weapon_faults(goods))


def _detail_faults(goods: Goods, mounted: bool) -> Iterator[Fault]:
    """Yield a fault for each detail that these goods cannot have, such as a quality or a Scale."""
    ware = goods.ware
    if goods.quality not in QUALITIES:
        known = ", ".join(quality.key for quality in QUALITIES)
        yield Fault("quality", f"Quality is one of {known}.")
    elif goods.quality != STANDARD and not isinstance(ware, Gear):
        yield Fault("quality", "Only general gear comes in qualities (ruling M30).")
    if goods.damage_type not in ("", *damage_types(ware)):
        free = ", ".join(damage_types(ware)) or "no"
        yield Fault("damage_type", f"{ware.name} comes with {free} damage.")
    if courier_rate(ware) and not goods.parcel_value:
        yield Fault("parcel_value", "A courier charges by what the parcel is worth.")
    if goods.parcel_value and not courier_rate(ware):
        yield Fault("parcel_value", "Only a courier needs a parcel's value.")
    if bool(goods.hit_dice) != (goods.kind == "beast"):
        yield Fault("hit_dice", "A beast is priced by its Hit Dice, and nothing else is.")
    if goods.locomotion not in ("", *(LOCOMOTION if goods.kind == "vehicle" else ())):
        yield Fault("locomotion", f"Only a vehicle chooses from {', '.join(LOCOMOTION)}.")
    if goods.scale and not (mounted or goods.kind == "reload"):
        yield Fault("scale", "Only a weapon on a craft has a Scale.")


def _save_point_faults(goods: Goods) -> Iterator[str]:
    """Yield a message if the goods cannot have their save points, or have too many."""
    hull = goods.ware
    points = goods.save_points
    if not points:
        return
    if goods.kind == "repair" or not isinstance(hull, Hull):
        yield "Only a ship or a vehicle has save points."
    elif not {*points} <= {*CRAFT_SAVES}:
        yield f"Save points go to {', '.join(CRAFT_SAVES)}."
    elif (total := sum(points.values())) > hull.hit_dice:
        yield (
            f"{hull.name} has {hull.hit_dice} save points, "
            f"and this shares out {total} (ruling M58)."
        )


def _option_faults(goods: Goods) -> Iterator[str]:
    """Yield a message for each option that is unknown, repeated too often, or in a clash."""
    known = goods.wares.options_for(goods.kind) if goods.ware is goods.works_as else NO_OPTIONS
    for key in goods.options:
        if key not in known:
            yield f"{goods.ware.name} has no option called “{key}”."
    families = defaultdict(list)
    for extra, picks in goods.picked:
        families[extra.family or extra.key].append(extra.name)
        if picks > extra.most:
            times = "once" if extra.most == 1 else f"{extra.most} times"
            yield f"{extra.name} can be taken only {times}."
    for names in families.values():
        if len(names) > 1:
            yield f"{' and '.join(names)} cannot go together (ruling M30)."
    for key, chosen in goods.choices.items():
        asking = known.get(key)
        if not (asking and asking.asks):
            yield f"There is nothing to choose for “{key}”."
        elif len(chosen) > goods.picks(key):
            yield f"{asking.name} needs one pick for each of: {', '.join(chosen)}."
        elif asking.answers and not {*chosen} <= {*asking.answers}:
            yield f"{asking.name} chooses from {', '.join(asking.answers)}."


def _limit_faults(goods: Goods) -> Iterator[str]:
    """Yield a message for each figure that the options take off the end of its scale."""
    ware = goods.ware
    picks = goods.picks
    if isinstance(ware, Armour) and picks("power-assist") > ware.penalty:
        yield (
            "Power Assist can only cancel a penalty, "
            f"and {ware.name} has {ware.penalty} (ruling M30)."
        )
    if isinstance(ware, Weapon):
        yield from _weapon_faults(goods, ware)
    if goods.kind in ("ship", "vehicle"):
        craft = CraftSheet(goods)
        if craft.plating >= len(PLATING):
            yield f"{'Armour Plating' if picks('armour-plating') else 'Its armour'} stops at d12."
        if craft.plating < 0:
            yield "It has no armour left to take off."
        if craft.hit_dice < 1 or craft.hit_points.value < 1:
            yield "A craft has at least one Hit Die and one hit point."
        if craft.speed_step.value not in range(len(SPEEDS)):
            yield f"Speed runs from {SPEEDS[0]} to {SPEEDS[-1]}."
        if craft.quarters_step >= len(QUARTERS):
            yield "Quarters stop at Luxury."
        if craft.crew.value < 0:
            said = "Automatic Systems" if picks("automatic-systems") else "Its customisations"
            yield f"{said} cannot replace more crew than there are."
    if picks("riding") and (goods.hit_dice or 0) < 3:
        yield "A beast needs at least 3 Hit Dice to be ridden."


def _weapon_faults(goods: Goods, weapon: Weapon) -> Iterator[str]:
    """Yield a message for each limit on damage, range or ammunition that a weapon breaks."""
    picks = goods.picks
    if die_step(goods, weapon) not in range(len(DAMAGE_DICE)):
        yield "Vicious stops at d20." if picks("vicious") else "A damage die runs from d4 to d20."
    if len(goods.bought_damage) > picks("damage-type"):
        yield f"This needs a pick of Damage Type for each of: {', '.join(goods.bought_damage)}."
    if picks("damage-type") == 1 and goods.bought_damage == [*free_type(goods)]:
        yield "It does that type of damage already. Buy another, or change the free one."
    if picks("damage-selector") and not 2 <= picks("damage-selector") <= picks("damage-type") + 1:
        yield "A Damage Selector has at least two modes, and a damage type for each (ruling M33)."
    if isinstance(weapon, RangedWeapon):
        if not 0 <= (save := ammo_save(goods, weapon)) <= 20:
            yield f"The Ammo Save runs from 0 to 20, and this makes it {save}."
        if range_step(goods, weapon) not in range(len(RANGES)):
            said = (
                "Long Range stops at" if picks("long-range") else "Range runs from Point Blank to"
            )
            yield f"{said} line of sight."
        if picks("integral") and not goods.weapons:
            yield "Integral needs a melee attachment."


def _is_small_or_medium(weapon: Goods) -> bool:
    ware = weapon.ware
    return isinstance(ware, Weapon) and ware.size in ("small", "medium")


def _fitted_weapon_faults(goods: Goods) -> Iterator[str]:
    """Yield a message for each weapon that cannot be fitted to these goods."""
    ware = goods.ware
    count = len(goods.weapons)
    is_gun = isinstance(ware, RangedWeapon)
    if goods.base == "inbuilt-weapon":
        if count != 1:
            yield "An Inbuilt Weapon needs exactly one weapon chosen for it."
    elif count and not (is_gun or goods.kind in ("armour", "ship", "vehicle")):
        yield f"{ware.name} has nowhere to fit a weapon."
    elif is_gun and count > 1:
        yield "A gun takes one melee attachment."
    for weapon in goods.weapons:
        if weapon.kind not in ("close-weapon", "ranged-weapon"):
            yield f"Only a close or ranged weapon can be fitted, not “{weapon.kind}”."
        elif is_gun and not _is_small_or_medium(weapon):
            yield "A melee attachment is a small or medium close weapon."
        elif isinstance(ware, Hull) and (weapon.scale or 0) > ware.scale:
            yield f"{ware.name} mounts weapons up to Scale {ware.scale} (ruling M35)."
        else:
            for fault in faults(weapon, mounted=isinstance(ware, Hull)):
                yield f"{weapon.ware.name}: {fault.message}"
