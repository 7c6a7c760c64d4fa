"""A ship's design, the sheet that follows from it, and whether it is legal."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.errors import Fault
from rules.explained import Explained, Part
from rules.fleet.fate import EXTREME, SEVERITIES
from rules.fleet.skills import INNATE, SKILLS, TRACKS, UNROLLED, Skill
from rules.fleet.stunts import BRAIN, STUNTS
from rules.fleet.tables import HULLS, Tables
from rules.parsing import Document, Key, Line, Whole
from rules.wording import counted

COLUMN_WIDTH = 2
MOST_ASPECTS = 16
NUMERALS = ("", " II", " III", " IV", " V", " VI", " VII", " VIII", " IX", " X")


class Ranked(Document):
    """A skill at its rank in the column."""

    key: Key
    rank: Annotated[Whole, Field(ge=1, le=8)]


class Design(Document):
    """What a ship's builder chooses."""

    hull: Annotated[Whole, Field(ge=1, le=8)]
    skills: Annotated[list[Ranked], Field(max_length=16)] = []
    stunts: Annotated[list[Key], Field(max_length=40)] = []
    concept: Line = ""
    aspects: Annotated[list[Line], Field(max_length=MOST_ASPECTS)] = []


class Slot(NamedTuple):
    """One place in the column. The best of a kind has its skill's key, and the next `beams-2`."""

    key: str
    name: str
    skill: Skill
    rank: int


class Track(NamedTuple):
    """A stress track, and how many boxes it has."""

    name: str
    boxes: Explained


class ConsequenceSlot(NamedTuple):
    """A place for one consequence, which any of its `tracks` can fill."""

    severity: int
    tracks: tuple[str, ...]
    extra: bool = False


