"""What a weapon or a suit is like once its options are in."""

from dataclasses import replace

from rules.machinations.content.effects import Effect, Reminder
from rules.machinations.equipment.figures import Figure
from rules.machinations.equipment.gear import Ware
from rules.machinations.equipment.goods import Goods, damage_types
from rules.machinations.equipment.weapons_and_armour import (
    RANGES,
    Armour,
    Equipment,
    RangedWeapon,
    Weapon,
)
from rules.wording import with_count, with_note

DAMAGE_DICE = (4, 6, 8, 10, 12, 20)
IN_THE_FIGURES = {
    *("vicious", "targeter", "inaccurate", "long-range", "extra-capacity", "reduced-capacity"),
    *("damage-type", "power-assist"),
}


def ammo_save(goods: Goods, gun: RangedWeapon) -> int:
    """Return a gun's Ammo Save after its options."""
    thirst = goods.picks("autofire") + goods.picks("reduced-capacity")
    extra = goods.picks("extra-capacity") + goods.altered_by(Figure.AMMO_SAVE)
    return gun.ammo_save + extra - 2 * thirst


def die_step(goods: Goods, weapon: Weapon) -> int:
    """Return a weapon's place in `DAMAGE_DICE` after its options. An illegal one's is outside."""
    steps = goods.picks("vicious") + goods.altered_by(Figure.DAMAGE_DIE)
    return DAMAGE_DICE.index(weapon.sides) + steps


def range_step(goods: Goods, gun: RangedWeapon) -> int:
    """Return a gun's place in `RANGES` after its options. An illegal one's is outside."""
    return RANGES.index(gun.range) + goods.picks("long-range") + goods.altered_by(Figure.RANGE)


def finished_ware(goods: Goods) -> Ware:
    """Return the base ware with its options counted in its figures. The design must be legal."""
    ware = goods.works_as
    if not goods.options:
        return ware
    if isinstance(ware, Armour):
        return replace(ware, penalty=ware.penalty - goods.picks("power-assist"))
    if isinstance(ware, RangedWeapon):
        ware = replace(
            ware, range=RANGES[range_step(goods, ware)], ammo_save=ammo_save(goods, ware)
        )
    if isinstance(ware, Weapon):
        aim = goods.picks("targeter") - goods.picks("inaccurate") + goods.altered_by(Figure.TO_HIT)
        return replace(
            ware,
            sides=DAMAGE_DICE[die_step(goods, ware)],
            accuracy=ware.accuracy + aim,
            bonus=ware.bonus + goods.altered_by(Figure.DAMAGE),
        )
    return ware


def free_type(goods: Goods) -> tuple[str, ...]:
    """Return the one damage type that comes with a weapon, or none if it is no weapon."""
    return (goods.damage_type,) if goods.damage_type else damage_types(goods.ware)[:1]


def modes_of(goods: Goods) -> tuple[str, ...]:
    """Return the types that its Damage Selector can be set to, or none without a Selector.

    They are the bought types, and the free type too if the Selector has a mode to spare.
    """
    modes = goods.picks("damage-selector")
    if not modes:
        return ()
    has_a_spare_mode = modes > goods.picks("damage-type") or not goods.bought_damage
    free = free_type(goods) if has_a_spare_mode else ()
    return tuple(dict.fromkeys([*goods.bought_damage, *free]))


def types_of(goods: Goods) -> tuple[str, ...]:
    """Return the damage types of one hit: those bought, else the free one.

    A Selector picks one (M33).
    """
    return modes_of(goods)[:1] or tuple(goods.bought_damage) or free_type(goods)


def describe_damage_types(goods: Goods) -> str:
    """Return its types, such as `Heat/Volt` or `Heat or Cold`, or "" if it is no weapon."""
    names = [*(modes_of(goods) or types_of(goods))]
    if goods.picks("damage-type") > len(goods.bought_damage):
        names.append("to be named")
    return (" or " if modes_of(goods) else "/").join(each.capitalize() for each in names)


def describe_options(goods: Goods) -> list[str]:
    """Return the name of each option that no figure shows, with its picks and choices."""
    return [
        with_note(with_count(extra.name, picks), ", ".join(goods.choices.get(extra.key, [])))
        for extra, picks in goods.picked
        if extra.key not in IN_THE_FIGURES
    ]


def describe_homebrew_effects(goods: Goods) -> list[str]:
    """Return the effects and reminders of its homebrew options, which no book can be read for."""
    own = [(extra, picks) for extra, picks in goods.picked if extra.is_homebrew]
    return [
        with_count(str(effect), 1 if isinstance(effect, Reminder) else picks)
        for extra, picks in own
        for effect in extra.effects
    ]


def effects_of(goods: Goods) -> dict[str, list[Effect]]:
    """Return what equipping it does to a sheet, by the key of the base or option that does it."""
    ware = goods.works_as
    own = {ware.key: [*ware.effects]} if isinstance(ware, Equipment) else {}
    return own | {extra.key: [*extra.effects] * picks for extra, picks in goods.picked}


def reminders_of(goods: Goods) -> list[str]:
    """Return the reminders among its effects, once each."""
    effects = (each for found in effects_of(goods).values() for each in found)
    return list(dict.fromkeys(each.text for each in effects if isinstance(each, Reminder)))


def name_of(goods: Goods) -> str:
    """Return the name given to the goods, or else that of their base, as in "Custom Pistol"."""
    is_custom = (goods.options or goods.weapons) and goods.kind not in ("beast", "cybernetic")
    return goods.name or f"{'Custom ' if is_custom else ''}{goods.ware.name}"
