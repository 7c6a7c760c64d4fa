"""Which wares are worth buying for a character, judged by its sheet."""

from collections.abc import Callable
from functools import cache, cached_property, partial
from typing import NamedTuple

from rules.goods import Held
from rules.machinations.character import ware_comparisons as compared
from rules.machinations.character.sheet import EMPTY, Sheet
from rules.machinations.character.ware_comparisons import Protection
from rules.machinations.content.effects import Adjust, Grant
from rules.machinations.equipment.finished_items import finished_ware
from rules.machinations.equipment.gear import Gear
from rules.machinations.equipment.goods import Goods
from rules.machinations.equipment.kit import Strike
from rules.machinations.equipment.weapons_and_armour import (
    Armour,
    Equipment,
    Forcefield,
    RangedWeapon,
    Weapon,
)
from rules.parsing import Json
from rules.shopping import advice
from rules.shopping.advice import SPARE_RELOADS, Advice, Change, Comparison, ForSale, Need

LEAST_GAIN = 0.1
"""In average damage an attack. Less than this is no upgrade."""
LEAST_AMMO_SAVE = 10
"""A gun with less eats too many magazines to be advised."""
NEVER_RUNS_DRY = 20
NO_PROTECTION = Protection()


class Basic(NamedTuple):
    """Gear that everyone needs, unless they have one of the traits that stand in for it."""

    reason: str
    unless: tuple[str, ...] = ()
    quantity: int = 1


BASICS = {
    "space-suit": Basic("You have nothing to wear in a vacuum.", ("sealed-system",)),
    "first-aid-kit": Basic("You have nothing to dress a wound with."),
    "personal-communicator": Basic("You have no way to call the crew."),
    "handlight": Basic("You have no light.", ("infrared-vision",)),
    "backpack": Basic("You have nothing to carry loot in."),
    "milrats": Basic("You have no rations.", quantity=3),
}
TOOLS_OF_SKILLS = {
    "art-supplies": ("make",),
    "atmosphere-tester": ("survival", "xenoarchaeology"),
    "autodoc": ("medicine", "first-aid"),
    "climbing-rope": ("climb",),
    "hud-glasses": ("search", "tactical-command"),
    "musical-instrument": ("perform",),
    "restraints": ("wrestle", "hold"),
    "riding-tack": ("riding",),
    "tablet-computer": ("hacker", "human-computer", "lore", "languages"),
    "tool-kit": ("tinker", "security", "repurpose", "experimental-tech", "robotic-companion"),
    "water-purifier": ("survival",),
}
"""The skills that each piece of gear goes with."""
BOUGHT_IN_BULK = {"house": 99, "milrats": 30, "bottle-of-liquor": 12}
"""Luxuries of which nobody has too many, each with the most that is advised at once."""


