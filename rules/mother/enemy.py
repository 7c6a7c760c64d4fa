"""The stat block of anyone or anything that Mother can set against the players."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal

from rules.catalogue import Entry

Group = Literal["Humans", "Creatures", "Predators", "Synthetics", "Xenomorphs", "Equipment"]


@dataclass(frozen=True)
class Enemy(Entry):
    """A stat block. Distances are in feet, and an area is the diameter of a circle."""

    group: Group
    accuracy: int
    intellect: int
    physique: int
    endurance: str
    xp: int
    area: int
    speed: int
    reach: int
    damage: str
    """The dice of its bodily attack, if it has one."""
    damage_type: str = "physical"
    _: KW_ONLY
    armored: bool = False
    """Natural armor, which halves damage from weapons that do not pierce."""
    worn: str = ""
    """The key of the armor that it wears."""
    weapons: tuple[str, ...] = ()
    acid: str = ""
    """The dice of acid damage dealt across `acid_area` when it is lost."""
    acid_area: int = 0
    immune: str = ""
    resists: str = ""
    """A type of damage that it halves."""

    @property
    def section(self) -> str:
        return self.group

    @property
    def facts(self) -> list[str]:
        attack = f"{self.damage} {self.damage_type} at {self.reach} ft"
        phrases = [
            f"{self.xp} XP",
            f"Accuracy {self.accuracy}",
            f"Intellect {self.intellect}",
            f"Physique {self.physique}",
            f"Endurance {self.endurance}",
            f"Area {self.area} ft",
            f"Speed {self.speed} ft",
            attack if self.damage else "No attack",
            "Natural Armor" if self.armored else "",
            _name_from_key(self.worn),
            *map(_name_from_key, self.weapons),
            f"On loss, {self.acid} acid across {self.acid_area} ft" if self.acid else "",
            f"Immune to {self.immune}" if self.immune else "",
            f"Halves {self.resists} damage" if self.resists else "",
        ]
        return [phrase for phrase in phrases if phrase]


def _name_from_key(key: str) -> str:
    """Return a weapon's or an armor's key as its name."""
    return key.replace("-", " ").title().replace(" Resistant", "-Resistant")
