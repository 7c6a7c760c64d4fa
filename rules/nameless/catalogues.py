"""The catalogues that can differ from one campaign to the next, as one value.

The game object is built with a `Content`, and hands it to each sheet and fight. Code that looks up
a skill, an ability, a hose or an endowment takes it from there.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from rules.catalogue import Catalogue, Entry
from rules.homebrew.plain_effects import PlainVocabulary
from rules.nameless.effect_phrases import IMITABLE, vocabulary_with
from rules.nameless.endowments import ENDOWMENTS, EXTRAS
from rules.nameless.hoses import HOSES
from rules.nameless.ratings import ABILITIES, PERSON, QUALITIES, SKILLS, Rated
from rules.nameless.traits import Tier, Trait
from rules.nameless.vehicles import PARTS, Part


@dataclass(frozen=True)
class Content:
    """The skills, abilities, hoses, endowments and vehicle parts that one campaign plays with."""

    skills: Catalogue[Rated]
    abilities: Catalogue[Rated]
    hoses: Catalogue[Trait]
    endowments: Catalogue[Trait]
    parts: Catalogue[Part]

    def __post_init__(self) -> None:
        """Give the traits that name a Rating their choice of this campaign's Ratings."""
        learnt = [*self.skills.every_entry, *self.abilities.every_entry]
        choices: dict[str, Iterable[Rated]] = {
            "gifted": [*QUALITIES, *(each for each in learnt if each.base)],
            "malignant-gift": self.abilities.every_entry,
            "regimen": [*(QUALITIES[key] for key in PERSON), *learnt],
        }
        object.__setattr__(self, "hoses", _with_kinds(self.hoses, choices))
        object.__setattr__(self, "endowments", _with_kinds(self.endowments, choices))

    @cached_property
    def ratings(self) -> dict[str, Rated]:
        """Every Quality, skill and ability, by key."""
        learnt = (*self.skills.every_entry, *self.abilities.every_entry)
        return {each.key: each for each in (*QUALITIES, *learnt)}

    @cached_property
    def picks(self) -> dict[str, Rated | Trait]:
        """Everything that a build can pick, by key."""
        traits = (*self.hoses.every_entry, *self.endowments.every_entry, *EXTRAS)
        return {**self.ratings, **{each.key: each for each in (*traits, *self.parts.every_entry)}}

    @cached_property
    def mental_ratings(self) -> set[str]:
        """The keys of the Ratings that all of a character's shapes share (N18)."""
        paid_for = (key for key, each in self.ratings.items() if each.base)
        return {"intellect", "focus", "guile", *paid_for}

    @cached_property
    def unlisted(self) -> frozenset[str]:
        """The key of everything that is secret, retired or hidden."""
        return self.parts.unlisted.union(*(each.unlisted for each in self.bannable))

    @cached_property
    def free_skills(self) -> list[Rated]:
        """The skills that start at a Quality, whether or not they are on offer."""
        return [each for each in self.skills.every_entry if each.free]

    @cached_property
    def on_every_sheet(self) -> list[str]:
        """The keys of the Ratings that are worked out even for someone who never bought them.

        They are the book's skills and any that starts at a Quality. Fights need the book's free
        skills, so everyone keeps those even if they are hidden.
        """
        listed = [each.key for each in self.skills if each.free or not each.is_homebrew]
        return [*listed, *(each.key for each in self.free_skills if not each.is_homebrew)]

    @cached_property
    def vocabulary(self) -> PlainVocabulary:
        """What reads the effects of a homebrew hose or endowment."""
        return self._vocabulary(self.ratings.values())

    @cached_property
    def book_vocabulary(self) -> PlainVocabulary:
        """What reads those of a homebrew skill or ability, which name only the book's Ratings."""
        return self._vocabulary(each for each in self.ratings.values() if not each.is_homebrew)

    def _vocabulary(self, ratings: Iterable[Rated]) -> PlainVocabulary:
        learnt = (each for each in ratings if each.key not in QUALITIES)
        return vocabulary_with(learnt, [self.picks[key] for key in IMITABLE], self.unlisted)

    @property
    def bannable(self) -> tuple[Catalogue[Entry], ...]:
        """The catalogues whose entries the GM can ban or require."""
        return self.hoses, self.skills, self.abilities, self.endowments


def _with_kinds(traits: Catalogue[Trait], choices: dict[str, Iterable[Rated]]) -> Catalogue[Trait]:
    """Return the traits, where each whose key is in `choices` has those Ratings as its kinds."""
    filled = []
    for trait in traits.every_entry:
        kinds = tuple(Tier(each.key, each.name) for each in choices.get(trait.key, ()))
        filled.append(replace(trait, kinds=kinds) if kinds else trait)
    return Catalogue(traits.title, *filled, unlisted=traits.unlisted)


BOOK = Content(SKILLS, ABILITIES, HOSES, ENDOWMENTS, PARTS)
"""The book's own entries and no others."""
