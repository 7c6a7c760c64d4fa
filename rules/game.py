"""What the shared apps need from a game. Builds, goods and awards cross this line as JSON."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, Protocol

from rules.catalogue import Catalogue, Entry, Table
from rules.dice import KeptDice, Roller
from rules.errors import Fault
from rules.explained import Explained
from rules.goods import Fitting, Held, Listing, Quote
from rules.money import MONEY, XP, Currency
from rules.parsing import Document, Json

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
    items: Sequence[Held] = ()
    conditions: Sequence[str] = ()
    modifiers: Sequence[Modifier] = ()
    options: Json = field(default_factory=dict)
    """The campaign's `Game.options`."""
    earned: int = 0
    """The XP gained in play so far. It is looked up only when a change is judged."""


class Pool(NamedTuple):
    """Points that are spent in play and come back, such as hit points."""

    name: str
    maximum: int
    minimum: int = 0


class Sheet(Protocol):
    """A character's derived totals.

    A game's own subclass keeps the defaults that it has no rule for.
    """

    @property
    def title(self) -> str:
        """A line that sums the character up, such as "Level 3 Human Killer"."""

    @property
    def open_choices(self) -> Sequence[Fault]:
        """What the player has still to decide. It never blocks anything."""

    @property
    def outline(self) -> Mapping[str, str]:
        """Every choice and total by name, for showing how two sheets differ."""

    @property
    def allowance(self) -> Mapping[str, int]:
        """What the character starts with, by currency."""

    def as_json(self) -> Json: ...

    @property
    def particulars(self) -> Mapping[str, str]:
        """What else it shows by name, such as attacks, for showing what homebrew does to it."""
        return {}

    @property
    def outlay(self) -> Mapping[str, int]:
        """What the build has cost since, by currency."""
        return {}

    @property
    def pools(self) -> Mapping[str, Pool]:
        """The points that it spends and regains in play, by key. Its health comes first."""
        return {}

    def is_dead(self, spent: Mapping[str, int]) -> bool:
        """Return whether the rules hold the character dead, even if nobody has recorded the death.

        `spent` is how far each pool is below its maximum, with any counts that the game keeps.
        """
        return False

    def incapacity(self, spent: Mapping[str, int]) -> str:
        """Return why the character cannot shop or handle gear, such as "dead", or "" if it can."""
        return "dead" if self.is_dead(spent) else ""

    def after_loss(self, pool: str, spent: Mapping[str, int]) -> dict[str, int]:
        """Return `spent` without the counts that end when this pool loses points."""
        return dict(spent)

    def price(self, quote: Quote) -> Explained:
        """Return what this character pays for one of the quoted goods."""
        return quote.price

    def take(self, goods: Json, /, quantity: int = 1, roll: Roller | None = None) -> Fitting:
        """Return what goods become when this character gets them, or raise `Invalid`.

        With no dice, they are only checked and nothing is rolled.
        """
        return Fitting(goods)

    def switch_on(self, held: Held, /) -> Json:
        """Return an item's wear once it is equipped, or raise `Conflict` if it cannot be."""
        return held.wear


class Levels(Protocol):
    """How a game with levels turns XP into them."""

    def earned(self, build: Json, xp: int) -> int:
        """Return the level that a character of this build has with so much XP."""

    def span(self, build: Json, level: int) -> tuple[int, int]:
        """Return the XP at which this level starts, and at which the next one does."""


class Attendee(NamedTuple):
    """A character at a session, with its share of the XP."""

    id: int
    name: str
    build: Json
    share: Fraction = Fraction(1)
    is_active: bool = True


@dataclass(frozen=True)
class Award:
    """Something that happened in a session and is worth XP or money."""

    data: Json
    label: str
    loot: int = 0


class Opponents(NamedTuple):
    """Two stat blocks, each as the answers to the game's move that adds enemies."""

    leader: Json
    follower: Json


class Game(Protocol):
    """One game's rules and catalogues. Get a campaign's from `Campaign.rules`."""

    key: str
    name: str
    gm: str
    """As it reads in a sentence: "the GM"."""
    currencies: Mapping[str, Currency]
    """Always `XP`. Goods are bought with `MONEY` or, in a game that has none, with XP."""
    levels: Levels | None
    evaporates: bool
    """Whether sessions end in shore leave, which loans, pawns and standing orders depend on."""
    pays_at_once: bool
    """Whether an award is paid as it is logged, instead of when its session ends."""
    is_grim: bool
    """Whether its generated jobs and rumours are horror, instead of comedy."""
    usual_fee: int
    """What a generated job pays, in `coin_of` the game, for each level that the crew has."""

    catalogues: Mapping[str, Catalogue[Entry]]
    tables: Mapping[str, Sequence[Table]]
    """Tables to print under a catalogue, by its key."""
    house_rules: Catalogue[Entry]
    targets: Mapping[str, str]
    listings: Sequence[Listing]
    options: type[Document]
    """What the GM decides for the whole campaign."""
    ending: type[Document]
    """What the GM says at the end of a session."""

    def complete(
        self, build: Json, situation: Situation, dice: KeptDice, played: Json | None = None
    ) -> Json:
        """Return the build with whatever it leaves out rolled.

        `played` is its last form that saw play.
        """

    def faults(self, build: Json, situation: Situation, by_player: bool = False) -> list[Fault]:
        """Return the rules that a completed build breaks. Some bind only a player."""

    def retractions(self, before: Json, after: Json) -> list[Fault]:
        """Return a fault for each earlier choice that `after` takes back from `before`."""

    def sheet(self, build: Json, situation: Situation) -> Sheet:
        """Return the totals that a build comes to in this situation."""

    def quote(self, goods: Json, /, house_rules: HouseRules) -> Quote:
        """Return the price and description of some goods, or raise `Invalid`."""

    def award(self, data: Json, party: Sequence[Attendee], roll: Roller) -> Award:
        """Read and check an award. Whatever is rolled for it goes into its `data`."""

    def xp_shares(
        self, awards: Sequence[Json], /, ending: Json, party: Sequence[Attendee]
    ) -> list[Explained]:
        """Return the XP that each attendee earns from a session, in the party's order."""

    def opponents(self, level: int, xp: int) -> Opponents:
        """Return enemies for a crew of this average level, who have each earned this much XP."""


def coin_of(game: Game) -> Currency:
    """Return the currency that goods are bought with: money or, in a game with none, XP."""
    return game.currencies.get(MONEY, game.currencies[XP])
