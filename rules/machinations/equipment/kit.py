"""What equipped weapons and armour, and a body's own, come to in a fight."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

from rules.explained import Explained
from rules.goods import Held
from rules.machinations.content.effects import Adjust, Attack, Effect, Grant, adjust_each, titled
from rules.machinations.content.stats import DEFENCES, Save, Stat, bonus
from rules.machinations.content.tally import Tally
from rules.machinations.equipment.cybernetics import (
    GLITCH_TABLE,
    NO_LONGER_A_PERSON,
    SKIN,
    Implant,
    dysmorphia,
)
from rules.machinations.equipment.experimental_tech import SOURCE, boosted_ware, boosts
from rules.machinations.equipment.finished_items import (
    describe_damage_types,
    describe_options,
    effects_of,
    free_type,
    modes_of,
    name_of,
    types_of,
)
from rules.machinations.equipment.goods import Goods
from rules.machinations.equipment.wares import Wares
from rules.machinations.equipment.weapons_and_armour import (
    RANGE_METRES,
    Armour,
    Forcefield,
    RangedWeapon,
    Weapon,
)
from rules.parsing import Json

UNARMED = 2
CHARGE = "Static charge"
EDGED = ("slashing", "penetrating", "energy", "light")
EXOTIC_BLADES = ("force-blade", "warp-dagger", "zombie-sword")
WARP_DAGGER_METRES = 10
THROWN_METRES = {"small": 20, "medium": 10, "large": 5}


@dataclass(frozen=True)
class Roll:
    """Some dice, each with its source, and an explained bonus."""

    dice: tuple[tuple[str, int], ...]
    bonus: Explained = field(default_factory=Explained)

    @property
    def sources(self) -> str:
        """Where each die comes from, in sentences."""
        return " ".join(f"d{sides} from {source}." for source, sides in self.dice)

    def __str__(self) -> str:
        dice = "+".join(f"d{sides}" for _, sides in self.dice)
        if not dice:
            return str(self.bonus.value)
        return f"{dice}{self.bonus.value:+}" if self.bonus.value else dice


@dataclass(frozen=True)
class Strike:
    """One attack on a sheet: its bonus to hit, its damage, and the weapon behind it."""

    name: str
    attack: Explained | None
    """Absent when the target saves instead."""
    damage: Roll
    note: str = ""
    ranged: bool = False
    goods: Goods | None = None
    """Absent from a part of the body, and from an enemy's weapon."""
    types: tuple[str, ...] = ("impact",)
    natural: bool = False
    scale: int = 0
    item: int = 0
    """What a character carries it as, or in."""
    mount: int = 0
    """Its place among the weapons that are fitted to something, from 1."""
    metres: int | None = None
    """How far it reaches. With none, a shot goes as far as sight, and a blow needs a melee."""

    def picks(self, option: str) -> int:
        """Return how many times its weapon has this option."""
        return self.goods.picks(option) if self.goods else 0

    @property
    def base(self) -> str:
        """The key of its weapon's base ware, or ""."""
        return self.goods.base if self.goods else ""

    @property
    def modes(self) -> tuple[str, ...]:
        """The damage types that its Damage Selector can be set to."""
        return modes_of(self.goods) if self.goods else ()

    @property
    def is_blade(self) -> bool:
        """Whether it has an edge: of metal, of light or energy, or of claws."""
        if self.natural:
            is_claws = self.name == "Natural weapons" or "claw" in self.name.lower()
            return is_claws or "slashing" in self.types
        shape = free_type(self.goods) if self.goods else ()
        return self.base in EXOTIC_BLADES or bool({*EDGED} & {*self.types, *shape})

    @property
    def figures(self) -> str:
        """Its bonus to hit and its damage, such as "+2 to hit, d6+1"."""
        return f"{self.attack.value:+} to hit, {self.damage}" if self.attack else str(self.damage)

    def as_json(self) -> Json:
        attack = self.attack.as_json() if self.attack else None
        return {"name": self.name, "attack": attack, "damage": str(self.damage), "note": self.note}


