"""A GM's own hoses and endowments."""

from typing import Annotated, ClassVar

from pydantic import Field

from rules.homebrew.definitions import number
from rules.homebrew.plain_effects import PlainVocabulary
from rules.nameless.catalogues import Content
from rules.nameless.effect_phrases import IMITABLE
from rules.nameless.homebrew.picks import ONCE_IN_USE, Asks, EachPoint, OwnPick
from rules.nameless.traits import Hose, Trait, flat
from rules.parsing import Json, Whole

EFFECTS_IN_THE_BOOK = {
    "amass": "+1 Brawn",
    "armor": "+1 Armor",
    "malleability": "+2 Padding",
    "odd": "-1 Charm\n-1 Guile",
    "padding": "+1 Padding",
    "speedy": "+1 Defence",
}
"""What a copy starts with. The rules know the book's own entries by their keys."""


class _OwnTrait(OwnPick):
    made_as: ClassVar[type[Trait]]
    fixed = ("points", "most", "asks", "creation_only", "shared")

    points: Whole
    effects: EachPoint = ""
    most: Annotated[Whole, number("Most points", 0, 99, "With 0, any number.")] = 1
    asks: Asks = ""
    creation_only: Annotated[bool, Field(title="It can be taken only at creation")] = False
    shared: Annotated[bool, Field(title="All of a character’s shapes have it")] = False

    @classmethod
    def vocabulary(cls, content: Content) -> PlainVocabulary:
        return content.vocabulary

    def entry(self, key: str, content: Content) -> Trait:
        return self.made_as(
            key,
            self.name,
            self.summary,
            flat(self.points),
            self.most or None,
            asks=self.asks,
            creation_only=self.creation_only,
            shared=self.shared,
            effects=self.vocabulary(content).read(self.effects),
        )

    @classmethod
    def copy_of(cls, entry: Trait, content: Content) -> Json:
        like = f"Works as {entry.name}" if entry.key in IMITABLE else ""
        return super().copy_of(entry, content) | {
            "points": entry.tiers[0].points if entry.tiers else 0,
            "effects": EFFECTS_IN_THE_BOOK.get(entry.key, like),
            "most": entry.most or 0,
            "asks": entry.asks,
            "creation_only": entry.creation_only,
            "shared": entry.shared,
        }


class OwnHose(_OwnTrait):
    kind = "hose"
    label = "Hose"
    catalogues = ("hoses",)
    made_as = Hose

    points: Annotated[Whole, number("DP that a point gives", 1, 999, ONCE_IN_USE)] = 8


class OwnEndowment(_OwnTrait):
    kind = "endowment"
    label = "Endowment"
    catalogues = ("endowments",)
    made_as = Trait

    points: Annotated[Whole, number("DP that a point costs", 0, 999, ONCE_IN_USE)] = 5
