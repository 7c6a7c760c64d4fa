"""A GM's own traits, skills, witch-marks and conditions."""

import re
from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints

from rules.catalogue import words
from rules.errors import Fault, Invalid
from rules.game import Situation
from rules.homebrew.definitions import Definition, Effects, number
from rules.machinations.catalogues import Content
from rules.machinations.content.conditions import Condition
from rules.machinations.content.effects import Adjust, Effect, Feature, Grant, Pick
from rules.machinations.content.skills import SKILLS, Category, Skill
from rules.machinations.content.traits import UNLIMITED, Trait
from rules.machinations.content.witch_marks import WitchMark
from rules.machinations.homebrew.effect_phrases import (
    FOR_KIT,
    FOR_ORIGINS,
    FOR_RANKS,
    TOTALS,
    SheetVocabulary,
    vocabulary_of,
)
from rules.parsing import AnyCase, Json, Whole

DAMAGE = re.compile(r"([1-9]\d?|[1-9]?d(2|3|4|6|8|10|12|20))?")


class _OwnOrigin(Definition):
    """Something that a character is born with, which may ask the player to choose."""

    effects: Effects = ""

    @classmethod
    def vocabulary(cls, content: Content) -> SheetVocabulary:
        return vocabulary_of(content.skills, FOR_ORIGINS)

    @classmethod
    def copy_of(cls, entry: Feature, content: Content) -> Json:
        effects = cls.vocabulary(content).write(entry.effects)
        return super().copy_of(entry, content) | {"effects": effects}

    def read_effects(self, key: str, content: Content) -> list[Effect]:
        """Return its effects, with a key for each choice among them."""
        effects = self.vocabulary(content).read(self.effects)
        granted = (content.skills.get(each.skill) for each in effects if isinstance(each, Grant))
        if sum(skill.specialities is not None for skill in granted if skill) > 1:
            said = "The player can choose the subject of one skill. Name the others in brackets."
            raise Invalid(Fault("effects", said))
        picks = [at for at, each in enumerate(effects) if isinstance(each, Pick)]
        return [
            replace(each, key=f"{key}-{picks.index(at) + 1}") if isinstance(each, Pick) else each
            for at, each in enumerate(effects)
        ]


class OwnTrait(_OwnOrigin):
    kind = "trait"
    label = "Race trait"
    catalogues = ("traits",)

    slots: Annotated[Whole, number("Slots that it takes", 0, 6, "A race has three for free.")] = 1
    most: Annotated[Whole, number("Times that it can be picked", 1, UNLIMITED)] = 1
    is_drawback: Annotated[
        bool, Field(title="It is a drawback, which takes no slot and cancels a penalty")
    ] = False

    def entry(self, key: str, content: Content) -> Trait:
        effects = self.read_effects(key, content)
        slots = 0 if self.is_drawback else self.slots
        return Trait(
            key, self.name, self.summary, effects, slots, self.most, offset=self.is_drawback
        )

    @classmethod
    def copy_of(cls, entry: Feature, content: Content) -> Json:
        assert isinstance(entry, Trait)
        limits = {"slots": entry.slots, "most": entry.most, "is_drawback": entry.offset}
        return super().copy_of(entry, content) | limits

    def as_tried(self) -> Self:
        return self.model_copy(update={"slots": 0, "is_drawback": False})

    def tried_on(self, key: str, build: Json, situation: Situation) -> tuple[Json, Situation]:
        return build | {"traits": build.get("traits", {}) | {key: 1}}, situation


class OwnWitchMark(_OwnOrigin):
    kind = "witch-mark"
    label = "Witch-mark"
    catalogues = ("witch-marks",)

    roll: Annotated[
        Whole,
        number("The d100 roll that gives it", 0, 100, "With 0, it is chosen and never rolled."),
    ] = 0

    def entry(self, key: str, content: Content) -> WitchMark:
        effects = self.read_effects(key, content)
        return WitchMark(key, self.name, self.summary, effects, faces=self.roll)

    def tried_on(self, key: str, build: Json, situation: Situation) -> tuple[Json, Situation]:
        return build | {"witch_mark": key}, situation


