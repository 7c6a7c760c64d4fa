"""The workbench on which a character is made or developed.

Its draft is kept in the visitor's session, and changes nothing until it is saved.
"""

import json
from collections.abc import MutableMapping
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple

from campaign.characters.models import Character
from campaign.characters.selectors import Proposal, propose, propose_change
from campaign.characters.services import revisions as characters
from campaign.crews.models import Member
from campaign.games.nameless.selectors.content import content_of
from campaign.games.nameless.services import growth
from rules.errors import Conflict, Fault, Invalid, refuse
from rules.explained import Explained
from rules.nameless.build import Build, Pick
from rules.nameless.catalogues import Content
from rules.nameless.creatures import Creature
from rules.nameless.endowments import EXTRAS, OBJECT, TRAINING
from rules.nameless.options import Options
from rules.nameless.ratings import QUALITIES, Rated
from rules.nameless.replaying_picks import MAKERS, Step, can_be_an_object
from rules.nameless.sheet import NEEDS_THE_GM, Sheet
from rules.nameless.traits import Trait
from rules.nameless.vehicles import PARTS, Vehicle
from rules.parsing import Json, folded, parse

BASICS = "basics"
CREATION = ("qualities", "state", "hobby", "picks")


def _shelves(content: Content) -> dict[str, tuple[str, list[Rated | Trait]]]:
    """Return the title and the entries of each tab that lists things to pick, by its key."""
    return {
        "hoses": ("Hoses", [*content.hoses]),
        "skills": ("Skills", [*content.skills]),
        "abilities": ("Paranormal", [*content.abilities]),
        "endowments": ("Endowments", [each for each in content.endowments if each.key != OBJECT]),
        "more": ("Qualities and more", [*QUALITIES, *EXTRAS]),
    }


def _is_simple(entry: Rated | Trait) -> bool:
    """One press is enough to say what is wanted."""
    return not entry.asks and (isinstance(entry, Rated) or len(entry.tiers) == 1)


class Row(NamedTuple):
    entry: Rated | Trait
    has: str
    is_banned: bool

    @property
    def is_simple(self) -> bool:
        return _is_simple(self.entry)

    @property
    def has_options(self) -> bool:
        return can_be_an_object(self.entry) or getattr(self.entry, "most", None) != 1