class Adviser(advice.Adviser[Sheet]):
    """Judges weapons and armour by average damage, and gear by skills and what is missing."""

    def compare_goods(self, ware: ForSale) -> Comparison | None:
        match self._read(ware.goods).works_as:
            case Weapon() as weapon if ware.goods["kind"] != "reload":
                new = self._strike(ware)
                old = self._best_strikes[new.ranged]
                if not compared.damage_dealt(new):
                    return None
                changes = compared.weapon_changes(self.sheet, old, new)
                if weapon.effects:
                    changes += compared.sheet_changes(self.sheet, self.carrying(ware).sheet)
                return Comparison(old.name if old else "", changes)
            case Armour() | Forcefield():
                worn = self.worn.get(ware.slot)
                changes = compared.sheet_changes(self.sheet, self.carrying(ware).sheet)
                return Comparison(worn.name if worn else "", changes)
        return None

    def effects(self, ware: ForSale) -> list[Change]:
        """Return a ware's homebrew effects, unless it is worn: then its totals have them."""
        return [] if ware.slot else super().effects(ware)

    def advise_goods(self, ware: ForSale) -> Advice | None:
        if ware.goods["kind"] == "reload":
            return self._advise_reload(ware.goods["base"])
        match finished_ware(self._read(ware.goods)):
            case Equipment() as kit if kit.effects and _does_harm(kit):
                return None
            case Weapon() as weapon:
                return self._advise_weapon(weapon)
            case Armour() | Forcefield():
                return self._advise_protection(ware)
            case Gear(service=False) as gear:
                return self._advise_gear(gear)
        return None

    def reloads(self) -> list[Json]:
        """Return a reload for each kind of gun that is equipped, or fitted to something that is."""
        guns = {
            each.goods.base: each.goods.as_json() | {"kind": "reload"}
            for each in sorted(self.sheet.kit.weapons, key=lambda each: each.name)
            if each.goods.base in self.sheet.content.wares.kinds["reload"]
        }
        return list(guns.values())

    def _strike(self, ware: ForSale) -> Strike:
        return compared.strike_with(self.sheet, Held(ware.name, ware.goods))

    @cached_property
    def _best_strikes(self) -> dict[bool, Strike | None]:
        """The best attack with what is equipped, by whether it is ranged."""
        return {ranged: compared.best_strike(self.sheet, ranged) for ranged in (True, False)}

    @cached_property
    def _put_away(self) -> list[ForSale]:
        """What the character has and has not equipped, described as wares."""
        items = [each for each in self.situation.items if each.goods and not each.equipped]
        return [
            ForSale("", each.name, each.goods, 0, self.slot_of(each))
            for each in items
            if each.goods["kind"] != "reload"
        ]

    @cached_property
    def _damage_to_beat(self) -> dict[bool, float]:
        """The damage of the best attack with anything that is owned, by whether it is ranged."""
        spare = [
            each for each in self._put_away if isinstance(self._read(each.goods).works_as, Weapon)
        ]
        best = {True: 0.0, False: 0.0}
        for strike in (*self.sheet.strikes, *map(self._strike, spare)):
            best[strike.ranged] = max(best[strike.ranged], compared.damage_dealt(strike))
        return best

    @cached_property
    def _protection_to_beat(self) -> dict[str, float]:
        """What the best thing that is put away would save, by its slot."""
        best: dict[str, float] = {}
        for spare in {each.name: each for each in self._put_away if each.slot}.values():
            best[spare.slot] = max(best.get(spare.slot, 0), self._damage_saved(spare))
        return best

    def _damage_saved(self, ware: ForSale) -> float:
        """Return how much less damage an attack would do, with the ware in place of its rival."""
        old = self._worn_protection.get(ware.slot, NO_PROTECTION)
        held = Held(ware.name, ware.goods)
        new = Protection.of_item(held, ware.modifiers, self.sheet.content.wares)
        return self._protection.damage_taken - self._protection.swapping(old, new).damage_taken

    @cached_property
    def _worn_protection(self) -> dict[str, Protection]:
        """What the thing that is equipped in each slot gives."""
        found = {}
        for slot, worn in self.worn.items():
            given = [(target, n) for by, target, n in self.situation.modifiers if by == worn.name]
            found[slot] = Protection.of_item(worn, given, self.sheet.content.wares)
        return found

    @cached_property
    def _protection(self) -> Protection:
        return Protection.of_sheet(self.sheet)

    @cached_property
    def _bare_attack(self) -> Callable[[bool, str], tuple[int, int]]:
        return cache(partial(compared.bare_attack, self.sheet))

    def _advise_weapon(self, weapon: Weapon) -> Advice | None:
        """Advise a weapon that does more damage than any of its kind that the character has."""
        ranged = isinstance(weapon, RangedWeapon)
        dealt = compared.damage_with(weapon, *self._bare_attack(ranged, weapon.expertise))
        if (gain := dealt - self._damage_to_beat[ranged]) < LEAST_GAIN:
            return None
        is_thirsty = isinstance(weapon, RangedWeapon) and (
            compared.ammo_save(self.sheet, weapon) < LEAST_AMMO_SAVE
        )
        if is_thirsty:
            return None
        kind = "gun" if ranged else "close weapon"
        old = self._best_strikes[ranged]
        if self.sheet.rank(f"weapon-expert:{weapon.expertise}"):
            reason = "Suits your Weapon Expert skill."
        elif old and old.goods:
            reason = f"Does more damage than your {old.name}."
        else:
            reason = f"You have no {kind} equipped."
        # Most fights start at a distance, so a close weapon counts for half.
        return Advice(Need.UPGRADE, reason, kind, gain if ranged else gain / 2)

    def _advise_protection(self, ware: ForSale) -> Advice | None:
        """Advise a suit or a field that stops more damage than any that the character has."""
        gain = self._damage_saved(ware) - self._protection_to_beat.get(ware.slot, 0)
        if gain < LEAST_GAIN:
            return None
        if worn := self.worn.get(ware.slot):
            reason = f"Stops more damage than your {worn.name}."
        elif ware.slot == "layer":
            reason = "Goes under any other armour."
        else:
            reason = f"You have no {'armour' if ware.slot == 'suit' else ware.slot} equipped."
        return Advice(Need.UPGRADE, reason, ware.slot, gain)

    def _advise_reload(self, base: str) -> Advice | None:
        """Advise enough reloads to load this kind of gun and leave some to spare."""
        strikes = [each for each in self.sheet.strikes if each.base == base]
        guns = filter(None, map(compared.gun_of, strikes))
        if all(compared.ammo_save(self.sheet, gun) >= NEVER_RUNS_DRY for gun in guns):
            return None
        carried = [each for each in self.sheet.kit.weapons if each.goods.base == base]
        empty = sum(1 for each in carried if each.held.wear.get(f"{EMPTY}{each.mount}"))
        spare = sum(
            each.quantity
            for each in self.situation.items
            if (each.goods.get("kind"), each.goods.get("base")) == ("reload", base)
            and not each.goods.get("scale")
        )
        if (wanted := SPARE_RELOADS + empty - spare) <= 0:
            return None
        reason = f"You have {'only one reload' if spare else 'no reloads'} for it."
        if empty:
            reason = "It is empty."
        return Advice(Need.RELOAD, reason, f"reload/{base}", 1 + empty, wanted)

    def _advise_gear(self, gear: Gear) -> Advice | None:
        """Advise gear that is missing: basics, the tools of a skill, and else as a luxury."""
        key = gear.key
        luxury = Advice(Need.LUXURY, gear.summary, key, quantity=BOUGHT_IN_BULK.get(key, 1))
        if key in self._gear_owned:
            return luxury if key in BOUGHT_IN_BULK else None
        if basic := BASICS.get(key):
            if any(trait in self.sheet.build.traits for trait in basic.unless):
                return None
            return Advice(Need.USEFUL, basic.reason, key, 2, basic.quantity)
        # Everyone has a rank in the everyman skills, so only points that were spent count.
        if trained := [each for each in TOOLS_OF_SKILLS.get(key, ()) if self._points_in(each)]:
            skill = max(trained, key=self._points_in)
            reason = f"Goes with your {self.sheet.skills[skill].name} skill."
            return Advice(Need.USEFUL, reason, key, 1 + self._points_in(skill))
        return luxury

    def _points_in(self, skill: str) -> int:
        return self.sheet.build.skills.get(skill, 0) if skill in self.sheet.skills else 0

    @cached_property
    def _gear_owned(self) -> set[str]:
        """The keys of the gear that it has. Armour with Life Support counts as a space suit."""
        goods = [each.goods for each in self.situation.items]
        owned = {each["base"] for each in goods if each.get("kind") == "gear"}
        if any("life-support" in each.get("options", ()) for each in goods):
            owned.add("space-suit")
        return owned

    def _read(self, goods: Json) -> Goods:
        return Goods.read(goods, self.sheet.content.wares)


def _does_harm(kit: Equipment) -> bool:
    """Say whether its effects take more from a sheet's totals and skills than they add."""
    amounts = [each.amount for each in kit.effects if isinstance(each, Adjust)]
    return sum(amounts) + sum(each.ranks for each in kit.effects if isinstance(each, Grant)) < 0