def unrolled_strike(attack: Attack) -> Strike:
    """Return a natural attack that calls for a save instead of a roll to hit."""
    kind = "heat" if attack.name in ("Fire breath", "Burning aura") else "other"
    damage = Roll(((attack.name, attack.sides),))
    return Strike(attack.name, None, damage, attack.note, attack.ranged, types=(kind,))


def skilled_ammo_save(gun: RangedWeapon, short_controlled_bursts: int) -> int:
    """Return a gun's Ammo Save with Short Controlled Bursts, which stops at 19 (M24)."""
    return max(gun.ammo_save, min(19, gun.ammo_save + short_controlled_bursts))


class CarriedWeapon(NamedTuple):
    """A weapon that is equipped, or fitted to something that is."""

    name: str
    goods: Goods
    held: Held
    mount: int = 0
    mounting: int = 0
    """What that adds to hit."""


class Kit:
    """What a character has equipped, sorted into armour, weapons, implants and effects."""

    def __init__(self, equipped: Iterable[Held], wares: Wares) -> None:
        self.tally = Tally()
        self.suits: list[tuple[str, int]] = []
        self.absorbs: list[tuple[str, int]] = []
        self.weapons: list[CarriedWeapon] = []
        self.implants: list[Goods] = []
        self.notes: list[tuple[str, str]] = []
        for held in equipped:
            self._add(held, Goods.read(held.goods, wares))
        self._add_weapon_effects()
        self.glitch = Explained().plus(*((name_of(each), each.glitch) for each in self.implants))
        self._add_implant_effects()

    def _add(self, held: Held, goods: Goods) -> None:
        """Add one item's protection, effects and weapons."""
        name = held.name
        mounting = 0
        ware = boosted_ware(goods, held.wear)
        match ware:
            case Armour():
                if ware.sides == 1:
                    self.tally.add(name, [Adjust(Stat.ARMOUR, +1)])
                else:
                    self.suits.append((name, ware.sides))
                self.tally.add(name, adjust_each([*DEFENCES, Save.REFLEXES], -ware.penalty))
                self.tally.add(SOURCE, [Adjust(Stat.ARMOUR, boosts(held.wear, "protection")[1])])
                self.tally.add(name, chain(*effects_of(goods).values()))
                for extra, _ in goods.picked:
                    if extra.key in ("active-camouflage", "invisibility", "jump-jets"):
                        self.notes.append((name, extra.summary))
                terrains = [titled(each) for each in goods.choices.get("camouflage", [])]
                if goods.picks("camouflage") > len(terrains):
                    terrains.append("its chosen")
                for terrain in dict.fromkeys(terrains):
                    self.tally.add(name, [Grant("stealth", when=f"in {terrain.lower()} terrain")])
            case Forcefield():
                self.tally.add(name, [Adjust(Stat.RANGED_DEFENCE, ware.deflects)])
                self.tally.add(name, chain(*effects_of(goods).values()))
                if ware.absorbs:
                    self.absorbs.append((name, ware.absorbs))
            case Weapon():
                self.weapons.append(CarriedWeapon(name, goods, held))
                mounting = goods.picks("integral") - 1
            case Implant():
                self.implants.append(goods)
                self.tally.add(name, ware.effects)
                mounting = +1
        if goods.kind == "exotech":
            self.notes.append((name, ware.summary))
        self.weapons += [
            CarriedWeapon(name_of(each), each, held, at, mounting)
            for at, each in enumerate(goods.weapons, 1)
        ]

    def _add_weapon_effects(self) -> None:
        """Add the weapons' effects. A base or an option counts once, however many weapons have it.

        There is no limit to the weapons that can be equipped, so otherwise they would pile up.
        """
        best: dict[str, tuple[str, list[Effect]]] = {}
        for weapon in self.weapons:
            for key, effects in effects_of(weapon.goods).items():
                if key not in best or len(effects) > len(best[key][1]):
                    best[key] = weapon.name, effects
        for name, effects in best.values():
            self.tally.add(name, effects)

    def _add_implant_effects(self) -> None:
        """Add what the implants do together: Skin Armour, and the losses from Glitch."""
        if layers := sum(each.base == "skin-armour" for each in self.implants):
            self.tally.add("Skin Armour", [SKIN[min(layers, len(SKIN)) - 1]])
        losses = [GLITCH_TABLE[face] for each in self.implants for face in each.losses]
        self.tally.add("Glitch", [Adjust(ability, -1) for ability in losses if ability])
        self.dysmorphia = losses.count(None)
        if self.dysmorphia:
            self.notes.append(("Glitch", dysmorphia(self.dysmorphia)))
        if self.glitch.value > NO_LONGER_A_PERSON:
            self.notes.append(("Glitch", "Many worlds now count you as property"))

    def armour(self, tally: Tally) -> Roll:
        """Return the dice and flat points of the suits worn, and of the tally's natural armour."""
        dice = [*self.suits, *filter(None, [tally.natural_armour])]
        return Roll(tuple(dice), Explained().plus(*tally.adjustments(Stat.ARMOUR)))

    def strikes(
        self, tally: Tally, stats: Mapping[Stat, Explained], ranks: Mapping[str, int], strength: int
    ) -> Iterator[Strike]:
        """Yield each attack: weapons, then the body's own, then thrown weapons.

        Keep that order, because a fight remembers an attack by its place.
        """

        def plain_strike(
            name: str, sides: int, ranged: bool, note: str, expertise: str = ""
        ) -> Strike:
            attack = stats[Stat.RANGED_ATTACK if ranged else Stat.CLOSE_ATTACK]
            extra = stats[Stat.RANGED_DAMAGE if ranged else Stat.CLOSE_DAMAGE]
            expert = f"Weapon Expert ({titled(expertise)})"
            attack = attack.plus((expert, ranks.get(f"weapon-expert:{expertise}", 0)))
            return Strike(name, attack, Roll(((name, sides),), extra), note, ranged, natural=True)

        def weapon_strike(carried: CarriedWeapon, is_thrown: bool = False) -> Strike:
            name, goods, held, mount, mounting = carried
            weapon = boosted_ware(goods, held.wear, mount)
            assert isinstance(weapon, Weapon)
            notes = [describe_damage_types(goods)]
            metres = WARP_DAGGER_METRES if goods.base == "warp-dagger" else None
            if is_gun := isinstance(weapon, RangedWeapon):
                metres = RANGE_METRES.get(weapon.range)
                saves = skilled_ammo_save(weapon, ranks.get("short-controlled-bursts", 0))
                notes += [f"{weapon.range.lower()} range", f"Ammo Save {saves}"]
            elif is_thrown:
                metres = max(0, THROWN_METRES[weapon.size] + bonus(strength))
                notes += [f"{metres} m"]
            note = ", ".join(filter(None, [*notes, *describe_options(goods)]))
            plain = plain_strike(name, weapon.sides, is_gun or is_thrown, note, weapon.expertise)
            assert plain.attack
            heals = goods.base == "healing-gun"
            extra = Explained() if heals else plain.damage.bonus.plus((name, weapon.bonus))
            return replace(
                plain,
                name=f"{name} (thrown)" if is_thrown else name,
                goods=goods,
                types=types_of(goods),
                natural=False,
                item=held.id,
                mount=mount,
                metres=metres,
                attack=plain.attack.plus(
                    (name, weapon.accuracy),
                    ("Mounting", mounting),
                    boosts(held.wear, f"accuracy:{mount}"),
                ),
                damage=replace(plain.damage, bonus=extra),
            )

        yield from map(weapon_strike, self.weapons)
        innate = [*tally.natural_attacks, Attack("Unarmed", UNARMED)]
        charge = [(each.name, each.sides) for each in innate if each.name == CHARGE]
        for attack in innate:
            if not attack.rolled:
                yield unrolled_strike(attack)
                continue
            note = attack.note
            metres = None
            if attack.name == "Dart":
                metres = strength + attack.sides - 4  # 2 m more with each die size
                note = f"{metres} m, {note}"
            plain = plain_strike(attack.name, attack.sides, attack.ranged, note)
            dice = (*plain.damage.dice, *(() if attack.ranged else charge))
            damage = replace(plain.damage, dice=dice)
            yield replace(plain, types=(attack.kind,), damage=damage, metres=metres)
        yield from (
            weapon_strike(each, True) for each in self.weapons if each.goods.picks("thrown")
        )
