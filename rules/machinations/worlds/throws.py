"""Dice for making worlds: from a seed, on the record, and on tables that say Roll Twice."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from random import Random

from rules.catalogue import RollTable
from rules.dice import Roller

TWICE = "Roll twice"


def seeded(*labels: object) -> Roller:
    """The same labels give the same dice for good: Python promises that of `random()` alone."""
    source = Random("/".join(map(str, labels)))
    return lambda sides: int(source.random() * sides) + 1


@dataclass
class Recorded:
    """A `Roller` that can say what it has thrown."""

    roll: Roller
    thrown: list[tuple[int, int]] = field(default_factory=list)

    def __call__(self, sides: int) -> int:
        face = self.roll(sides)
        self.thrown.append((sides, face))
        return face

    def __str__(self) -> str:
        return " · ".join(
            f"d{sides}: {', '.join(str(face) for _, face in run)}"
            for sides, run in groupby(self.thrown, itemgetter(0))
        )


def several(
    table: RollTable[str], roll: Roller, *, chains: bool = False, and_again: Collection[str] = ()
) -> list[str]:
    """One result, or more after Roll Twice. Duplicates are rerolled.

    So is a second Roll Twice, unless the table `chains`. A result in `and_again` is kept, and
    calls for another.
    """
    found: list[str] = []
    wanted = 1
    has_doubled = False
    while len(found) < wanted:
        if (result := table.roll(roll)) == TWICE:
            if chains or not has_doubled:
                wanted += 1
            has_doubled = True
        elif result not in found:
            found.append(result)
            if result in and_again:
                wanted += 1
    return found
