"""A GM's own assets and liabilities."""

from typing import Annotated

from rules.game import Situation
from rules.homebrew.definitions import Definition, Effects, number
from rules.homebrew.plain_effects import PlainVocabulary, Reminder, WorksAs
from rules.mother.catalogues import Content
from rules.mother.sheet import TOTALS
from rules.mother.traits import SELF_IMPROVEMENT, Asset, Trait
from rules.parsing import Json, Whole

UNIQUE = ("expert", "resourceful", "debt", SELF_IMPROVEMENT)
"""Nothing can work as one of these, because an edit would then reprice earlier advances."""


class _OwnTrait(Definition):
    effects: Effects = ""

    @classmethod
    def vocabulary(cls, content: Content) -> PlainVocabulary:
        traits = [*content.assets.every_entry, *content.liabilities.every_entry]
        return PlainVocabulary(
            "+1 Accuracy, -2 Speed, Works as Lucky",
            {"Totals": TOTALS},
            [each for each in traits if not (each.is_homebrew or each.key in UNIQUE)],
            content.assets.unlisted | content.liabilities.unlisted,
        )

    @classmethod
    def copy_of(cls, entry: Trait, content: Content) -> Json:
        like = Reminder(entry.summary) if entry.key in UNIQUE else WorksAs(entry.key, entry.name)
        return super().copy_of(entry, content) | {"effects": cls.vocabulary(content).write([like])}

    def tried_on(self, key: str, build: Json, situation: Situation) -> tuple[Json, Situation]:
        [field] = self.catalogues
        others = [each for each in build.get(field, []) if each != key]
        return build | {field: [*others, key]}, situation


class OwnAsset(_OwnTrait):
    kind = "asset"
    label = "Asset"
    catalogues = ("assets",)
    fixed = ("most",)

    most: Annotated[
        Whole,
        number("Times that it can be taken", 0, 99, "Its effects add up. With 0, any number."),
    ] = 1

    def entry(self, key: str, content: Content) -> Asset:
        effects = self.vocabulary(content).read(self.effects)
        return Asset(key, self.name, self.summary, self.most or None, effects=effects)

    @classmethod
    def copy_of(cls, entry: Trait, content: Content) -> Json:
        assert isinstance(entry, Asset)
        return super().copy_of(entry, content) | {"most": entry.most or 0}


class OwnLiability(_OwnTrait):
    kind = "liability"
    label = "Liability"
    catalogues = ("liabilities",)

    def entry(self, key: str, content: Content) -> Trait:
        effects = self.vocabulary(content).read(self.effects)
        return Trait(key, self.name, self.summary, effects=effects)
