"""The figures of a weapon or a craft that homebrew can change."""

from dataclasses import dataclass
from enum import Enum

from rules.machinations.content.stats import Save


class Figure(Enum):
    """Its value is how it is written after an amount. A word that has a plural has both forms."""

    TO_HIT = "to hit"
    DAMAGE = "damage"
    DAMAGE_DIE = "damage die size/damage die sizes"
    AMMO_SAVE = "Ammo Save"
    RANGE = "range band/range bands"
    DEFENCE = "Defence"
    HIT_DICE = "Hit Die/Hit Dice"
    HIT_POINTS = "Hit Points"
    ARMOUR = "Armour"
    ARMOUR_DIE = "armour die size/armour die sizes"
    ABSORBS = "damage absorbed"
    TOUGHNESS = "Toughness"
    REFLEXES = "Reflexes"
    POWER = "Power"
    SPEED = "speed step/speed steps"
    CREW = "crew needed"
    TONS = "ton of cargo/tons of cargo"
    BAY_SPACES = "bay space/bay spaces"
    BERTHS = "berth/berths"


OF_ANY_WEAPON = (Figure.TO_HIT, Figure.DAMAGE, Figure.DAMAGE_DIE)
OF_A_GUN = (*OF_ANY_WEAPON, Figure.AMMO_SAVE, Figure.RANGE)
OF_A_CRAFT = (Figure.TO_HIT, *(each for each in Figure if each not in OF_A_GUN))
SAVE_FIGURES = {
    Save.TOUGHNESS: Figure.TOUGHNESS,
    Save.REFLEXES: Figure.REFLEXES,
    Save.POWER: Figure.POWER,
}


@dataclass(frozen=True)
class Alter:
    """Adds to one figure of the weapon or the craft that has it."""

    figure: Figure
    amount: int

    def __str__(self) -> str:
        forms = self.figure.value.split("/")
        return f"{self.amount:+,} {forms[0 if abs(self.amount) == 1 else -1]}"
