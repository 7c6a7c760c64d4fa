"""The catalogues that can differ from one campaign to the next, as one value.

The game object is built with a `Content`, and hands it to each sheet and fight. Code that looks up
one of these entries takes it from there.
"""

from dataclasses import dataclass

from rules.catalogue import Catalogue
from rules.machinations.content.classes import CLASSES, CharacterClass
from rules.machinations.content.conditions import CONDITIONS, Condition
from rules.machinations.content.powers import POWERS, Power
from rules.machinations.content.skills import SKILLS, Skill
from rules.machinations.content.traits import TRAITS, Trait
from rules.machinations.content.witch_marks import WITCH_MARKS, WitchMark
from rules.machinations.equipment.sample_designs import SAMPLES, Sample
from rules.machinations.equipment.wares import BOOK_WARES, Wares


@dataclass(frozen=True)
class Content:
    """The entries that one campaign plays with. By default, they are the book's."""

    classes: Catalogue[CharacterClass] = CLASSES
    traits: Catalogue[Trait] = TRAITS
    skills: Catalogue[Skill] = SKILLS
    powers: Catalogue[Power] = POWERS
    witch_marks: Catalogue[WitchMark] = WITCH_MARKS
    conditions: Catalogue[Condition] = CONDITIONS
    wares: Wares = BOOK_WARES
    designs: Catalogue[Sample] = SAMPLES


BOOK = Content()
