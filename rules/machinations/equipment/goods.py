"""How something to be paid for is described."""

import json
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any, Self

from pydantic import Field, PrivateAttr, model_validator

from rules.errors import Fault, Invalid
from rules.machinations.equipment.exotech import Relic
from rules.machinations.equipment.figures import Figure
from rules.machinations.equipment.gear import Gear, Ware
from rules.machinations.equipment.hulls import Hull
from rules.machinations.equipment.options import DesignOption
from rules.machinations.equipment.wares import BOOK_WARES, Wares
from rules.machinations.equipment.weapons_and_armour import RangedWeapon, Weapon
from rules.parsing import Count, Counts, Document, Json, Key, Line, Money, Whole, parse

STANDARD = "standard"
MOST_MIXED = 2
MOST_WEAPONS = 12


class Goods(Document):
    """A base ware with the options, choices and weapons that are added to it.

    Make a campaign's goods with `read`. Any others know only the book's wares.
    """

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

    _wares: Wares = PrivateAttr(default_factory=lambda: BOOK_WARES)

    @staticmethod
    def read(data: Json, wares: Wares) -> "Goods":
        """Return the goods that some JSON describes, made of these wares, or raise `Invalid`."""
        return _read_text(json.dumps(data), wares)

    def _with_fitted_weapons(self) -> Iterator["Goods"]:
        yield self
        for weapon in self.weapons:
            yield from weapon._with_fitted_weapons()

    @property
    def wares(self) -> Wares:
        """The wares and options that its keys refer to."""
        private: Any = self.__pydantic_private__  # Many times quicker than `self._wares`.
        wares: Wares = private["_wares"]
        return wares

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
        kinds = self.wares.kinds
        if self.kind not in kinds:
            sold = ", ".join(kinds)
            raise Invalid(Fault("kind", f"The shop sells {sold}, but not “{self.kind}”."))
        if self.base not in kinds[self.kind]:
            raise Invalid(Fault("base", f"The shop has no {self.kind} called “{self.base}”."))
        return kinds[self.kind][self.base]

    @property
    def works_as(self) -> Ware:
        """The ware whose rules it follows, which for a relic is not the relic itself."""
        ware = self.ware
        return ware.works_as if isinstance(ware, Relic) else ware

    @property
    def picked(self) -> list[tuple[DesignOption, int]]:
        """The options that exist, in the book's order, each with its number of picks."""
        if not self.options:
            return []
        known = self.wares.options_for(self.kind).among(self.options)
        return [(each, self.options[each.key]) for each in known]

    @property
    def unlisted(self) -> list[str]:
        """The key of each part that is secret, retired or hidden, once for each time it is used."""
        if self.kind == "reload":
            return []
        wares = self.wares
        found = [self.base] if self.base in wares.kinds[self.kind].unlisted else []
        for key in wares.options_for(self.kind).unlisted.intersection(self.options):
            found += [key] * self.options[key]
        return [*found, *(key for weapon in self.weapons for key in weapon.unlisted)]

    def alterations(self, figure: Figure) -> list[tuple[str, int]]:
        """Return what its hull and each option add to a figure, as labelled parts of a total."""
        ware = self.ware
        sources: list[tuple[Hull | DesignOption, int]] = [*self.picked]
        if isinstance(ware, Hull):
            sources.insert(0, (ware, 1))
        return [
            (source.name, each.amount * picks)
            for source, picks in sources
            for each in source.alters
            if each.figure is figure
        ]

    def altered_by(self, figure: Figure) -> int:
        """Return what its hull and its options add to a figure, in all."""
        return sum(amount for _, amount in self.alterations(figure))

    def picks(self, option: str) -> int:
        """Return how many times it has this option."""
        return self.options.get(option, 0)

    @property
    def bought_damage(self) -> list[str]:
        """The damage types that were named, and then any more that an option implies."""
        implied = [extra.damage for extra, _ in self.picked if extra.damage]
        return list(dict.fromkeys([*self.choices.get("damage-type", []), *implied]))


@lru_cache(maxsize=4096)  # The shop reads every ware, and a sheet every item, on each visit.
def _read_text(text: str, wares: Wares) -> Goods:
    goods = parse(Goods, json.loads(text))
    for part in goods._with_fitted_weapons():
        part._wares = wares
    return goods


def damage_types(ware: Ware) -> tuple[str, ...]:
    """Return the types that a weapon can have for free. The first is the default."""
    if isinstance(ware, RangedWeapon):
        return ("energy", "impact", "penetrating")
    return ("impact", "slashing", "penetrating") if isinstance(ware, Weapon) else ()


def courier_rate(ware: Ware) -> Fraction | None:
    """Return the share of a parcel's value that this ware charges, or None if it is no courier."""
    return ware.rate if isinstance(ware, Gear) else None
