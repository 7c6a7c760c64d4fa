"""Machinations as the shared apps see it."""

import json
import pickle
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from pydantic import field_validator

from rules.catalogue import Catalogue, Entry
from rules.dice import KeptDice, Roller
from rules.errors import Fault
from rules.explained import Explained
from rules.game import Attendee, Award, HouseRules, Levels, Opponents, Situation
from rules.goods import Listing, Quote
from rules.homebrew import roll_tables
from rules.homebrew.changes import NO_CHANGES, Changes
from rules.homebrew.definitions import Kinds
from rules.machinations import reference
from rules.machinations.catalogues import BOOK, Content
from rules.machinations.character import build_rolls, legality
from rules.machinations.character.build import Build, class_of
from rules.machinations.character.sheet import TARGETS, Sheet
from rules.machinations.character.skill_ranks import skill_name
from rules.machinations.content.ability_methods import METHODS
from rules.machinations.content.stats import Ability
from rules.machinations.downtime.stories import OwnStory
from rules.machinations.enemies import opponents
from rules.machinations.equipment import prices
from rules.machinations.equipment.goods import Goods
from rules.machinations.homebrew import equipment, kinds
from rules.machinations.house_rules import HOUSE_RULES
from rules.machinations.sessions import awards, carousing
from rules.money import COIN, MONEY, POINTS, XP, Currency
from rules.parsing import Document, Json, Key, parse


class Options(Document):
    """What the GM decides for the whole campaign."""

    rolling_method: Key = ""
    """The one that players must use, if any."""

    @field_validator("rolling_method")
    @classmethod
    def _require_known_method(cls, key: str) -> str:
        """Refuse a rolling method that the book does not have."""
        if key and key not in METHODS:
            raise ValueError(f"Use one of {', '.join(each.key for each in METHODS)}")
        return key


@dataclass(frozen=True)
class ClassLevels:
    """Levels by XP, from the table of a build's class."""

    content: Content

    def earned(self, build: Json, xp: int) -> int:
        """Return the level that the build's class has with so much XP."""
        return class_of(parse(Build, build), self.content).level_for(xp)

    def span(self, build: Json, level: int) -> tuple[int, int]:
        """Return the XP at which this level starts, and at which the next one does."""
        chosen = class_of(parse(Build, build), self.content)
        return chosen.level(level).xp, chosen.level(level + 1).xp


def _listings(content: Content) -> Sequence[Listing]:
    """Return the wares and the ready-made designs that are on offer."""
    wares = (
        Listing(kind, ware, ware.price, ware.cost, ware.features, {"kind": kind, "base": ware.key})
        for kind, shelf in content.wares.shelves.items()
        for ware in shelf
    )
    designs = (
        Listing("design", each, each.price, each.cost, each.features, each.goods.as_json())
        for each in content.designs
    )
    return [*wares, *designs]


def _modifier_targets(content: Content) -> Mapping[str, str]:
    """Return the label of each total and skill that the GM can modify, by its key."""
    targets = {key: target.label for key, target in TARGETS.items()}
    for skill in content.skills.every_entry:
        keys = [skill.key]
        if skill.specialities is not None:
            keys = [f"{skill.key}:{subject}" for subject in skill.specialities]
        targets |= {f"skill:{key}": f"Skill: {skill_name(key, content)}" for key in keys}
    return targets


