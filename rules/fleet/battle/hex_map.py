"""The map: hexagonal zones in lettered columns, with every second column half a zone lower."""

from collections.abc import Iterator
from itertools import product
from string import ascii_uppercase

from pydantic import BaseModel

MOST_COLUMNS = 8
MOST_ROWS = 6


class Zone(BaseModel):
    """What is in one hexagon."""

    terrain: str = "open"
    difficulty: int = 0
    aspect: str = ""


def column_and_row(zone: str) -> tuple[int, int]:
    """Return a zone's column and row, counted from 0: `B3` is (1, 2)."""
    return ascii_uppercase.index(zone[0]), int(zone[1:]) - 1


def distance(one: str, other: str) -> int:
    """Return how many zones apart two zones are."""
    column, row = column_and_row(one)
    far_column, far_row = column_and_row(other)
    across = far_column - column
    down = (far_row - far_column // 2) - (row - column // 2)
    return max(abs(across), abs(down), abs(across + down))


class Chart(BaseModel):
    """The map's size, and those of its zones that are not open space."""

    columns: int = 5
    rows: int = 3
    features: dict[str, Zone] = {}

    @property
    def zones(self) -> list[str]:
        """The name of every zone on the map, such as "C2"."""
        places = product(ascii_uppercase[: self.columns], range(1, self.rows + 1))
        return [f"{letter}{number}" for letter, number in places]

    def __getitem__(self, zone: str) -> Zone:
        return self.features.get(zone) or Zone()

    def around(self, zone: str) -> Iterator[str]:
        """Return the zones next to this one."""
        return (other for other in self.zones if distance(zone, other) == 1)

    def reach(self, start: str, steps: int, hardest: int) -> list[str]:
        """Return the zones within `steps`, never entering or leaving one harder than `hardest`."""
        passable = {zone for zone in self.zones if self[zone].difficulty <= hardest}
        reached = {start} & passable
        for _ in range(steps):
            reached |= {near for zone in reached for near in self.around(zone)} & passable
        return sorted(reached - {start})

    def towards(self, start: str, goal: str) -> str:
        """Return the next zone on the way to the goal, or the goal if it is already there."""
        return min([start, *self.around(start)], key=lambda zone: distance(zone, goal))
