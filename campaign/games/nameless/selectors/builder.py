"""What the builder shows of a draft: its sheet, its points, and what can be picked next."""

import json
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from campaign.characters.models import Draft
from campaign.characters.selectors import Proposal, propose, propose_change
from campaign.games.nameless.selectors.content import content_offered_to
from campaign.games.nameless.selectors.sheets import build_with_advance
from rules.explained import Explained
from rules.nameless.build import Build
from rules.nameless.catalogues import Content
from rules.nameless.creatures import Creature
from rules.nameless.endowments import EXTRAS, OBJECT, TRAINING
from rules.nameless.options import Options
from rules.nameless.ratings import QUALITIES, Rated
from rules.nameless.replaying_picks import MAKERS, Step, can_be_an_object
from rules.nameless.samples import SAMPLES, Sample
from rules.nameless.sheet import NEEDS_THE_GM, Sheet
from rules.nameless.traits import Trait
from rules.nameless.vehicles import Vehicle
from rules.parsing import Json, folded, parse

BASICS = "basics"
CREATION = ("qualities", "state", "hobby", "picks")
"""The parts of a build that a draft holds."""


def _catalogue_tabs(content: Content) -> dict[str, tuple[str, list[Rated | Trait]]]:
    """Return the title and the entries of each tab that lists things to pick, by its key."""
    return {
        "hoses": ("Hoses", [*content.hoses]),
        "skills": ("Skills", [*content.skills]),
        "abilities": ("Paranormal", [*content.abilities]),
        "endowments": ("Endowments", [each for each in content.endowments if each.key != OBJECT]),
        "more": ("Qualities and more", [*QUALITIES, *EXTRAS]),
    }


def _is_simple(entry: Rated | Trait) -> bool:
    """Return whether one press says all that is needed: there is no subject or tier to choose."""
    return not entry.asks and (isinstance(entry, Rated) or len(entry.tiers) == 1)


class PickRow(NamedTuple):
    """Something that can be picked."""

    entry: Rated | Trait
    has: str
    """How much of it the subject has already, in words."""
    is_banned: bool
    kind: str = "trait"
    """The kind of its emblem."""

    @property
    def held(self) -> str:
        """What `has` says, unless everyone has some of this from the start."""
        is_free = bool(getattr(self.entry, "free", False))
        return "" if is_free or self.entry.key in QUALITIES else self.has

    @property
    def note(self) -> str:
        """What else to say beside its name."""
        return " · ".join(
            filter(None, ["" if self.held else self.has, "Banned" if self.is_banned else ""])
        )

    @property
    def is_simple(self) -> bool:
        return _is_simple(self.entry)

    @property
    def has_options(self) -> bool:
        """Whether it can be had more than once, or in an Object."""
        return can_be_an_object(self.entry) or getattr(self.entry, "most", None) != 1


