"""A character as it is stored: choices and recorded rolls, and never a total."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from rules.errors import Fault, Invalid
from rules.machinations.catalogues import Content
from rules.machinations.content.classes import CharacterClass
from rules.machinations.content.effects import titled
from rules.machinations.content.stats import Ability, Save
from rules.parsing import (
    PRINTABLE,
    AnyCase,
    Count,
    Counts,
    Document,
    Key,
    Line,
    Whole,
    folded,
    without_zeros,
)


def _tidy_subjects(skills: dict[str, int]) -> dict[str, int]:
    """Return the skills with no spaces round the colon before a speciality."""
    return {re.sub(" ?: ?", ":", key, count=1): points for key, points in skills.items()}


AnAbility = Annotated[Ability, AnyCase]
Rolls = Annotated[list[Annotated[Whole, Field(ge=1, le=999)]], Field(max_length=100)]


class Companion(Document):
    """The choices and hit dice of a robot or an animal."""

    name: Line = ""
    boosts: Counts = {}
    traits: Counts = {}
    skills: Counts = {}
    hit_rolls: Rolls = []


class Build(Document):
    """A character's choices and recorded rolls."""

    version: Literal[1] = 1
    class_: Key = Field(alias="class")
    class_save: Annotated[Save, AnyCase] | None = None
    method: Key = ""
    abilities: dict[AnAbility, Annotated[Whole, Field(ge=3, le=18)]] = {}
    hit_rolls: Rolls = []

    race: Line = ""
    traits: Counts = {}
    penalties: Annotated[dict[AnAbility, Count], AfterValidator(without_zeros)] = {}
    """Where the -4 penalties after the first fall, and how many on each ability."""
    light_body: Annotated[Whole, Field(ge=0, le=30)] = 0
    witch_mark: Key = ""
    picks: Annotated[dict[Key, Key], Field(max_length=50)] = {}
    appearance: Annotated[str, StringConstraints(max_length=500, pattern=PRINTABLE)] = ""

    skills: Annotated[Counts, AfterValidator(_tidy_subjects)] = {}
    """Points spent. A speciality follows a colon: `lore:bees`, `weapon-expert:pistol`."""
    spellings: Annotated[list[Line], Field(max_length=250)] = []
    """Subjects with their capitals as typed, since keys have none: `Earth's DNA`."""
    powers: Annotated[list[Key], Field(max_length=100)] = []
    companions: Annotated[dict[Key, Companion], Field(max_length=2)] = {}

    # The server fills these in and ignores what it is sent.
    typed: list[Line] = []
    """Which results came from real dice instead of the server's."""
    constitution_by_level: list[int] = []
    """The score when each level after the first was gained, for M10's house rule."""

    def spelt(self, subject: str) -> str:
        """Return a subject with the capitals that it was typed with, or else in title case."""
        typed = (each for each in self.spellings if folded(each) == subject != each)
        return next(typed, titled(subject))


def class_of(build: Build, content: Content) -> CharacterClass:
    """Return the build's class, or raise `Invalid` if there is no such class."""
    if build.class_ not in content.classes:
        known = ", ".join(entry.key for entry in content.classes)
        raise Invalid(Fault("class", f"The class is one of {known}, not “{build.class_}”."))
    return content.classes[build.class_]