@dataclass(frozen=True)
class Sheet:
    """Every figure that follows from a design under a campaign's tables."""

    design: Design
    tables: Tables

    @property
    def hull(self) -> str:
        """The name and size of its hull."""
        return f"{HULLS[self.design.hull][0]} ({self.design.hull})"

    @cached_property
    def slots(self) -> dict[str, Slot]:
        """The skill column by key, from the top down."""
        slots = {}
        seen = Counter[str]()
        for each in sorted(self.design.skills, key=lambda each: -each.rank):
            if skill := SKILLS.get(each.key):
                seen[each.key] += 1
                nth = seen[each.key]
                key = f"{each.key}-{nth}" if nth > 1 else each.key
                numeral = NUMERALS[nth - 1] if nth <= len(NUMERALS) else f" {nth}"
                slots[key] = Slot(key, skill.name + numeral, skill, each.rank)
        return slots

    def slot(self, key: str) -> Slot:
        """Return the slot with this key. A skill that the ship lacks is at rank 0."""
        return self.slots.get(key) or Slot(key, SKILLS[key].name, SKILLS[key], 0)

    def slots_with(self, *skills: str) -> list[str]:
        """Return the keys of the slots that hold any of these skills."""
        return [key for key, slot in self.slots.items() if slot.skill.key in skills]

    def rating(self, key: str) -> int:
        """Return what a slot rolls, which for some skills is not its rank."""
        _, _, skill, rank = self.slot(key)
        return self.tables.at(skill.table, rank) if skill.table else rank

    def has(self, stunt: str) -> bool:
        """Say whether the ship has this stunt."""
        return stunt in self.design.stunts

    def is_fitted(self, system: str) -> bool:
        """Return whether the ship has a system, counting those that every ship has."""
        return system in (*self.slots, *INNATE) or (system == BRAIN and self.has(BRAIN))

    def bonuses(self, what: str) -> list[Part]:
        """Return what stunts add to a total or a roll, such as `refresh` or `beams attack`."""
        stunts = filter(None, map(STUNTS.get, self.design.stunts))
        return [Part(stunt.name, stunt.adds[what]) for stunt in stunts if what in stunt.adds]

    def by_rank(self, row: str, key: str) -> Part:
        """Return the figure in a row of the tables for a slot's rank."""
        slot = self.slot(key)
        return Part(f"{slot.name} at {slot.rank:+}", self.tables.at(row, slot.rank))

    def by_hull(self, row: str) -> Part:
        """Return the figure in a row of the tables for the hull's size."""
        return Part(f"{self.hull} hull", self.tables.at(row, self.design.hull))

    @cached_property
    def squads(self) -> list[str]:
        """The slots of squadrons and marines, which have tracks of their own."""
        return self.slots_with("fighters", "bombers", "marines")

    @cached_property
    def tracks(self) -> dict[str, Track]:
        """Its stress tracks, with those of its squadrons and marines, by key."""
        totals = {key: [self.by_rank("boxes", key), *self.bonuses(key)] for key in TRACKS}
        for key in self.squads:
            kind = "squadron" if self.slot(key).skill.is_squadron else "marines"
            totals[key] = [self.by_rank(f"{kind}-boxes", key)]
        return {key: Track(self.slot(key).name, Explained.of(*totals[key])) for key in totals}

    @cached_property
    def consequence_slots(self) -> list[ConsequenceSlot]:
        """Every slot for a consequence: the four that all ships have, extra ones, and squads'."""
        found = []
        for severity in SEVERITIES:
            found.append(ConsequenceSlot(severity, TRACKS))
            granting = [
                key for key in TRACKS if self.by_rank("consequences", key).value >= severity
            ]
            if granting and severity != EXTREME:
                found.append(ConsequenceSlot(severity, tuple(granting), extra=True))
        own = (
            ConsequenceSlot(self.by_rank("squad-consequence", key).value, (key,))
            for key in self.squads
        )
        return [*found, *own]

    @cached_property
    def boosts(self) -> dict[str, Explained]:
        """The size of each slot's pool. A stunt's extra Boost goes to the best of its kind."""
        return {
            key: Explained.of((slot.name, slot.rank), *self.bonuses(f"{key} boosts"))
            for key, slot in self.slots.items()
            if slot.skill.has_boosts
        }

    @property
    def stations(self) -> dict[str, str]:
        """The skills that are ever rolled, where a character could help."""
        keys = [slot.skill.key for slot in self.slots.values()] + [*INNATE]
        return {key: SKILLS[key].name for key in keys if key not in UNROLLED}

    @property
    def crew_actions(self) -> Explained:
        return Explained.of(self.by_rank("actions", "crew"), *self.bonuses("actions"))

    @property
    def refresh(self) -> Explained:
        """The fate points that it starts with."""
        return Explained.of(("Every ship", 3), *self.bonuses("refresh"))

    @property
    def stunt_allowance(self) -> int:
        return self.by_rank("stunts", "systems").value

    @property
    def aspect_allowance(self) -> int:
        return Explained.of(self.by_hull("aspects"), *self.bonuses("aspects")).value

    @property
    def top_rank(self) -> int:
        """The highest rank that a skill may have on this hull."""
        return self.by_hull("top-rank").value

    @property
    def crew_aboard(self) -> int:
        return self.by_hull("crew-per-box").value * self.tracks["crew"].boxes.value

    def marines_in(self, key: str) -> int:
        """Return how many people a squad of marines has."""
        return self.by_rank("marines-per-box", key).value * self.tracks[key].boxes.value

    @property
    def cargo(self) -> Explained:
        return Explained.of(("Cargo Holds", self.rating("cargo-holds")), *self.bonuses("cargo"))

    def maintenance(self, trading: bool = False) -> Explained:
        """Return the shifts of Resources that a month costs. Trading makes it cheaper."""
        discount = ("Trading", -self.rating("cargo-holds") if trading else 0)
        return Explained.of(self.by_hull("maintenance"), discount).at_least(0)

    @property
    def shuttles(self) -> int:
        return self.design.hull // 2 if self.has("shuttles") else 0

    @property
    def hangar(self) -> int:
        """The hull sizes that it can carry, added up."""
        return max(0, self.design.hull - 2) if self.slots_with("fighters", "bombers") else 0

    def faults(self) -> Iterator[Fault]:
        """Yield each rule that the design breaks."""
        yield from (Fault("skills", each) for each in self._column_faults())
        yield from (Fault("stunts", each) for each in self._stunt_faults())
        if len(self.design.aspects) > self.aspect_allowance:
            allowed = counted(self.aspect_allowance, "aspect")
            yield Fault("aspects", f"This ship has room for {allowed} beside its High Concept.")

    def _column_faults(self) -> Iterator[str]:
        """Yield each way in which its skills break the rules."""
        for key, count in Counter(each.key for each in self.design.skills).items():
            if not (skill := SKILLS.get(key)):
                yield f"There is no skill “{key}”."
            elif count > 1 and not skill.repeats:
                yield f"{skill.name} cannot be taken more than once."
            elif skill.least_hull > self.design.hull:
                yield f"{skill.name} needs hull {skill.least_hull} or more."
        ranks = Counter(each.rank for each in self.design.skills)
        if max(ranks, default=0) > self.top_rank:
            yield f"A {self.hull} hull has no skill above {self.top_rank:+}."
        for rank in range(self.top_rank, 0, -1):
            if ranks[rank] != COLUMN_WIDTH:
                yield f"The column needs two skills at {rank:+}, and has {ranks[rank]}."

    def _stunt_faults(self) -> Iterator[str]:
        """Yield each way in which its stunts break the rules."""
        for key, count in Counter(self.design.stunts).items():
            if not (stunt := STUNTS.get(key)):
                yield f"There is no stunt “{key}”."
            elif count > stunt.most:
                yield f"{stunt.name} can be taken only {'once' if stunt.most == 1 else 'twice'}."
            elif stunt.least_hull > self.design.hull:
                yield f"{stunt.name} needs hull {stunt.least_hull} or more."
        taken = len(self.design.stunts)
        if taken > self.stunt_allowance:
            yield f"That is {taken} stunts, and its Systems allow {self.stunt_allowance}."