class CharacterBuilder:
    """A draft, with all that follows from it. A draft with no build yet is given its start."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.me = draft.member
        self.character = draft.character
        self.creating = not draft.is_advance
        self.content = content_offered_to(self.me)
        self.options = parse(Options, self.me.campaign.options)
        if not draft.build:
            draft.build = self._starting_choices()

    def _starting_choices(self) -> Json:
        """Return the character's own creation, what the GM requires of a new one, or no picks."""
        if not self.creating:
            return {"picks": []}
        if self.character:
            build = self.character.build
            return {"picks": []} | {key: build[key] for key in CREATION if key in build}
        required = (self.content.picks[key] for key in self.options.required if self.offers(key))
        to_pick = [each for each in required if _is_simple(each) and not getattr(each, "free", "")]
        return {"picks": [{"key": each.key} for each in to_pick]}

    def offers(self, key: str) -> bool:
        """Return whether this member can pick it: it is not hidden, retired or kept from them."""
        return key in self.content.picks and key not in self.content.unlisted

    @property
    def samples(self) -> dict[str, Sample]:
        """The ready-made characters whose picks are all on offer, by their places in `SAMPLES`."""
        return {
            str(at): each for at, each in enumerate(SAMPLES) if all(map(self.offers, each.keys))
        }

    def forget_sheet(self) -> None:
        """Drop what was worked out from the draft's build, which has changed."""
        for cached in ("proposal", "sheet"):
            vars(self).pop(cached, None)

    @property
    def picks(self) -> list[Json]:
        return list(self.draft.build["picks"])

    @property
    def fingerprint(self) -> str:
        """A digest of the picks, by which a page shows whether it is up to date."""
        return sha256(json.dumps(self.picks, sort_keys=True).encode()).hexdigest()[:16]

    @property
    def build(self) -> Json:
        """The whole build that saving the draft would give the character."""
        if not self.character:
            return dict(self.draft.build)
        if self.creating:
            return {**self.character.build, **self.draft.build}
        return build_with_advance(self.character, self.picks)

    @cached_property
    def proposal(self) -> Proposal:
        """The draft's build as the rules complete it, and the rules that it breaks."""
        if self.character:
            return propose_change(
                self.character, self.build, by=self.me, advancing=not self.creating
            )
        return propose(self.build, xp=0, rolls={}, by=self.me)

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(parse(Build, self.proposal.build), self.proposal.situation, self.content)

    @property
    def steps(self) -> list[Step]:
        """Each of the draft's picks, with its cost and any fault."""
        steps = self.sheet.growth.steps
        return steps[: len(self.picks)] if self.creating else steps[len(steps) - len(self.picks) :]

    @property
    def needs_the_gm(self) -> bool:
        """Whether a player has picked something that the GM must agree to."""
        if self.me.is_gm or self.creating:
            return False
        return any(map(self.sheet.needs_approval, self.steps))

    @property
    def faults(self) -> list[str]:
        """Whatever would stop it being saved or, if it `needs_the_gm`, agreed to."""
        found = [fault.message for fault in self.proposal.faults]
        for step in self.steps:  # The draft's list of picks already names these.
            if key := self.sheet.unlisted_in(step):
                found = [each.replace(f"“{key}”", self.content.picks[key].name) for each in found]
        if self.needs_the_gm:
            found = [each for each in found if not each.endswith(NEEDS_THE_GM)]
        if not self.creating and self.points.value < 0:
            found.append(f"That is {-self.points.value} DP short.")
        return found

    @property
    def points(self) -> Explained:
        """The Development Points that would be left."""
        if self.character and not self.creating:
            costs = ((step.label, -step.cost) for step in self.steps)
            return Explained.of(("In hand", self.character.xp.balance), *costs)
        first = self.sheet.growth.first_points
        return first.plus(("Spent since", min(0, self.sheet.points_left - first.value)))

    @property
    def totals(self) -> dict[str, str]:
        """The figures that a pick may change, by name."""
        totals = self.sheet.outline | {"DP left": str(self.points.value)}
        del totals["DP spent since creation"]
        return totals

    @property
    def subjects(self) -> dict[str, Creature | Vehicle]:
        """Whom or what a pick can be for: the character, its companions, shapes and vehicles."""
        return {**self.sheet.growth.creatures, **self.sheet.growth.vehicles}

    @property
    def subject(self) -> Creature | Vehicle:
        """The one of the `subjects` that is being worked on."""
        return self.subjects.get(folded(self.draft.subject), self.sheet.growth.me)

    @property
    def tabs(self) -> dict[str, str]:
        """The titles of the subject's tabs, by key."""
        if isinstance(self.subject, Vehicle):
            return {"parts": "Parts"}
        first = {BASICS: "Basics"} if self.creating and not self.subject.name else {}
        return first | {key: title for key, (title, _) in _catalogue_tabs(self.content).items()}

    @property
    def tab(self) -> str:
        """The key of the tab that is open."""
        wanted = self.draft.step or (BASICS if self.creating else "skills")
        return wanted if wanted in self.tabs else next(iter(self.tabs))

    @property
    def rows(self) -> list[PickRow]:
        """What the open tab offers to the subject."""
        subject = self.subject
        if isinstance(subject, Vehicle):
            fitted = {part.key for part, _ in subject.fitted}
            parts = self.content.parts.by_section
            return [PickRow(part, "Fitted" if part.key in fitted else "", False) for part in parts]
        _, entries = _catalogue_tabs(self.content)[self.tab]
        return [
            PickRow(
                each,
                self._held_in_words(subject, each),
                each.key in self.options.banned,
                self._kind(each),
            )
            for each in entries
            if self._is_offered(subject, each)
        ]

    def _kind(self, entry: Rated | Trait) -> str:
        """Return the kind of an entry's emblem."""
        if isinstance(entry, Trait):
            return "trait"
        return "power" if entry.key in self.content.abilities else "skill"

    def _held_in_words(self, creature: Creature, entry: Rated | Trait) -> str:
        """Return what a creature has of an entry, such as "Now 3" or "Taken", or "" if nothing."""
        if isinstance(entry, Rated) and not entry.asks:
            rating = self.sheet.profiles[folded(creature.name)].value(entry.key)
            return f"Now {rating}" if rating else ""
        held = []
        for holding in creature.holdings_of(entry.key):
            which = holding.kind.name if holding.kind else holding.subject
            held.append(" ".join(filter(None, [which, holding.count])) or "Taken")
        return ", ".join(held)

    def _is_offered(self, creature: Creature, entry: Rated | Trait) -> bool:
        """Return whether this member can pick an entry for the character, or for a companion."""
        if entry.key in QUALITIES:
            return entry.key in creature.qualities
        if entry.key in (*MAKERS, *TRAINING, "quick-cash") and creature.name:
            return False
        is_closed = isinstance(entry, Trait) and entry.creation_only and not self.creating
        return self.me.is_gm or not is_closed

    @property
    def debts(self) -> list[tuple[str, Json]]:
        """The hoses and downgrades that could be bought off, each with the pick to do it."""
        if self.creating:
            return []
        subject = self.subject
        undo = {"points": -1, "on": subject.name}
        if isinstance(subject, Vehicle):
            return [
                (name, {"key": part.key, **undo})
                for part, name in subject.fitted
                if part.bonus and not part.permanent
            ]
        return [
            (
                f"{each.name} {each.count}".strip(),
                {"key": each.key, "subject": each.subject, **undo},
            )
            for each in subject.holdings
            if each.key in self.content.hoses and self.tab == "hoses"
        ]
