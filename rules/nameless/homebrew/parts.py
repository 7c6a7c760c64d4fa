"""A GM's own upgrades and downgrades for vehicles."""

from typing import Annotated

from pydantic import Field

from rules.catalogue import Entry
from rules.game import Situation
from rules.homebrew.definitions import Definition, number
from rules.homebrew.plain_effects import PlainVocabulary
from rules.nameless.catalogues import Content
from rules.nameless.endowments import VEHICLE
from rules.nameless.homebrew.picks import ONCE_IN_USE, EachPoint
from rules.nameless.traits import flat
from rules.nameless.vehicles import DOWNGRADES, UPGRADES, Part
from rules.parsing import Json, Whole

VOCABULARY = PlainVocabulary(
    "+2 Handling, -1 Hull",
    {"Totals": {key: key.title() for key in ("handling", "hull", "armor", "guns")}},
)
EFFECTS_IN_THE_BOOK = {
    "good-handling": "+3 Handling",
    "lightly-armored": "+5 Armor",
    "heavily-armored": "+10 Armor",
    "armed": "+1 Guns",
}
"""What a copy starts with. The rules know the book's own parts by their keys."""


class OwnPart(Definition):
    kind = "vehicle-part"
    label = "Vehicle part"
    catalogues = ("vehicle-parts",)
    fixed = ("points", "is_downgrade", "most")  # As for any pick, its prices are replayed.

    points: Annotated[Whole, number("DP a point", 0, 999, ONCE_IN_USE)] = 5
    is_downgrade: Annotated[
        bool, Field(title="It is a downgrade, whose DP go towards upgrades")
    ] = False
    effects: EachPoint = ""
    most: Annotated[Whole, number("Most points", 0, 99, "With 0, any number.")] = 1

    @classmethod
    def vocabulary(cls, content: Content) -> PlainVocabulary:
        return VOCABULARY

    def entry(self, key: str, content: Content) -> Part:
        return Part(
            key,
            self.name,
            self.summary,
            flat(self.points),
            self.most or None,
            group=DOWNGRADES if self.is_downgrade else UPGRADES,
            bonus=self.is_downgrade,
            effects=VOCABULARY.read(self.effects),
        )

    @classmethod
    def can_copy(cls, entry: Entry) -> bool:
        return entry.section in (UPGRADES, DOWNGRADES)

    @classmethod
    def copy_of(cls, entry: Part, content: Content) -> Json:
        return super().copy_of(entry, content) | {
            "points": entry.tiers[0].points,
            "is_downgrade": entry.bonus,
            "effects": EFFECTS_IN_THE_BOOK.get(entry.key, ""),
            "most": entry.most or 0,
        }

    def tried_on(self, key: str, build: Json, situation: Situation) -> tuple[Json, Situation]:
        name = "A new vehicle"
        gifts = [{"key": VEHICLE, "subject": name}, {"key": key, "on": name}]
        batch = [each | {"free": True} for each in gifts]
        return build | {"advances": [*build.get("advances", []), batch]}, situation
