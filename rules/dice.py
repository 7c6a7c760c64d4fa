"""Dice. The rules never roll by themselves: whoever calls them hands in a `Roller`."""

from collections.abc import Callable, Iterable, MutableMapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

T = TypeVar("T")

Roller = Callable[[int], int]
"""Rolls one die with the given number of sides."""


def roller(source: Random) -> Roller:
    """Return a `Roller` that draws from this source of randomness."""
    return lambda sides: source.randint(1, sides)


@dataclass
class DieWanted(Exception):
    """Raised when typed dice run out.

    The action is tried again from its start, with one more face.
    """

    sides: int
    faces: Sequence[int]
    """Those that were good."""
    wrong: int | None = None
    purpose: str = ""

    def __str__(self) -> str:
        wrong = "" if self.wrong is None else f"A d{self.sides} has no {self.wrong}. "
        purpose = f" for {self.purpose}" if self.purpose else ""
        return f"{wrong}Roll a d{self.sides}{purpose}."


@dataclass
class RealDice:
    """A `Roller` that shows the faces which someone typed, in order, and then asks for more."""

    faces: Sequence[int]
    rest: Roller | None = None
    """Rolls any more instead of asking."""
    used: int = 0

    def __call__(self, sides: int) -> int:
        if self.used == len(self.faces):
            if self.rest:
                return self.rest(sides)
            raise DieWanted(sides, self.faces)
        if not 1 <= (face := self.faces[self.used]) <= sides:
            raise DieWanted(sides, self.faces[: self.used], face)
        self.used += 1
        return face


def rolling_for(purpose: str, roll: Roller) -> Roller:
    """Return the same dice, which name this purpose if they have to ask for a real die."""

    def roll_for_purpose(sides: int) -> int:
        try:
            return roll(sides)
        except DieWanted as wanted:
            wanted.purpose = wanted.purpose or purpose
            raise

    return roll_for_purpose


def roll_total(dice: str, roll: Roller) -> int:
    """Roll dice as a catalogue writes them, `2d6` or a flat `1`, and return the total."""
    if "d" not in dice:
        return int(dice)
    count, sides = map(int, dice.split("d"))
    return sum(roll(sides) for _ in range(count))


def choose(options: Iterable[T], roll: Roller) -> T:
    """Return one of the options at random, by rolling a die with as many sides."""
    listed = list(options)
    return listed[roll(len(listed)) - 1]


@dataclass(frozen=True)
class KeptDice:
    """Rolls that are made once for good: asking again under the same label repeats the result."""

    roll: Roller
    kept: MutableMapping[str, list[int]]

    def once(self, label: str, sides: int, count: int = 1) -> list[int]:
        """Return the faces kept under this label, rolling and keeping them the first time."""
        key = f"{label} {count}d{sides}"
        if key not in self.kept:
            self.kept[key] = [self.roll(sides) for _ in range(count)]
        return self.kept[key]
