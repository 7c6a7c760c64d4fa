"""What equipped weapons and armour, and a body's own, come to in a fight."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from rules.explained import Explained
from rules.machinations.armoury import Armour, Forcefield, RangedWeapon, Weapon
from rules.machinations.effects import Adjust, each, titled
from rules.machinations.goods import Goods, damage_types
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

    def as_json(self) -> Json:
        attack = self.attack and self.attack.as_json()
        return {"name": self.name, "attack": attack, "damage": str(self.damage), "note": self.note}


class Kit:
    def __init__(self, equipped: Iterable[tuple[str, Json]]) -> None:
        self.tally = Tally()
        self.suits: list[tuple[str, int]] = []
        self.absorbs: list[tuple[str, int]] = []
        self.weapons: list[tuple[str, Weapon, str]] = []
        for name, data in equipped:
            goods = Goods.model_validate(data)
            match ware := goods.ware:
                case Armour(sides=1):
                    self.tally.add(name, [Adjust(Stat.ARMOUR, +1)])
                case Armour():
                    self.suits.append((name, ware.sides))
                    self.tally.add(name, each([*DEFENCES, Save.REFLEXES], -ware.penalty))
                case Forcefield(absorbs=0):
                    self.tally.add(name, [Adjust(Stat.RANGED_DEFENCE, ware.deflects)])
                case Forcefield():
                    self.absorbs.append((name, ware.absorbs))
                case Weapon():
                    self.weapons.append((name, ware, goods.damage_type or damage_types(ware)[0]))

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
            return Strike(name, attack, Roll(((name, sides),), bonus), note)

        for name, weapon, damage_type in self.weapons:
            note = damage_type.capitalize()
            if ranged := isinstance(weapon, RangedWeapon):
                saves = weapon.ammo_save + ranks.get("short-controlled-bursts", 0)
                note += f", {weapon.range.lower()} range, Ammo Save {min(19, saves)}"
            yield strike(name, weapon.sides, ranged, note, weapon.expertise)
        for attack in tally.natural_attacks:
            if attack.rolled:
                yield strike(attack.name, attack.sides, attack.ranged, attack.note)
            else:
                yield Strike(attack.name, None, Roll(((attack.name, attack.sides),)), attack.note)
        yield strike("Unarmed", UNARMED, False, "")
