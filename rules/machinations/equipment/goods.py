"""How something to be paid for is described."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.catalogue import Catalogue
from rules.errors import Fault, Invalid
from rules.machinations.equipment.cybernetics import CYBERNETICS
from rules.machinations.equipment.exotech import EXOTECH, Relic
from rules.machinations.equipment.gear import GEAR, Gear, Ware
from rules.machinations.equipment.holdings import BEASTS, INVESTMENTS, LIFESTYLES, RETAINERS
from rules.machinations.equipment.hulls import SHIPS, VEHICLES
from rules.machinations.equipment.options import OPTIONS, DesignOption
from rules.machinations.equipment.weapons_and_armour import (
    ARMOUR,
    CLOSE_WEAPONS,
    FORCEFIELDS,
    RANGED_WEAPONS,
    RangedWeapon,
    Weapon,
)
from rules.parsing import Count, Counts, Document, Json, Key, Line, Money, Whole

SHELVES: Mapping[str, Catalogue[Ware]] = {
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
}
_RAY_GUNS = (relic for relic in EXOTECH if isinstance(relic.works_as, RangedWeapon))
KINDS: Mapping[str, Catalogue[Ware]] = {
    **SHELVES,
    "reload": Catalogue("Reloads", *RANGED_WEAPONS, *_RAY_GUNS),
    "repair": Catalogue("Repairs", *SHIPS, *VEHICLES),
    "retainer": RETAINERS,
    "lifestyle": LIFESTYLES,
    "business": INVESTMENTS,
}
STANDARD = "standard"
MOST_MIXED = 2
MOST_WEAPONS = 12


class Goods(Document):
    """A base ware with the options, choices and weapons that are added to it."""

    kind: Key
    base: Key
    name: Line = ""
    quality: Key = STANDARD
    damage_type: Key = ""
    parcel_value: Money = 0
    """What a courier is to carry."""
    options: Counts = {}
    choices: Annotated[
        dict[Key, Annotated[list[Key], Field(max_length=20)]], Field(max_length=9)
    ] = {}
    """What an option's picks are for: terrains, damage types, saves or modes of travel."""
    weapons: Annotated[list["Goods"], Field(max_length=MOST_WEAPONS)] = []
    scale: Annotated[Whole, Field(ge=1, le=8)] | None = None
    """Of a weapon on a craft. By default, the craft's own."""
    locomotion: Key = ""
    save_points: Annotated[dict[Key, Count], Field(max_length=9)] = {}
    """What a craft's builder adds to each of its saves. With none, the hull's usual ones (M58)."""
    hit_dice: Annotated[Whole, Field(ge=1, le=100)] | None = None

    # What fitting an implant came to. A purchase ignores what it is sent.
    glitch: Annotated[Whole, Field(ge=0, le=999)] = 0
    losses: Annotated[list[Annotated[Whole, Field(ge=1, le=8)]], Field(max_length=100)] = []
    free: bool = False

    @model_validator(mode="after")
    def _fit_a_selector(self) -> Self:
        """Add a Damage Selector, with a mode for each type, if there are too many to mix (M33)."""
        bought = self.picks("damage-type")
        if bought > MOST_MIXED and self.picks("damage-selector") < bought:
            self.options["damage-selector"] = bought
        return self

    def as_json(self) -> Json:
        return self.model_dump(mode="json", exclude_defaults=True)

    @property
    def ware(self) -> Ware:
        """The base ware. An unknown kind or base raises `Invalid`."""
        if self.kind not in KINDS:
            kinds = ", ".join(KINDS)
            raise Invalid(Fault("kind", f"The shop sells {kinds}, but not “{self.kind}”."))
        if self.base not in KINDS[self.kind]:
            raise Invalid(Fault("base", f"The shop has no {self.kind} called “{self.base}”."))
        return KINDS[self.kind][self.base]

    @property
    def works_as(self) -> Ware:
        """The ware whose rules it follows, which for a relic is not the relic itself."""
        ware = self.ware
        return ware.works_as if isinstance(ware, Relic) else ware

    @property
    def picked(self) -> list[tuple[DesignOption, int]]:
        """The options that exist, in the book's order, each with its number of picks."""
        offered = OPTIONS.get(self.kind, ())
        return [(each, self.options[each.key]) for each in offered if each.key in self.options]

    def picks(self, option: str) -> int:
        """Return how many times it has this option."""
        return self.options.get(option, 0)

    @property
    def bought_damage(self) -> list[str]:
        """The damage types that were named, and then any more that an option implies."""
        implied = [extra.damage for extra, _ in self.picked if extra.damage]
        return list(dict.fromkeys([*self.choices.get("damage-type", []), *implied]))


def damage_types(ware: Ware) -> tuple[str, ...]:
    """Return the types that a weapon can have for free. The first is the default."""
    if isinstance(ware, RangedWeapon):
        return ("energy", "impact", "penetrating")
    return ("impact", "slashing", "penetrating") if isinstance(ware, Weapon) else ()


def courier_rate(ware: Ware) -> Fraction | None:
    """Return the share of a parcel's value that this ware charges, or None if it is no courier."""
    return ware.rate if isinstance(ware, Gear) else None
