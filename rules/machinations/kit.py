"""What equipped weapons and armour, and a body's own, come to in a fight."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from rules.explained import Explained
from rules.goods import Held
from rules.machinations.armoury import Armour, Forcefield, RangedWeapon, Weapon
from rules.machinations.cybernetics import (
    GLITCH_TABLE,
    NO_LONGER_A_PERSON,
    SKIN,
    Implant,
    dysmorphia,
)
from rules.machinations.effects import Adjust, Attack, Grant, each, titled
from rules.machinations.finished import damage, extras, finished, name_of, types_of
from rules.machinations.goods import Goods
from rules.machinations.stats import DEFENCES, Save, Stat
from rules.machinations.tally import Tally
from rules.parsing import Json

UNARMED = 2


@dataclass(frozen=True)
class Roll:
    """Some dice, each with its source, and an explained bonus."""

    dice: tuple[tuple[str, int], ...]
    bonus: Explained = field(default_factory=Explained)

    @property
    def sources(self) -> str:
        return " ".join(f"d{sides} from {source}." for source, sides in self.dice)

    def __str__(self) -> str:
        dice = "+".join(f"d{sides}" for _, sides in self.dice)
        if not dice:
            return str(self.bonus.value)
        return f"{dice}{self.bonus.value:+}" if self.bonus.value else dice


@dataclass(frozen=True)
class Strike:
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

    def picks(self, option: str) -> int:
        return self.goods.picks(option) if self.goods else 0

    @property
    def base(self) -> str:
        return self.goods.base if self.goods else ""

    def as_json(self) -> Json:
        attack = self.attack and self.attack.as_json()
        return {"name": self.name, "attack": attack, "damage": str(self.damage), "note": self.note}


def unrolled(attack: Attack) -> Strike:
    """A natural attack that calls for a save instead of a roll to hit."""
    kind = "heat" if attack.name in ("Fire breath", "Burning aura") else "other"
    damage = Roll(((attack.name, attack.sides),))
    return Strike(attack.name, None, damage, attack.note, attack.ranged, types=(kind,))


def ammo_save(gun: RangedWeapon, short_controlled_bursts: int) -> int:
    """M24: the skill stops at 19."""
    return max(gun.ammo_save, min(19, gun.ammo_save + short_controlled_bursts))


class Kit:
    def __init__(self, equipped: Iterable[Held]) -> None:
        self.tally = Tally()
        self.suits: list[tuple[str, int]] = []
        self.absorbs: list[tuple[str, int]] = []
        self.weapons: list[tuple[str, Goods, int, int, int]] = []
        """Each with what its mounting adds to hit, its item and its mount."""
        self.implants: list[Goods] = []
        self.notes: list[tuple[str, str]] = []
        for held in equipped:
            self._add(held.name, Goods.model_validate(held.goods), held.id)
        self.glitch = Explained().plus(*((name_of(each), each.glitch) for each in self.implants))
        self._add_side_effects()

    def _add(self, name: str, goods: Goods, item: int) -> None:
        mounting = 0
        match ware := finished(goods):
            case Armour():
                if ware.sides == 1:
                    self.tally.add(name, [Adjust(Stat.ARMOUR, +1)])
                else:
                    self.suits.append((name, ware.sides))
                self.tally.add(name, each([*DEFENCES, Save.REFLEXES], -ware.penalty))
                for extra, picks in goods.picked:
                    self.tally.add(name, [*extra.effects] * picks)
                    if extra.key in ("active-camouflage", "invisibility", "jump-jets"):
                        self.notes.append((name, extra.summary))
                terrains = [titled(each) for each in goods.choices.get("camouflage", [])]
                terrains += ["its chosen"] * (goods.picks("camouflage") > len(terrains))
                for terrain in dict.fromkeys(terrains):
                    self.tally.add(name, [Grant("stealth", when=f"in {terrain.lower()} terrain")])
            case Forcefield(absorbs=0):
                self.tally.add(name, [Adjust(Stat.RANGED_DEFENCE, ware.deflects)])
            case Forcefield():
                self.absorbs.append((name, ware.absorbs))
            case Weapon():
                self.weapons.append((name, goods, 0, item, 0))
                mounting = goods.picks("integral") - 1
            case Implant():
                self.implants.append(goods)
                self.tally.add(name, ware.effects)
                mounting = +1
        if goods.kind == "exotech":
            self.notes.append((name, ware.summary))
        self.weapons += [
            (name_of(each), each, mounting, item, at) for at, each in enumerate(goods.weapons, 1)
        ]

    def _add_side_effects(self) -> None:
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
        dice = [*self.suits, *filter(None, [tally.hide])]
        return Roll(tuple(dice), Explained().plus(*tally.adjustments(Stat.ARMOUR)))

    def strikes(
        self, tally: Tally, stats: Mapping[Stat, Explained], ranks: Mapping[str, int]
    ) -> Iterator[Strike]:
        def strike(name: str, sides: int, ranged: bool, note: str, expertise: str = "") -> Strike:
            attack = stats[Stat.RANGED_ATTACK if ranged else Stat.CLOSE_ATTACK]
            bonus = stats[Stat.RANGED_DAMAGE if ranged else Stat.CLOSE_DAMAGE]
            expert = f"Weapon Expert ({titled(expertise)})"
            attack = attack.plus((expert, ranks.get(f"weapon-expert:{expertise}", 0)))
            return Strike(name, attack, Roll(((name, sides),), bonus), note, ranged, natural=True)

        for name, goods, mounting, item, mount in self.weapons:
            weapon = finished(goods)
            assert isinstance(weapon, Weapon)
            notes = [damage(goods)]
            if ranged := isinstance(weapon, RangedWeapon):
                saves = ammo_save(weapon, ranks.get("short-controlled-bursts", 0))
                notes += [f"{weapon.range.lower()} range", f"Ammo Save {saves}"]
            note = ", ".join(filter(None, [*notes, *extras(goods)]))
            plain = strike(name, weapon.sides, ranged, note, weapon.expertise)
            assert plain.attack
            heals = goods.base == "healing-gun"
            bonus = Explained() if heals else plain.damage.bonus.plus((name, weapon.bonus))
            yield replace(
                plain,
                goods=goods,
                types=types_of(goods),
                natural=False,
                item=item,
                mount=mount,
                attack=plain.attack.plus((name, weapon.accuracy), ("Mounting", mounting)),
                damage=replace(plain.damage, bonus=bonus),
            )
        for attack in tally.natural_attacks:
            if attack.rolled:
                yield strike(attack.name, attack.sides, attack.ranged, attack.note)
            else:
                yield unrolled(attack)
        yield strike("Unarmed", UNARMED, False, "")