class OwnCondition(Definition):
    kind = "condition"
    label = "Condition"
    catalogues = ("conditions",)

    effects: Effects = ""
    sort: Annotated[
        Literal["hardship", "injury", "disease", "poison"],
        AnyCase,
        Field(title="Sort", description="A disease or a poison is resisted and cured as one."),
    ] = "hardship"
    damage: Annotated[
        str,
        AnyCase,
        Field(title="Damage when it is caught", description="Such as 2 or 1d4, or leave it empty."),
        StringConstraints(max_length=10),
    ] = ""
    repeats: Annotated[bool, Field(title="It adds up each time that it is gained")] = False

    @classmethod
    def vocabulary(cls, content: Content) -> SheetVocabulary:
        return vocabulary_of(content.skills, FOR_KIT)

    def entry(self, key: str, content: Content) -> Condition:
        if not DAMAGE.fullmatch(self.damage):
            raise Invalid(Fault("damage", "Write the damage as a number or as dice, such as 1d4."))
        effects = self.vocabulary(content).read(self.effects)
        return Condition(
            key,
            self.name,
            self.summary,
            effects,
            kind=self.sort.title(),
            damage=self.damage,
            repeats=self.repeats,
        )

    @classmethod
    def copy_of(cls, entry: Condition, content: Content) -> Json:
        sort = entry.kind.lower()
        return super().copy_of(entry, content) | {
            "effects": cls.vocabulary(content).write(entry.effects),
            "sort": sort if sort in ("injury", "disease", "poison") else "hardship",
            "damage": entry.damage,
            "repeats": entry.repeats,
        }

    def tried_on(self, key: str, build: Json, situation: Situation) -> tuple[Json, Situation]:
        others = [each for each in situation.conditions if each != key]
        return build, replace(situation, conditions=[*others, key])


class OwnSkill(Definition):
    kind = "skill"
    label = "Skill"
    catalogues = ("skills",)
    fixed = ("has_subjects",)

    effects: Annotated[Effects, Field(title="Effects of each rank")] = ""
    category: Annotated[
        Category,
        AnyCase,
        Field(title="Category", description="Everyone has a rank in each Everyman skill."),
    ] = Category.GENERAL
    is_rolled: Annotated[bool, Field(title="It is rolled on a d6")] = True
    has_subjects: Annotated[bool, Field(title="The player names a subject, as for Lore")] = False

    @classmethod
    def vocabulary(cls, content: Content) -> SheetVocabulary:
        return vocabulary_of(SKILLS, FOR_RANKS)

    def entry(self, key: str, content: Content) -> Skill:
        taken = {*TOTALS, *(words(each.name) for each in SKILLS)}
        if words(self.name) in taken:
            said = f"A sheet already has something called {self.name}. Give it another name."
            raise Invalid(Fault("name", said))
        if self.has_subjects and self.category is Category.EVERYMAN:
            raise Invalid(Fault("has_subjects", "An Everyman skill has no subjects."))
        effects = self.vocabulary(content).read(self.effects)
        return Skill(
            key,
            self.name,
            self.summary,
            self.category,
            per_rank=[each for each in effects if isinstance(each, Adjust)],
            rolled=self.is_rolled,
            specialities=() if self.has_subjects else None,
        )

    @classmethod
    def copy_of(cls, entry: Skill, content: Content) -> Json:
        return super().copy_of(entry, content) | {
            "effects": cls.vocabulary(content).write(entry.per_rank),
            "category": entry.category,
            "is_rolled": entry.rolled,
            "has_subjects": entry.specialities is not None,
        }

    def tried_on(self, key: str, build: Json, situation: Situation) -> tuple[Json, Situation]:
        bought = f"{key}:a subject" if self.has_subjects else key
        return build | {"skills": {bought: 1} | build.get("skills", {})}, situation
