"""The Game With No Name as the shared apps see it."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache, partial

from rules.catalogue import Catalogue, Entry, Table
from rules.dice import KeptDice, Roller
from rules.errors import Fault, Invalid
from rules.explained import Explained
from rules.game import Attendee, Award, HouseRules, Levels, Opponents, Situation
from rules.goods import Listing, Quote
from rules.homebrew import roll_tables
from rules.homebrew.changes import NO_CHANGES, Changes
from rules.homebrew.definitions import Kinds
from rules.money import COIN, MONEY, XP, Currency
from rules.nameless import awards, goods, opponents
from rules.nameless.build import Build, Pick
from rules.nameless.catalogues import BOOK, Content
from rules.nameless.conditions import LASTING
from rules.nameless.endowments import EXTRAS, TRAINING
from rules.nameless.enemies import enemy_sheet
from rules.nameless.homebrew import kinds
from rules.nameless.karma import CHANCES, YANG, YIN
from rules.nameless.options import Terms, checked_options
from rules.nameless.ratings import PERSON, QUALITIES
from rules.nameless.rulings import BASICS, HOUSE_RULES, RULINGS, TABLES
from rules.nameless.sheet import Sheet
from rules.parsing import Document, Json, parse


def _modifier_targets(content: Content) -> Mapping[str, str]:
    """Return the label of each Rating and total that the GM can modify, by its key."""
    ratings = content.ratings.items()
    targets = {key: each.name for key, each in ratings if not each.asks and key != "contempt"}
    return targets | {key: key.title() for key in ("brawn", "armor", "padding")}


class Nameless:
    """The rules of the game, played with one campaign's skills, abilities and traits."""

    key = "nameless"
    name = "The Game With No Name"
    gm = "the GM"
    currencies: Mapping[str, Currency] = {
        MONEY: awards.CROWNS,
        XP: Currency("Development Points", "DP"),
        YIN: Currency("Yin", "Yin"),
        YANG: Currency("Yang", "Yang"),
        CHANCES: Currency("Second Chances", "Second Chances", singular="Second Chance"),
    }
    levels: Levels | None = None
    evaporates = False
    pays_at_once = False
    is_grim = False
    usual_fee = 1_000 * COIN
    tables: Mapping[str, Sequence[Table]] = TABLES
    house_rules: Catalogue[Entry] = HOUSE_RULES
    listings: Sequence[Listing] = ()
    ending: type[Document] = awards.Ending

    homebrew_kinds: Kinds = kinds.KINDS
    hideable: Collection[str] = kinds.HIDEABLE
    can_be_emptied: Collection[str] = kinds.HIDEABLE
    sample_build: Json = {"qualities": dict.fromkeys(PERSON, 3) | {"focus": 2}}

    def __init__(self, content: Content = BOOK, changes: Changes = NO_CHANGES) -> None:
        self.content = content
        self.catalogues: Mapping[str, Catalogue[Entry]] = {
            "basics": BASICS,
            "qualities": QUALITIES,
            "hoses": content.hoses,
            "skills": content.skills,
            "paranormal-abilities": content.abilities,
            "endowments": content.endowments,
            "other-purchases": EXTRAS,
            "vehicle-parts": content.parts,
            "conditions": LASTING,
            "rulings": RULINGS,
            **roll_tables.catalogue_in(changes),
            "house-rules": HOUSE_RULES,
        }
        self.targets = _modifier_targets(content)
        self.options: type[Document] = checked_options(content)
        self.enemy_sheet = lru_cache(maxsize=256)(partial(enemy_sheet, content))

    def with_changes(self, changes: Changes) -> "Nameless":
        """Return the book's game with a campaign's own entries."""
        return Nameless(kinds.content_with(changes), changes)

    def complete(
        self, build: Json, situation: Situation, dice: KeptDice, played: Json | None = None
    ) -> Json:
        """Return the build with the campaign's options, and the points earned at each Regimen."""
        read = parse(Build, build)
        before = parse(Build, played) if played else None
        options = parse(self.options, situation.options).model_dump(exclude={"banned"})
        stamped = {
            (at, place): pick.since
            for at, batch in enumerate(before.advances if before else [])
            for place, pick in enumerate(batch)
        }

        def stamp(at: int, batch: list[Pick]) -> list[Pick]:
            now = situation.earned if at >= 0 else 0
            return [
                pick.model_copy(
                    update={"since": stamped.get((at, place), now) if pick.key == "regimen" else 0}
                )
                for place, pick in enumerate(batch)
            ]

        changes = {
            "qualities": dict.fromkeys(PERSON, 1) | read.qualities,
            "picks": stamp(-1, read.picks),
            "advances": [stamp(at, batch) for at, batch in enumerate(filter(None, read.advances))],
            "terms": before.terms if before else parse(Terms, options),
        }
        stored = read.model_copy(update=changes).model_dump(mode="json", exclude_defaults=True)
        return stored | {"version": 1}

    def faults(self, build: Json, situation: Situation, by_player: bool = False) -> list[Fault]:
        """Return the rules that a build breaks. A player needs approval for some picks."""
        return list(self.sheet(build, situation).faults(by_player))

    def retractions(self, before: Json, after: Json) -> list[Fault]:
        """Return a fault unless `after` only adds Quality points, trainings and later picks."""
        old = parse(Build, before)
        new = parse(Build, after)
        placed = all(new.qualities.get(key, 1) >= points for key, points in old.qualities.items())
        trained = all(pick.key in TRAINING for pick in new.picks[len(old.picks) :])
        earlier = {
            "qualities": old.qualities,
            "picks": new.picks[: len(old.picks)],
            "advances": new.advances[: len(old.advances)],
        }
        if placed and trained and new.model_copy(update=earlier) == old:
            return []
        return [Fault("", "After a first session, only the GM can change earlier choices.")]

    def sheet(self, build: Json, situation: Situation) -> Sheet:
        return Sheet(parse(Build, build), situation, self.content)

    def quote(self, data: Json, house_rules: HouseRules) -> Quote:
        """Return what a homebrew ware does. This game has no other goods."""
        if data.get("kind") != "workings":
            raise Invalid(Fault("kind", "This game's shop has only the GM's own “homebrew” wares."))
        return goods.quote(parse(goods.Goods, data), self.content)

    def award(self, data: Json, party: Sequence[Attendee], roll: Roller) -> Award:
        """Read an award of DP or of loot."""
        return awards.read_award(data, party)

    def xp_shares(
        self, logged: Sequence[Json], ending: Json, party: Sequence[Attendee]
    ) -> list[Explained]:
        """Return the DP that each attendee earns from a session."""
        return awards.earnings(logged, parse(awards.Ending, ending), party)

    def opponents(self, level: int, xp: int) -> Opponents:
        """Return enemies fit for the crew."""
        return opponents.for_points(xp)
