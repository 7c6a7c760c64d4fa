"""The phrases for what a customisation or a hull does to a weapon's or a craft's own figures."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any

from rules.catalogue import Catalogue, words
from rules.machinations.content.effects import Adjust, Effect, Reminder
from rules.machinations.content.skills import Skill
from rules.machinations.content.stats import Stat, Target
from rules.machinations.equipment.figures import (
    OF_A_CRAFT,
    OF_A_GUN,
    SAVE_FIGURES,
    Alter,
    Figure,
)
from rules.machinations.homebrew.effect_phrases import (
    FOR_KIT,
    LARGEST_AMOUNT,
    WHEN,
    SheetVocabulary,
)

MOST_TONS = 1_000_000
ALSO_ON_A_SHEET: dict[Target, Figure] = {
    **dict(SAVE_FIGURES.items()),
    Stat.HIT_POINTS: Figure.HIT_POINTS,
    Stat.ARMOUR: Figure.ARMOUR,
    Stat.SPEED: Figure.SPEED,
}
"""The totals that are a character's on kit, and a craft's own on a craft."""
OTHER_NAMES = {
    Figure.TO_HIT: ("hit", "attack", "accuracy"),
    Figure.DAMAGE_DIE: ("die size", "die sizes", "damage die"),
    Figure.AMMO_SAVE: ("ammo",),
    Figure.RANGE: ("range",),
    Figure.HIT_DICE: ("hd",),
    Figure.ARMOUR_DIE: ("armour die",),
    Figure.ABSORBS: ("absorbed", "absorption"),
    Figure.CREW: ("crew",),
    Figure.TONS: ("ton", "tons", "tonnes", "cargo", "tons cargo"),
    Figure.BAY_SPACES: ("bay", "bays"),
    Figure.BERTHS: ("passenger", "passengers"),
}
NAMED = {
    words(name): figure
    for figure in Figure
    for name in (*figure.value.split("/"), *OTHER_NAMES.get(figure, ()))
    if words(name) not in {words(each.label) for each in ALSO_ON_A_SHEET}
}
AMOUNT = r"(?P<amount>[+-] ?(?:\d{1,3}(?:,\d{3})+|\d+))"
FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{AMOUNT} ?(?:to |on )?(?P<name>[a-z ]+?){WHEN}",
        rf"(?P<name>[a-z ]+?):? ?{AMOUNT}{WHEN}",
    )
]
USUAL_AMOUNTS = {Figure.TONS: 100, Figure.ABSORBS: 10, Figure.HIT_POINTS: 5, Figure.CREW: -1}


class FigureVocabulary(SheetVocabulary):
    """A sheet's effects, and each `Alter`, which is read and written as they are."""

    example = "+1 to hit, +1 Ammo Save"

    @cached_property
    def menu(self) -> dict[str, Sequence[str]]:
        return {"A weapon": _phrases(OF_A_GUN), "A craft": _phrases(OF_A_CRAFT), **super().menu}

    def read_phrase(self, phrase: str) -> Any:
        for found in filter(None, (form.fullmatch(phrase) for form in FORMS)):
            if figure := NAMED.get(words(found["name"])):
                return _alter(figure, found["amount"], found["when"])
        return super().read_phrase(phrase)

    def phrases_of(self, effect: Any) -> Iterator[str]:
        return iter([str(effect)]) if isinstance(effect, Alter) else super().phrases_of(effect)


class CraftVocabulary(FigureVocabulary):
    """The same phrases, with a menu of only those that a craft can have."""

    example = "+1 Defence, +100 tons of cargo"

    @cached_property
    def menu(self) -> dict[str, Sequence[str]]:
        return {"Figures": _phrases(OF_A_CRAFT), "Other": ["Reminder: rattles at speed"]}


def _phrases(figures: Sequence[Figure]) -> list[str]:
    return [str(Alter(each, USUAL_AMOUNTS.get(each, 1))) for each in figures]


def _alter(figure: Figure, amount: str, when: str | None) -> Alter:
    """Read a change to one of a weapon's or a craft's figures."""
    if when:
        raise ValueError("A figure changes always or never. Start the line with “Reminder:”.")
    number = int(re.sub("[ ,]", "", amount)[:12])
    most = MOST_TONS if figure is Figure.TONS else LARGEST_AMOUNT
    if not 0 < abs(number) <= most:
        raise ValueError(f"An amount is from 1 to {most:,}, up or down.")
    return Alter(figure, number)


def on_a_craft(effect: Effect | Alter) -> Alter | Reminder | None:
    """Return what an effect means on a craft, or None if it means nothing there."""
    if isinstance(effect, Adjust) and effect.target in ALSO_ON_A_SHEET and not effect.when:
        return Alter(ALSO_ON_A_SHEET[effect.target], effect.amount)
    if isinstance(effect, Alter):
        return effect if effect.figure in OF_A_CRAFT else None
    return effect if isinstance(effect, Reminder) else None


@lru_cache(maxsize=8)  # Each of a campaign's entries is read with the same two.
def figure_vocabulary(skills: Catalogue[Skill], is_for_craft: bool = False) -> FigureVocabulary:
    """Return the vocabulary of customisations, or of hulls, in a campaign with these skills."""
    return (CraftVocabulary if is_for_craft else FigureVocabulary)(skills, FOR_KIT)
