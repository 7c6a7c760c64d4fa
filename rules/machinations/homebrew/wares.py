"""What the definitions of weapons, armour, hulls and customisations share."""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from rules import money
from rules.catalogue import words
from rules.homebrew.definitions import Definition
from rules.machinations.catalogues import Content
from rules.machinations.equipment.gear import Ware
from rules.money import COIN, coins
from rules.parsing import Json, Money

DEAREST = coins(10_000_000)


def _require_a_fair_price(price: int) -> int:
    """Refuse a price so low that a reload or a repair would be free, or too high to build on."""
    if not COIN <= price <= DEAREST:
        raise ValueError(f"A price is from 1 to {money.show(DEAREST)} gp")
    return price


def labelled(title: str, labels: Json, description: str = "") -> Any:
    """Return the annotation for a choice whose values have these labels."""
    return Field(title=title, description=description, json_schema_extra={"labels": labels})


Price = Annotated[
    Money,
    AfterValidator(_require_a_fair_price),
    Field(title="Price in gp", json_schema_extra={"format": "money"}),
]
Hyphenated = BeforeValidator(lambda typed: words(str(typed)).replace(" ", "-"))
"""Reads a choice such as `Point Blank` as its value, `point-blank`."""


class OwnWare(Definition):
    """Something that the shop sells. Its kind is also that of its goods."""

    price: Price = coins(100)

    def sample_goods(self, key: str) -> Json:
        return {"kind": self.kind, "base": key}

    @classmethod
    def copy_of(cls, entry: Any, content: Content) -> Json:
        assert isinstance(entry, Ware)
        return super().copy_of(entry, content) | {"price": money.decimal(max(COIN, entry.price))}
