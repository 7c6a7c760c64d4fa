"""The four ways of rolling abilities."""

from dataclasses import dataclass

from rules.catalogue import Catalogue, Entry
from rules.dice import KeptDice
from rules.machinations.content.stats import Ability

TYPED = "typed"
"""In place of a method: the scores were rolled with real dice."""


@dataclass(frozen=True)
class Method(Entry):
    dice: int
    in_order: bool

    def scores(self, dice: KeptDice) -> list[int]:
        """Return seven kept scores, each the best three of this method's dice."""
        return [
            sum(sorted(dice.once(f"{self.key} score {number}", 6, self.dice))[-3:])
            for number in range(1, len(Ability) + 1)
        ]


METHODS = Catalogue(
    "Rolling methods",
    Method("heroic", "Heroic", "Best three of 4d6, placed where you like.", 4, in_order=False),
    Method("easy", "Easy", "Best three of 4d6, straight down the list.", 4, in_order=True),
    Method("normal", "Normal", "3d6, placed where you like.", 3, in_order=False),
    Method("hardcore", "Hardcore", "3d6, straight down the list.", 3, in_order=True),
)
