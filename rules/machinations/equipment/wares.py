"""All the wares and options that one campaign has, as one value."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from rules.catalogue import Catalogue, Entry
from rules.machinations.equipment.cybernetics import CYBERNETICS
from rules.machinations.equipment.exotech import EXOTECH, Relic
from rules.machinations.equipment.gear import GEAR, Ware
from rules.machinations.equipment.holdings import BEASTS, INVESTMENTS, LIFESTYLES, RETAINERS
from rules.machinations.equipment.hulls import SHIPS, VEHICLES
from rules.machinations.equipment.options import OPTIONS, DesignOption
from rules.machinations.equipment.weapons_and_armour import (
    ARMOUR,
    CLOSE_WEAPONS,
    FORCEFIELDS,
    RANGED_WEAPONS,
    RangedWeapon,
)

SHELF_CATALOGUES = {
    "gear": "gear",
    "armour": "armour",
    "forcefield": "forcefields",
    "close-weapon": "close-weapons",
    "ranged-weapon": "ranged-weapons",
    "exotech": "exotech",
    "ship": "ships",
    "vehicle": "vehicles",
    "cybernetic": "cybernetics",
}
"""The key in the rules reference of the wares of each kind of goods."""
OPTION_CATALOGUES = {
    "armour": "armour-options",
    "forcefield": "forcefield-options",
    "close-weapon": "close-weapon-options",
    "ranged-weapon": "ranged-weapon-options",
    "ship": "ship-options",
    "vehicle": "vehicle-options",
    "beast": "beast-training",
}
"""The key in the rules reference of the options for each kind of goods."""
NO_OPTIONS: Catalogue[DesignOption] = Catalogue("Options")


@dataclass(frozen=True, eq=False)
class Wares:
    """What is on the shop's shelves and what can be added to it, each by its kind of goods."""

    shelves: Mapping[str, Catalogue[Ware]]
    options: Mapping[str, Catalogue[DesignOption]]

    @cached_property
    def kinds(self) -> Mapping[str, Catalogue[Ware]]:
        """Every base that goods can have, by kind. A reload or a repair is always on offer."""
        every = {kind: shelf.every_entry for kind, shelf in self.shelves.items()}
        relics = (each for each in every["exotech"] if isinstance(each, Relic))
        ray_guns = (each for each in relics if isinstance(each.works_as, RangedWeapon))
        return {
            **self.shelves,
            "reload": Catalogue("Reloads", *every["ranged-weapon"], *ray_guns),
            "repair": Catalogue("Repairs", *every["ship"], *every["vehicle"]),
            "retainer": RETAINERS,
            "lifestyle": LIFESTYLES,
            "business": INVESTMENTS,
        }

    def options_for(self, kind: str) -> Catalogue[DesignOption]:
        """Return the options that a kind of goods can have. A reload has those of its gun."""
        return self.options.get("ranged-weapon" if kind == "reload" else kind, NO_OPTIONS)

    @property
    def catalogues(self) -> dict[str, Catalogue[Entry]]:
        """Its catalogues, by their keys in the rules reference."""
        return {
            **{key: self.shelves[kind] for kind, key in SHELF_CATALOGUES.items()},
            **{key: self.options[kind] for kind, key in OPTION_CATALOGUES.items()},
        }


BOOK_WARES = Wares(
    {
        "ranged-weapon": RANGED_WEAPONS,
        "close-weapon": CLOSE_WEAPONS,
        "armour": ARMOUR,
        "forcefield": FORCEFIELDS,
        "gear": GEAR,
        "cybernetic": CYBERNETICS,
        "beast": BEASTS,
        "vehicle": VEHICLES,
        "ship": SHIPS,
        "exotech": EXOTECH,
    },
    OPTIONS,
)
