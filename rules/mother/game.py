"""Mother as the shared apps see it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache

from rules.catalogue import Catalogue, Entry, Table
from rules.dice import KeptDice, Roller
from rules.errors import Fault
from rules.explained import Explained
from rules.game import Attendee, Award, HouseRules, Levels, Opponents, Situation
from rules.goods import Listing, Quote
from rules.homebrew import roll_tables
from rules.homebrew.changes import NO_CHANGES, Changes
from rules.homebrew.definitions import Kinds
from rules.money import POINTS, XP, Currency
from rules.mother import awards, goods, opponents
from rules.mother import build as builds
from rules.mother.bestiary import ENEMIES
from rules.mother.build import Build, Options
from rules.mother.catalogues import BOOK, Content
from rules.mother.homebrew import kinds
from rules.mother.rulings import BASICS, RULINGS, TABLES
from rules.mother.sheet import TOTALS, Sheet
from rules.parsing import Document, Json, parse


class Mother:
    """The rules of the game, played with one campaign's `Content`."""

    key = "mother"
    name = "Mother"
    gm = "Mother"
    currencies: Mapping[str, Currency] = {XP: POINTS}
    levels: Levels | None = None
    evaporates = False
    pays_at_once = True
    is_grim = True
    usual_fee = 200
    tables: Mapping[str, Sequence[Table]] = TABLES
    house_rules: Catalogue[Entry] = Catalogue("House rules")
    targets: Mapping[str, str] = TOTALS
    options: type[Document] = Options
    ending: type[Document] = Document

    homebrew_kinds: Kinds = kinds.KINDS
    hideable: Collection[str] = kinds.HIDEABLE
    can_be_emptied: Collection[str] = kinds.WARES
    sample_build: Json = {"abilities": {"accuracy": 2, "intellect": 1, "physique": 2}}

    def __init__(self, content: Content = BOOK, changes: Changes = NO_CHANGES) -> None:
        self.content = content
        self.listings: Sequence[Listing] = goods.listings(content)
        self.kept_advice: Callable[[str], Json] = lru_cache(maxsize=32)(lambda state: {})
        """Returns where the shop's advice is kept, for a character in this state."""
        self.catalogues: Mapping[str, Catalogue[Entry]] = {
            "basics": BASICS,
            "assets": content.assets,
            "liabilities": content.liabilities,
            "weapons": content.weapons,
            "equipment": content.equipment,
            "ammunition": content.shelves["ammunition"],
            "enemies": ENEMIES,
            "rulings": RULINGS,
            **roll_tables.catalogue_in(changes),
        }

    def with_changes(self, changes: Changes) -> "Mother":
        """Return the book's game with a campaign's own entries."""
        return Mother(kinds.content_with(changes), changes)

    def complete(
        self, build: Json, situation: Situation, dice: KeptDice, played: Json | None = None
    ) -> Json:
        """Return the build with its traits rolled. One that has played keeps its old terms."""
        terms = parse(Options, played["terms"] if played else situation.options)
        return builds.complete(parse(Build, build), terms, self.content, dice).as_json()

    def faults(self, build: Json, situation: Situation, by_player: bool = False) -> list[Fault]:
        """Return the rules that a build breaks. A player may have to roll the starting traits."""
        read = parse(Build, build)
        must_roll = by_player and read.terms.rolled
        return [
            *builds.faults(read, self.content),
            *Sheet(read, situation, self.content).carrying_faults,
            *(builds.unrolled_faults(read, self.content) if must_roll else ()),
            *(builds.unlisted_faults(read, self.content) if by_player else ()),
        ]

    def retractions(self, before: Json, after: Json) -> list[Fault]:
        """Return a fault for each earlier choice that `after` takes back from `before`."""
        return list(builds.retractions(parse(Build, before), parse(Build, after)))

    def sheet(self, build: Json, situation: Situation) -> Sheet:
        return Sheet(parse(Build, build), situation, self.content)

    def quote(self, data: Json, house_rules: HouseRules) -> Quote:
        """Return the list price and description of a ware, or raise `Invalid`."""
        return goods.quote(parse(goods.Goods, data), self.content)

    def award(self, data: Json, party: Sequence[Attendee], roll: Roller) -> Award:
        """Return an award with each character's share of its XP. A defeat's shares are rolled."""
        return awards.read_award(data, party, self.content, roll)

    def xp_shares(
        self, logged: Sequence[Json], ending: Json, party: Sequence[Attendee]
    ) -> list[Explained]:
        """Return the XP that each attendee has had from a session's awards."""
        return [awards.earnings(logged, each.id) for each in party]

    def opponents(self, level: int, xp: int) -> Opponents:
        """Return enemies fit for the crew."""
        return opponents.for_xp(xp)
