"""What the effects of a homebrew entry can be."""

from collections.abc import Iterable, Sequence

from rules.catalogue import Entry
from rules.homebrew.plain_effects import PlainVocabulary
from rules.nameless.ratings import PERSON, QUALITIES, Rated

DEFENCES = {key: key.title() for key in ("brawn", "armor", "padding", "defence")}
IMITABLE = (
    *("inept", "narcolepsy", "unlucky"),
    *("lucky", "magical", "quick-draw", "sixth-sense", "skeptic"),
)
"""The book's traits that another can work as. Read them with `Creature.strength`."""


def vocabulary_with(
    learnt: Iterable[Rated], traits: Sequence[Entry], unlisted: frozenset[str]
) -> PlainVocabulary:
    """Return a vocabulary that can name these skills and abilities, and work as these traits."""
    totals = {
        "Qualities": {key: QUALITIES[key].name for key in PERSON},
        "Defences": DEFENCES,
        "Skills and abilities": {each.key: each.name for each in learnt if not each.asks},
    }
    return PlainVocabulary("+1 Armor, -1 Charm, Works as Lucky", totals, traits, unlisted)
