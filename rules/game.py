"""What the shared apps need from a game. Builds, goods and awards cross this line as JSON."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Protocol

from rules.catalogue import Catalogue, Entry, Table
from rules.dice import KeptDice, Roller
from rules.errors import Fault
from rules.explained import Explained
from rules.parsing import Json

HouseRules = Collection[str]
"""The keys of the house rules that are switched on."""


class Modifier(NamedTuple):
    """The GM's own adjustment to one of `Game.targets`."""

    label: str
    target: str
    amount: int


@dataclass(frozen=True)
class Situation:
    """Everything outside a build that bears on its sheet."""

    level: int = 1
    house_rules: HouseRules = ()
    equipped: Sequence[tuple[str, Json]] = ()
    conditions: Sequence[str] = ()
    modifiers: Sequence[Modifier] = ()


class Pool(NamedTuple):
    """Points that are spent in play and come back, such as hit points."""

    name: str
    maximum: int
    minimum: int = 0


class Sheet(Protocol):
    @property
    def title(self) -> str: ...

    @property
    def open_choices(self) -> Sequence[Fault]:
        """What the player has still to decide. It never blocks anything."""

    @property
    def pools(self) -> Mapping[str, Pool]: ...

    @property
    def starting_cash(self) -> Explained: ...

    @property
    def income(self) -> Explained:
        """What the character is paid when a session opens."""

    @property
    def xp_span(self) -> tuple[int, int]:
        """The XP at which this level starts, and at which the next one does."""

    @property
    def outline(self) -> Mapping[str, str]:
        """Every choice and total by name, for showing how two sheets differ."""

    def as_json(self) -> Json: ...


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
    goods: Json
    name: str
    price: Explained
    summary: str
    facts: Sequence[str]
    listing: str = ""
    """The key of the listing that it is made from."""
    shelf: str = ""
    equippable: bool = False
    slot: str = ""
    """Only one equipped item may have each slot."""
    final: bool = False
    """A service: it cannot be sold on or returned."""
    fitted: bool = False
    """It becomes part of its buyer, by `Game.fit`."""
    single: bool = False
    """It comes one at a time."""
    on_credit: bool = False
    due: bool = False
    """A wage, a rent or a stake: never an item, and the market does not touch it."""
    fittings: Sequence[tuple["Quote", int]] = ()
    """Other wares that are built into it, each with how many times its price is in this one's."""

    @property
    def fitted_listings(self) -> list[str]:
        return [key for each, _ in self.fittings for key in (each.listing, *each.fitted_listings)]

    def price_of(self, quantity: int) -> Explained:
        return self.price.brought_to(self.price.value * quantity, f"{quantity - 1:,} more")


class Fitting(NamedTuple):
    goods: Json
    is_free: bool
    story: str = ""


@dataclass(frozen=True)
class Award:
    """Something that happened in a session and is worth XP or money."""

    data: Json
    label: str
    loot: int = 0


class Game(Protocol):
    key: str
    name: str
    coin: str
    evaporates: bool
    catalogues: Mapping[str, Catalogue[Entry]]
    tables: Mapping[str, Sequence[Table]]
    """Tables to print under a catalogue, by its key."""
    house_rules: Catalogue[Entry]
    rolling_methods: Catalogue[Entry]
    targets: Mapping[str, str]
    listings: Sequence[Listing]

    def complete(
        self, build: Json, situation: Situation, dice: KeptDice, played: Json | None = None
    ) -> Json:
        """Read a build and roll what it leaves out. `played` is its last form that saw play."""

    def faults(self, build: Json, situation: Situation, method: str = "") -> list[Fault]:
        """The rules that a completed build breaks. `method` is the one that the GM insists on."""

    def retractions(self, before: Json, after: Json) -> list[Fault]:
        """The ways in which `after` does more than make choices that `before` left open."""

    def sheet(self, build: Json, situation: Situation) -> Sheet: ...

    def level_for(self, build: Json, xp: int) -> int: ...

    def quote(self, goods: Json, /, house_rules: HouseRules) -> Quote: ...

    def fit(
        self, goods: Json, /, build: Json, situation: Situation, roll: Roller | None
    ) -> Fitting:
        """Make goods part of a character. With no dice, only check that they can be."""

    def award(self, data: Json) -> Award: ...

    def ending(self, data: Json) -> Json:
        """Read what the GM says at the end of a session."""

    def xp_shares(
        self, awards: Sequence[Json], /, ending: Json, shares: Sequence[Fraction]
    ) -> list[Explained]:
        """What each attendee earns, given their full, half or no share."""

    def heals_on_leave(self, house_rules: HouseRules) -> bool: ...