class CharacterBuilder:
    def __init__(
        self,
        store: MutableMapping[str, Any],
        me: Member,
        character: Character | None,
        creating: bool,
    ) -> None:
        self.store = store
        self.me = me
        self.character = character
        self.creating = creating
        self.content = content_of(me.campaign)
        self.options = parse(Options, me.campaign.options)
        self.slot = f"bench/{me.pk}/{character and character.pk}/{creating}"
        self.draft: Json = store.get(self.slot) or self._blank()

    def _blank(self) -> Json:
        draft: Json = {"name": "", "tab": BASICS if self.creating else "skills", "on": ""}
        if not (character := self.character):
            plain = (key for key in self.options.required if _is_simple(self.content.picks[key]))
            return draft | {
                "picks": [
                    {"key": key}
                    for key in plain
                    if not getattr(self.content.picks[key], "free", "")
                ]
            }
        own = {
            key: character.build[key]
            for key in CREATION
            if self.creating and key in character.build
        }
        return draft | {
            "picks": [],
            **own,
            "name": character.name,
            "based_on": character.current.number,
        }

    def change(self, **changes: Any) -> None:
        draft = self.draft | changes
        parse(Build, {key: draft[key] for key in CREATION if key in draft})
        self.store[self.slot] = self.draft = draft
        for cached in ("proposal", "sheet"):
            vars(self).pop(cached, None)

    def clear(self) -> None:
        self.store.pop(self.slot, None)

    @property
    def picks(self) -> list[Json]:
        return list(self.draft["picks"])

    @property
    def fingerprint(self) -> str:
        """A digest of the picks, by which a page shows whether it is up to date."""
        return sha256(json.dumps(self.picks, sort_keys=True).encode()).hexdigest()[:16]

    @property
    def build(self) -> Json:
        if self.character and not self.creating:
            return growth.advanced(self.character, self.picks)
        own = {key: self.draft[key] for key in CREATION if key in self.draft}
        return (self.character.build if self.character else {}) | own

    @cached_property
    def proposal(self) -> Proposal:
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
        steps = self.sheet.growth.steps
        return steps[: len(self.picks)] if self.creating else steps[len(steps) - len(self.picks) :]

    @property
    def needs_the_gm(self) -> bool:
        return not (self.me.is_gm or self.creating) and any(
            map(self.sheet.needs_approval, self.steps)
        )

    @property
    def faults(self) -> list[str]:
        """Whatever would stop it being saved or, if it `needs_the_gm`, agreed to."""
        found = [fault.message for fault in self.proposal.faults]
        if self.needs_the_gm:
            found = [each for each in found if not each.endswith(NEEDS_THE_GM)]
        if not self.creating and self.points.value < 0:
            found.append(f"That is {-self.points.value} DP short.")
        return found

    @property
    def points(self) -> Explained:
        if self.character and not self.creating:
            costs = ((step.label, -step.cost) for step in self.steps)
            return Explained.of(("In hand", self.character.xp.balance), *costs)
        first = self.sheet.growth.first_points
        return first.plus(("Spent since", min(0, self.sheet.points_left - first.value)))

    @property
    def subjects(self) -> dict[str, Creature | Vehicle]:
        """Whom or what a pick can be for."""
        return {**self.sheet.growth.creatures, **self.sheet.growth.vehicles}

    @property
    def subject(self) -> Creature | Vehicle:
        return self.subjects.get(folded(self.draft["on"]), self.sheet.growth.me)

    @property
    def tabs(self) -> dict[str, str]:
        if isinstance(self.subject, Vehicle):
            return {"parts": "Parts"}
        first = {BASICS: "Basics"} if self.creating and not self.subject.name else {}
        return first | {key: title for key, (title, _) in _shelves(self.content).items()}

    @property
    def tab(self) -> str:
        return self.draft["tab"] if self.draft["tab"] in self.tabs else next(iter(self.tabs))

    @property
    def rows(self) -> list[Row]:
        subject = self.subject
        banned = self.options.banned
        if isinstance(subject, Vehicle):
            fitted = {part.key: name for part, name in subject.fitted}
            return [Row(part, fitted.get(part.key, "") and "Fitted", False) for part in PARTS]
        profile = self.sheet.profiles[folded(subject.name)]

        def has(entry: Rated | Trait) -> str:
            if isinstance(entry, Rated) and not entry.asks:
                return f"Now {profile.value(entry.key)}" * bool(profile.value(entry.key))
            held = (
                " ".join(filter(None, [each.kind.name if each.kind else each.subject, each.count]))
                for each in subject.holdings_of(entry.key)
            )
            return ", ".join(each or "Taken" for each in held)

        return [
            Row(each, has(each), each.key in banned)
            for each in _shelves(self.content)[self.tab][1]
            if self._offers(subject, each)
        ]

    def _offers(self, creature: Creature, entry: Rated | Trait) -> bool:
        if entry.key in QUALITIES:
            return entry.key in creature.qualities
        if entry.key in (*MAKERS, *TRAINING, "quick-cash") and creature.name:
            return False
        is_closed = isinstance(entry, Trait) and entry.creation_only and not self.creating
        return self.me.is_gm or not is_closed

    @property
    def debts(self) -> list[tuple[str, Json]]:
        """The hoses and downgrades that could be bought off, each with the pick to do it."""
        subject = self.subject
        undo = {"points": -1, "on": self.subject.name}
        if self.creating:
            return []
        if isinstance(subject, Vehicle):
            return [
                (name, {"key": p.key, **undo})
                for p, name in subject.fitted
                if p.bonus and not p.permanent
            ]
        return [
            (
                f"{each.name} {each.count}".strip(),
                {"key": each.key, "subject": each.subject, **undo},
            )
            for each in subject.holdings
            if each.key in self.content.hoses and self.tab == "hoses"
        ]

    def add(self, sent: Json) -> None:
        """Another point of the last pick joins it. One that cannot be made is refused at once."""
        before = self.picks
        new = parse(Pick, {"on": self.subject.name} | sent)
        picks = [*before]
        last = parse(Pick, before[-1]) if before else None
        if (
            last
            and last.points * new.points > 0
            and last == new.model_copy(update={"points": last.points})
        ):
            new = new.model_copy(update={"points": last.points + new.points})
            picks.pop()
        self.change(picks=[*picks, new.model_dump(exclude_defaults=True)])
        if fault := self.steps[-1].fault:
            self.change(picks=before)
            raise Invalid(fault)
        if new.key in MAKERS and new.points > 0:
            self.change(on=new.subject, tab="endowments")

    def drop(self, at: int) -> None:
        """Whatever was picked for a companion, a shape or a vehicle goes with it."""
        gone = self.picks[at]
        made = folded(gone.get("subject", "")) if gone["key"] in MAKERS else None
        others = (each for n, each in enumerate(self.picks) if n != at)
        self.change(picks=[each for each in others if folded(each.get("on", "")) != made])

    def save(self) -> tuple[Character, str]:
        character = self.character
        me = self.me
        name = self.draft["name"]
        refuse(Fault("", each) for each in self.faults)
        if not name:
            self.change(tab=BASICS, on="")
            raise Invalid("The character needs a name.")
        if not character:
            character = characters.create(name=name, build=self.build, player=me, by=me)
            return character, f"{character} has joined the crew."
        if not (self.creating or self.picks):
            raise Invalid("Nothing has been picked yet.")
        if self.needs_the_gm:
            return character, growth.ask_for_picks(character=character, picks=self.picks, by=me)
        based_on = self.draft["based_on"]
        try:
            if not self.creating:
                return character, growth.develop(
                    character=character, picks=self.picks, based_on=based_on, by=me
                )
            characters.revise(
                character=character, name=name, build=self.build, based_on=based_on, by=me
            )
        except Conflict as why:
            if based_on == character.current.number:
                raise
            self.change(based_on=character.current.number)
            raise Conflict(
                f"{why} Your picks are still here. Check them, and save again."
            ) from None
        return character, "Saved."
