"""Things to buy and carry, as every game describes them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.catalogue import Entry
from rules.explained import Explained
from rules.parsing import Json


class Listing(NamedTuple):
    """Something on the shop's shelves, at the cost of its plainest version."""

    kind: str
    entry: Entry
    price: int
    """Zero if it depends on what is asked for."""
    cost: str
    features: Sequence[str]
    goods: Json

    @property
    def key(self) -> str:
        return f"{self.kind}/{self.entry.key}"


@dataclass(frozen=True)
class Quote:
    """The price and description of some goods. It may be cached, so never alter its `goods`."""

    goods: Json
    name: str
    price: Explained
    summary: str
    facts: Sequence[str]
    listing: str = ""
    """The key of the listing that it is made from."""
    shelf: str = ""
    equippable: bool = False
    starts_off: bool = False
    """It is not equipped until its holder says so."""
    slot: str = ""
    """Only one equipped item may have each slot."""
    final: bool = False
    """A service: it cannot be sold on or returned."""
    fitted: bool = False
    """It becomes part of its buyer, by `Sheet.take`."""
    single: bool = False
    """It comes one at a time."""
    on_credit: bool = False
    due: bool = False
    """A wage, a rent or a stake: never an item, and the market does not touch it."""
    fittings: Sequence[tuple["Quote", int]] = ()
    """Other wares that are built into it, each with how many times its price is in this one's."""
    unlisted: Sequence[str] = ()
    """The key of each part that is secret, retired or hidden, once for each time that it is used.

    The shop sells none of them, but whoever has one keeps it through an upgrade.
    """
    is_homebrew: bool = False
    """Its base is one of the campaign's own entries."""

    @property
    def fitted_listings(self) -> list[str]:
        """The listing key of everything that is built into it, at any depth."""
        return [key for each, _ in self.fittings for key in (each.listing, *each.fitted_listings)]

    def price_of(self, quantity: int) -> Explained:
        """Return the price of so many."""
        return self.price.brought_to(self.price.value * quantity, f"{quantity - 1:,} more")


class Fitting(NamedTuple):
    """Goods as their new holder has them, with the story of any dice that were rolled for that."""

    goods: Json
    story: str = ""


class Held(NamedTuple):
    """A stack in a character's inventory."""

    name: str
    goods: Json
    """Empty for something that is in no catalogue."""
    equipped: bool = False
    quantity: int = 1
    wear: Json = {}
    """What play has done to it, in the game's own terms."""
    id: int = 0


def one_of_stack(nth: int) -> str:
    """Return how a key in `wear` starts if it is for only one of a stack, counting from 0."""
    return f"#{nth}:"


def split_wear(wear: Json, kept: int) -> tuple[Json, Json]:
    """Return the wear of the first so many of a stack, and of the rest as a stack of their own."""
    first = {}
    rest = {}
    for key, count in wear.items():
        own = re.fullmatch(r"#([0-9]{1,9}):(.+)", key)
        if not own:
            first[key] = rest[key] = count
        elif int(own[1]) < kept:
            first[key] = count
        else:
            rest[one_of_stack(int(own[1]) - kept) + own[2]] = count
    return first, rest
