"""What the shop sells, at its list price."""

from typing import Annotated, Literal

from rules.errors import Fault, Invalid
from rules.explained import Explained
from rules.goods import Listing, Quote
from rules.mother.ammunition import Ammunition
from rules.mother.catalogues import Content, Ware
from rules.mother.weapons_and_equipment import Armor, Equipment
from rules.parsing import AnyCase, Document, Key


class Goods(Document):
    """A ware from one of the shop's shelves."""

    kind: Annotated[Literal["weapon", "equipment", "ammunition"], AnyCase]
    base: Key
    spoiled: bool = False
    """A Destructive character has carried it."""

    def ware_in(self, content: Content) -> Ware:
        """Return its catalogue entry, or raise `Invalid`."""
        if not (ware := content.shelves[self.kind].get(self.base)):
            raise Invalid(Fault("base", f"There is no {self.kind} called “{self.base}”."))
        return ware


def quote(goods: Goods, content: Content) -> Quote:
    """Return the goods' list price and description."""
    ware = goods.ware_in(content)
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
        unlisted=[ware.key] if ware.key in content.shelves[goods.kind].unlisted else [],
        is_homebrew=ware.is_homebrew,
    )


def listings(content: Content) -> list[Listing]:
    """Return the wares that are on offer."""
    return [
        Listing(
            kind, ware, ware.price, f"{ware.price} XP", ware.facts, {"kind": kind, "base": ware.key}
        )
        for kind, shelf in content.shelves.items()
        for ware in shelf
    ]
