"""The grid of squares, and which of them have stars and worlds."""

from collections.abc import Iterable, Iterator
from functools import partial
from math import ceil, dist
from string import ascii_uppercase
from typing import NamedTuple

from rules.dice import Roller
from rules.machinations.worlds.aspects import RolledWorld, roll_world
from rules.machinations.worlds.dice import RecordingRoller, seeded
from rules.parsing import folded

SECTOR = 5
QUADRANT = 10
"""Squares along one side."""
CORE = 4
ORDINARY = 5
RIM = 6
"""The least on a d6 that puts a star in a square."""


class Square(NamedTuple):
    column: int
    row: int

    def __str__(self) -> str:
        return f"{ascii_uppercase[self.column]}{self.row + 1}"

    def light_years_to(self, other: "Square") -> int:
        """Return the distance in a straight line, rounded up. A square is one light year across."""
        return ceil(dist(self, other))


class System(NamedTuple):
    """A square that has a star, with what was rolled for it."""

    square: Square
    throws: str
    """For whether there is a star, and then a world."""
    survey: RolledWorld
    """Of its stars alone, unless it is inhabited."""
    is_inhabited: bool


def squares(span: int) -> list[Square]:
    """Return every square of a grid that is so many across, row by row."""
    return [Square(column, row) for row in range(span) for column in range(span)]


def roll_square(roll: Roller, star_on: int = ORDINARY) -> tuple[bool, bool]:
    """Roll whether a square has a star, and whether that has a world worth visiting."""
    has_star = roll(6) >= star_on
    return has_star, has_star and roll(6) >= 4


def roll_sector(
    seed: str, span: int = SECTOR, star_on: int = ORDINARY, taken: Iterable[str] = ()
) -> Iterator[System]:
    """Roll every star of a sector. The case and spacing of the seed make no difference.

    No world is given another's name, or one that is `taken`.
    """
    names = set(map(folded, taken))
    for square in squares(span):
        dice_for = partial(seeded, folded(seed), square)
        dice = RecordingRoller(dice_for("square"))
        has_star, is_inhabited = roll_square(dice, star_on)
        if is_inhabited:
            world = roll_world(dice_for)
            world.avoid_names(names, dice_for("another name"))
            names.add(folded(world.found["name"]))
            yield System(square, str(dice), world, True)
        elif has_star:
            yield System(square, str(dice), roll_world(dice_for, ["stars"]), False)
