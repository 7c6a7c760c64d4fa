"""Spare magazines, which follow from the weapons, and refills for machines."""

from dataclasses import dataclass

from rules.catalogue import Catalogue, Entry
from rules.mother.weapons_and_equipment import Weapon


@dataclass(frozen=True)
class Ammunition(Entry):
    price: int

    @property
    def section(self) -> str:
        return "Ammunition"


REFILL = Ammunition(
    "refill",
    "Equipment Ammunition Refill",
    "Fills one turret, or all three guns of an Exo-Suit.",
    3,
)


def _magazine(weapon: Weapon) -> Ammunition:
    """Return the spare magazine, or the spare grenade, for a weapon."""
    if weapon.is_grenade:
        name = f"Spare {weapon.name.removesuffix('s')}"
        return Ammunition(weapon.key, name, "One more to throw.", 1)
    return Ammunition(weapon.key, f"{weapon.name} Magazine", f"Holds {weapon.capacity}.", 1)


def ammunition_for(weapons: Catalogue[Weapon]) -> Catalogue[Ammunition]:
    """Return the refill, and each weapon's magazine, which has its key and is on offer with it.

    A homebrew weapon that never runs out has an unlisted one, since it may have taken them before.
    """
    loaded = [each for each in weapons.every_entry if each.capacity or each.is_homebrew]
    unlisted = weapons.unlisted | {each.key for each in loaded if not each.capacity}
    return Catalogue("Ammunition", *map(_magazine, loaded), REFILL, unlisted=unlisted)
