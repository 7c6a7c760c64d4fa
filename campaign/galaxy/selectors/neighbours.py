"""How the sectors lie around each other."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.galaxy.models import Sector
from campaign.galaxy.selectors.labels import told_apart


class Neighbour(NamedTuple):
    """Another sector, as seen from the one on the map."""

    sector: Sector
    label: str
    direction: str
    """Such as "north" or "south-east"."""
    is_adjacent: bool


def neighbours_of(sector: Sector, sectors: Sequence[Sector]) -> list[Neighbour]:
    """Return the others of a campaign's sectors with the direction of each, nearest first."""
    labels = told_apart({each.pk: each.name for each in sectors})
    found = []
    for other in (each for each in sectors if each != sector):
        east = _steps(sector.x, sector.size, other.x, other.size)
        south = _steps(sector.y, sector.size, other.y, other.size)
        words = [
            forward if steps > 0 else back
            for steps, back, forward in ((south, "north", "south"), (east, "west", "east"))
            if steps
        ]
        away = max(abs(east), abs(south))
        found.append((away, Neighbour(other, labels[other.pk], "-".join(words), away == 1)))
    return [neighbour for _, neighbour in sorted(found, key=lambda pair: pair[0])]


def view_box_of(sectors: Sequence[Sector]) -> str:
    """Return an SVG `viewBox` in steps of `x` and `y` that holds them all, with a step to spare."""
    west = min(each.x for each in sectors) - 1
    north = min(each.y for each in sectors) - 1
    east = max(each.x + each.size for each in sectors) + 1
    south = max(each.y + each.size for each in sectors) + 1
    return f"{west} {north} {east - west} {south - north}"


def _steps(start: int, size: int, other_start: int, other_size: int) -> int:
    """Return how far the other lies along one axis: 0 if level, and 1 or -1 if they touch."""
    if other_start >= start + size:
        return other_start - (start + size) + 1
    if other_start + other_size <= start:
        return other_start + other_size - start - 1
    return 0
