"""What the shop sells, at its list price."""

from dataclasses import dataclass
from typing import Annotated, Literal

from rules.catalogue import Catalogue, Entry
from rules.errors import Fault, Invalid
from rules.explained import Explained
from rules.goods import Listing, Quote
from rules.mother.weapons_and_equipment import EQUIPMENT, WEAPONS, Armor, Equipment, Weapon
from rules.parsing import AnyCase, Document, Key


@dataclass(frozen=True)
class Ammunition(Entry):
    price: int

    @property
    def section(self) -> str:
        return "Ammunition"


def _magazine(weapon: Weapon) -> Ammunition:
    """Return the spare magazine, or the spare grenade, for a weapon."""
    if weapon.is_grenade:
        return Ammunition(weapon.key, f"Spare {weapon.name[:-1]}", "One more to throw.", 1)
    return Ammunition(weapon.key, f"{weapon.name} Magazine", f"Holds {weapon.capacity}.", 1)


REFILL = Ammunition(
    "refill",
    "Equipment Ammunition Refill",
    "Fills one turret, or all three guns of an Exo-Suit.",
    3,
)
AMMUNITION = Catalogue(
    "Ammunition", *(_magazine(each) for each in WEAPONS if each.capacity), REFILL
)

Ware = Weapon | Equipment | Ammunition
SHELVES: dict[str, Catalogue[Ware]] = {
    "weapon": WEAPONS,
    "equipment": EQUIPMENT,
    "ammunition": AMMUNITION,
}


class Goods(Document):
    """A ware from one of the shop's shelves."""

    kind: Annotated[Literal["weapon", "equipment", "ammunition"], AnyCase]
    base: Key
    spoiled: bool = False
    """A Destructive character has carried it."""

    @property
    def ware(self) -> Ware:
        """Its catalogue entry. An unknown one raises `Invalid`."""
        if not (ware := SHELVES[self.kind].get(self.base)):
            raise Invalid(Fault("base", f"There is no {self.kind} called “{self.base}”."))
        return ware


def quote(goods: Goods) -> Quote:
    """Return the goods' list price and description."""
    ware = goods.ware
    return Quote(
        goods=goods.model_dump(exclude_defaults=True),
        name=ware.name,
        price=Explained.of((ware.name, ware.price)),
        summary=ware.summary,
        facts=ware.facts,
        listing=f"{goods.kind}/{ware.key}",
        shelf=ware.section,
        equippable=isinstance(ware, Equipment) and ware.switches,
        starts_off=True,
        slot="armor" if isinstance(ware, Armor) else "",
        single=not isinstance(ware, Ammunition),
    )


LISTINGS = [
    Listing(
        kind, ware, ware.price, f"{ware.price} XP", ware.facts, {"kind": kind, "base": ware.key}
    )
    for kind, shelf in SHELVES.items()
    for ware in shelf
]