class Machinations:
    """The rules of the game, played with one campaign's `Content`."""

    key = "machinations"
    name = "Machinations of the Space Princess"
    gm = "the GM"
    currencies: Mapping[str, Currency] = {
        MONEY: Currency("Money", "gp", divisible=True),
        XP: POINTS,
    }
    evaporates = True
    pays_at_once = False
    is_grim = False
    usual_fee = 2_000 * COIN
    house_rules: Catalogue[Entry] = HOUSE_RULES
    options: type[Document] = Options
    ending: type[Document] = awards.Ending

    homebrew_kinds: Kinds = kinds.KINDS
    hideable: Collection[str] = kinds.HIDEABLE
    can_be_emptied: Collection[str] = equipment.HIDEABLE
    sample_build: Json = {
        "class": "expert",
        "abilities": dict.fromkeys(Ability, 10),
        "hit_rolls": [4],
    }

    def __init__(self, content: Content = BOOK, changes: Changes = NO_CHANGES) -> None:
        self.content = content
        self.levels: Levels | None = ClassLevels(content)
        self.carousing = changes.applied_to("carousing", carousing.ROWS, content)
        no_stories = Catalogue[OwnStory]("Downtime stories")
        self.downtime_stories = changes.applied_to("downtime-stories", no_stories, content)
        self.catalogues: Mapping[str, Catalogue[Entry]] = {
            **reference.catalogues(content),
            "carousing": self.carousing,
            "downtime-stories": self.downtime_stories,
            **roll_tables.catalogue_in(changes),
        }
        self.tables = reference.tables(content, self.carousing)
        self.targets = _modifier_targets(content)
        self.listings = _listings(content)
        # The shop quotes every ware, and a sheet every item, on each visit.
        self._cached_quote = lru_cache(maxsize=2048)(self._quote_text)

    def with_changes(self, changes: Changes) -> "Machinations":
        """Return the book's game with a campaign's own entries."""
        return Machinations(kinds.content_with(changes), changes)

    def complete(
        self, build: Json, situation: Situation, dice: KeptDice, played: Json | None = None
    ) -> Json:
        """Return the build with whatever it leaves out rolled."""
        before = parse(Build, played) if played else None
        return build_rolls.complete(
            parse(Build, build), situation, self.content, dice, before
        ).as_json()

    def faults(self, build: Json, situation: Situation, by_player: bool = False) -> list[Fault]:
        """Return the rules that a build breaks. A player is bound by the GM's choices too."""
        method = parse(Options, situation.options).rolling_method if by_player else ""
        sheet = self.sheet(build, situation)
        unlisted = legality.unlisted_faults(sheet) if by_player else ()
        return [*legality.faults(sheet, method), *unlisted]

    def retractions(self, before: Json, after: Json) -> list[Fault]:
        """Return a fault for each earlier choice that `after` takes back from `before`."""
        return legality.retractions(parse(Build, before), parse(Build, after))

    def sheet(self, build: Json, situation: Situation) -> Sheet:
        """Return a build's sheet. Others who ask for the same one share it, so never change it."""
        return _shared_sheet(self, pickle.dumps((build, situation)))

    def quote(self, data: Json, house_rules: HouseRules) -> Quote:
        """Return the price and description of some goods, or raise `Invalid`."""
        return self._cached_quote(json.dumps(data), frozenset(house_rules))

    def _quote_text(self, data: str, house_rules: frozenset[str]) -> Quote:
        """Return the quote for goods that are given as JSON text, so that it can be cached."""
        return prices.quote(Goods.read(json.loads(data), self.content.wares), house_rules)

    def award(self, data: Json, party: Sequence[Attendee], roll: Roller) -> Award:
        """Read a kill, a trap, loot or bonus XP, and return it with its label."""
        deed = awards.read_deed(data)
        return Award(
            deed.as_json(), deed.label, deed.amount if isinstance(deed, awards.Loot) else 0
        )

    def xp_shares(
        self, deeds: Sequence[Json], ending: Json, party: Sequence[Attendee]
    ) -> list[Explained]:
        """Return the XP that each attendee earns from a session's deeds."""
        read = [awards.read_deed(deed) for deed in deeds]
        return awards.xp_shares(read, parse(awards.Ending, ending), [each.share for each in party])

    def opponents(self, level: int, xp: int) -> Opponents:
        """Return enemies fit for the crew."""
        return opponents.for_level(level)


@lru_cache(maxsize=256)
def _shared_sheet(game: Machinations, pickled: bytes) -> Sheet:
    """Return the sheet for a build and a situation, which are pickled to be a key for the cache."""
    build, situation = pickle.loads(pickled)
    return Sheet(parse(Build, build), situation, game.content)
