"""The catalogues that can differ from one campaign to the next, as one value.

The game object is built with a `Content`, and hands it to each sheet and fight. Code that looks up
a class, trait, skill or power takes it from there.
"""

from dataclasses import dataclass

from rules.catalogue import Catalogue
from rules.machinations.content.classes import CLASSES, CharacterClass
from rules.machinations.content.powers import POWERS, Power
from rules.machinations.content.skills import SKILLS, Skill
from rules.machinations.content.traits import TRAITS, Trait


@dataclass(frozen=True)
class Content:
    """The classes, traits, skills and powers that one campaign plays with."""

    classes: Catalogue[CharacterClass]
    traits: Catalogue[Trait]
    skills: Catalogue[Skill]
    powers: Catalogue[Power]


BOOK = Content(CLASSES, TRAITS, SKILLS, POWERS)
"""The book's own entries and no others."""
