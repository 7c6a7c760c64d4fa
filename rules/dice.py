"""Dice. The rules never roll by themselves: whoever calls them hands in a `Roller`."""

from collections.abc import Callable, Iterable, MutableMapping
from dataclasses import dataclass
from random import Random
from typing import TypeVar

T = TypeVar("T")

Roller = Callable[[int], int]
"""Rolls one die with the given number of sides."""


def roller(source: Random) -> Roller:
    return lambda sides: source.randint(1, sides)


def throw(dice: str, roll: Roller) -> int:
    """The total of dice as a catalogue writes them: `2d6`."""
    count, sides = map(int, dice.split("d"))
    return sum(roll(sides) for _ in range(count))


def choose(options: Iterable[T], roll: Roller) -> T:
    listed = list(options)
    return listed[roll(len(listed)) - 1]


@dataclass(frozen=True)
class KeptDice:
    """Rolls that are made once for good: asking again under the same label repeats the result."""

    roll: Roller
    kept: MutableMapping[str, list[int]]

    def once(self, label: str, sides: int, count: int = 1) -> list[int]:
        key = f"{label} {count}d{sides}"
        if key not in self.kept:
            self.kept[key] = [self.roll(sides) for _ in range(count)]
        return self.kept[key]
