"""The catalogues that can differ from one campaign to the next, as one value.

The game object is built with a `Content`, and hands it to each sheet and fight. Code that looks up
an asset, a liability or a ware takes it from there.
"""

from dataclasses import dataclass
from functools import cached_property

from rules.catalogue import Catalogue
from rules.mother.ammunition import Ammunition, ammunition_for
from rules.mother.traits import ASSETS, LIABILITIES, Asset, Trait
from rules.mother.weapons_and_equipment import EQUIPMENT, WEAPONS, Equipment, Weapon

Ware = Weapon | Equipment | Ammunition


@dataclass(frozen=True)
class Content:
    """The assets, liabilities and wares that one campaign plays with."""

    assets: Catalogue[Asset]
    liabilities: Catalogue[Trait]
    weapons: Catalogue[Weapon]
    equipment: Catalogue[Equipment]

    @cached_property
    def shelves(self) -> dict[str, Catalogue[Ware]]:
        """The shop's catalogues, by the kind of their goods."""
        return {
            "weapon": self.weapons,
            "equipment": self.equipment,
            "ammunition": ammunition_for(self.weapons),
        }

    def trait(self, key: str) -> Trait | None:
        """Return the asset or the liability that has this key, if there is one."""
        return self.assets.get(key) or self.liabilities.get(key)

    def name_of(self, key: str) -> str:
        """Return the name of an asset or a liability."""
        return (self.assets.get(key) or self.liabilities[key]).name


BOOK = Content(ASSETS, LIABILITIES, WEAPONS, EQUIPMENT)
"""The book's own entries and no others."""
