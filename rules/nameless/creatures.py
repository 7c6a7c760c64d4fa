"""The character, each of its other shapes and each companion, with what they have picked."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.homebrew.plain_effects import Adjust, Effect, WorksAs
from rules.nameless.catalogues import Content
from rules.nameless.endowments import ALWAYS, SPECIAL_EFFECT
from rules.nameless.ratings import ANIMAL, PERSON, SHAPE, Rated
from rules.nameless.traits import Tier, Trait
from rules.parsing import folded

SELF = "self"
SHIFTED = "shape"
PERSON_KIND = "person"
ANIMAL_KIND = "animal"
QUALITIES_OF = {SELF: PERSON, SHIFTED: SHAPE, PERSON_KIND: PERSON, ANIMAL_KIND: ANIMAL}
POINTS_OF = {SHIFTED: 11, PERSON_KIND: 11, ANIMAL_KIND: 9}


@dataclass
class Holding:
    """The points that a creature has in one Rating or trait, and where each came from."""

    entry: Rated | Trait
    subject: str = ""
    object: str = ""
    tier: Tier = field(default_factory=lambda: Tier("", ""))
    batch: int = 0
    parts: list[tuple[str, int]] = field(default_factory=list)

    @property
    def key(self) -> str:
        return self.entry.key

    @property
    def points(self) -> int:
        return sum(points for _, points in self.parts)

    @property
    def kind(self) -> Tier | None:
        """Its subject, where that is chosen from a list."""
        kinds = self.entry.kinds if isinstance(self.entry, Trait) else ()
        return next((kind for kind in kinds if kind.key == self.subject), None)

    @property
    def name(self) -> str:
        subject = self.kind.name if self.kind else self.subject
        return f"{self.entry.name}: {subject}" if subject else self.entry.name

    @property
    def details(self) -> str:
        """Its tier and the Object that it needs, in words."""
        return ", ".join(
            filter(None, [self.tier.name, f"needs {self.object}" if self.object else ""])
        )

    @property
    def effects(self) -> list[Effect]:
        """Its entry's effects, with each amount multiplied by its points."""
        return [
            each._replace(amount=each.amount * self.points) if isinstance(each, Adjust) else each
            for each in self.entry.effects
        ]

    @property
    def note(self) -> str:
        """Its `effects` in words."""
        return " · ".join(map(str, self.effects))

    @property
    def count(self) -> str:
        """Its points as text, or "" for a trait that can be taken only once."""
        return str(self.points) if isinstance(self.entry, Rated) or self.entry.most != 1 else ""

    def is_shared(self, content: Content) -> bool:
        """Return whether all of a character's shapes have it (N18)."""
        if isinstance(self.entry, Rated):
            return self.key in content.mental_ratings
        if self.key == "gifted":
            return self.subject in content.mental_ratings
        return self.entry.shared or (self.key, self.tier.key) == ("natural-weapon", "mental")

    def is_for(self, key: str, subject: str | None = None) -> bool:
        """Return whether it is of this entry and, if one is given, this subject."""
        return self.key == key and (subject is None or folded(subject) == folded(self.subject))


@dataclass
class Creature:
    """The character, one of its shapes or a companion: its Qualities and its holdings."""

    content: Content
    name: str
    kind: str
    allotted: dict[str, int]
    budget: int
    born: int = 0
    original: "Creature | None" = None
    """Whose shape this is."""
    own: list[Holding] = field(default_factory=list)
    free_points: dict[str, tuple[str, int]] = field(default_factory=dict)
    """By skill, as they were when its making ended (N9)."""

    @property
    def is_companion(self) -> bool:
        return self.kind in (PERSON_KIND, ANIMAL_KIND)

    @property
    def qualities(self) -> tuple[str, ...]:
        """The keys of the Qualities that it has."""
        return ANIMAL if self.kind == ANIMAL_KIND else PERSON

    @property
    def unspent(self) -> int:
        """The Quality points that are still to be placed."""
        return self.budget - sum(self.allotted.get(key, 1) for key in QUALITIES_OF[self.kind])

    @property
    def holdings(self) -> list[Holding]:
        """Its own holdings and, for a shape, those that it shares with the character."""
        if not self.original:
            return self.own
        shared = [each for each in self.original.own if each.is_shared(self.content)]
        effects = [
            each
            for each in self.original.own
            if each.key == SPECIAL_EFFECT
            and any(one.is_for("natural-weapon", each.subject) for one in shared)
        ]
        return [*self.own, *shared, *effects]

    def holdings_of(self, key: str, subject: str | None = None) -> list[Holding]:
        """Return its holdings of this entry and, if one is given, this subject."""
        return [each for each in self.holdings if each.is_for(key, subject)]

    def points(self, key: str, subject: str | None = None) -> int:
        """Return its points in this entry and, if one is given, this subject."""
        return sum(each.points for each in self.holdings_of(key, subject))

    def strength(self, key: str) -> int:
        """Return its points in one of the book's traits, and in any homebrew that works as it."""
        imitations = (
            each.points
            for each in self.holdings
            for effect in each.entry.effects
            if isinstance(effect, WorksAs) and effect.key == key
        )
        return self.points(key) + sum(imitations)

    def is_always_on(self, key: str) -> bool:
        """Return whether it has this endowment at the tier that cannot be switched off."""
        return any(each.tier.key == ALWAYS for each in self.holdings_of(key))

    def source_of(self, key: str) -> "Creature":
        """Return whose starting points count for this Rating. A shape's mind is its owner's."""
        return self.original if self.original and key in self.content.mental_ratings else self

    def quality(self, key: str) -> int:
        """Return a Quality's placed and bought points, without Enlarge or Shrink."""
        return self.source_of(key).allotted.get(key, 1) + self.points(key)

    def fix_free_points(self) -> None:
        """Set each free skill's starting points from the Qualities as they now are (N9)."""
        for skill in self.content.free_skills:
            quality = skill.free if skill.free in self.qualities else "contempt"
            start = f"{quality.title()} at the start", self.quality(quality)
            self.free_points[skill.key] = ("Naïve", 1) if self.points("naive") else start

    def problems(self) -> Iterator[str]:
        """Yield a message for each rule that its Qualities or its mix of traits break."""
        for key in sorted(self.allotted.keys() - {*QUALITIES_OF[self.kind]}):
            yield f"The Qualities to place are {', '.join(QUALITIES_OF[self.kind])}, not “{key}”."
        if self.unspent < 0:
            yield f"The Qualities share {self.budget} points, not {self.budget - self.unspent}."
        for holding in self.holdings:
            for barred in holding.entry.excludes if isinstance(holding.entry, Trait) else ():
                for other in self.holdings_of(*barred.split(":")):
                    yield f"{holding.entry.name} and {other.name} rule each other out."
            if holding.key == SPECIAL_EFFECT and not self.points("natural-weapon", holding.subject):
                yield f"A Special Effect needs a Natural Weapon called “{holding.subject}”."
        if self.points("ambidexterity") > 1 + self.points("extra-arm") + self.points("grasper"):
            yield "Each point of Ambidexterity after the first needs an Extra Arm or a Grasper."
        if len(self.holdings_of("regimen")) > 1:
            yield "One Regimen is all that anyone can keep up."
