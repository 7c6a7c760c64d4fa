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
    """Return dice that always fall the same way for these labels.

    It uses `random()` alone, because that is all that Python promises never to change.
    """
    source = Random("/".join(map(str, labels)))
    return lambda sides: int(source.random() * sides) + 1


@dataclass
class RecordingRoller:
    """A `Roller` that remembers its dice, and lists them as its `str`."""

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


def roll_results(
    table: RollTable[str], roll: Roller, *, chains: bool = False, and_again: Collection[str] = ()
) -> list[str]:
    """Roll one result, or more after Roll Twice, with duplicates rolled again.

    A second Roll Twice is rolled again too, unless the table `chains`. A result in `and_again` is
    kept, and calls for another.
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
