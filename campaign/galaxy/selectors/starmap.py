"""A sector laid out for drawing, with only what one member may see on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.text import Truncator

from campaign.crews.models import Member
from campaign.galaxy import hooks
from campaign.galaxy.models import Sector, World
from campaign.galaxy.selectors.journeys import Journey
from campaign.galaxy.selectors.labels import told_apart
from campaign.galaxy.selectors.neighbours import Neighbour, neighbours_of
from rules.machinations.worlds.sectors import Square
from rules.machinations.worlds.stars import colours_of

CELL = 100
"""The side of a square, in the drawing's units."""
CLUSTERS = (
    [(0, 0, 11)],
    [(-6, 2, 10), (11, -7, 6)],
    [(-6, 0, 9), (11, -8, 6), (9, 10, 4)],
)
"""Centres and radii for one sun, for two, and for three or more."""


class Point(NamedTuple):
    x: int
    y: int


def centre(square: Square) -> Point:
    """Return the middle of a square, in the drawing's units."""
    return Point(square.column * CELL + CELL // 2, square.row * CELL + CELL // 2)


@dataclass(frozen=True)
class Mark:
    """What is drawn in one square: its stars and, if the reader may see it, its world."""

    square: Square
    stars: str
    world: World | None = None
    ships: Sequence[str] = ()
    """The names of the crew's craft at that world."""

    @property
    def at(self) -> Point:
        """The middle of its square, in the drawing's units."""
        return centre(self.square)

    @property
    def suns(self) -> list[tuple[str, tuple[int, int, int]]]:
        """The colour of each sun to draw, with its centre and radius."""
        colours = colours_of(self.stars)[: len(CLUSTERS)]
        return list(zip(colours, CLUSTERS[len(colours) - 1], strict=True))

    @property
    def caption(self) -> list[str]:
        """The world's name on one or two lines that fit the square."""
        lines = str(self.world).split(maxsplit=1)
        return [Truncator(line).chars(11) for line in lines]


@dataclass(frozen=True)
class StarMap:
    sector: Sector
    member: Member
    route: Sequence[Journey]

    @property
    def side(self) -> int:
        """The width of the map, in the drawing's units."""
        return self.sector.span * CELL

    @property
    def view_box(self) -> str:
        """The SVG's `viewBox`, with a margin for the letters and numbers."""
        margin = self.side // 20
        return f"{-margin} {-margin} {self.side + margin * 3 // 2} {self.side + margin * 3 // 2}"

    @property
    def rulers(self) -> list[tuple[int, str, int]]:
        """How far along each column and row is, with its letter and its number."""
        diagonal = (Square(at, at) for at in range(self.sector.span))
        return [(centre(each).x, str(each)[0], each.row + 1) for each in diagonal]

    @cached_property
    def marks(self) -> list[Mark]:
        """What is drawn in each square. A hidden world leaves its square as it was rolled."""
        worlds = {each.square: each for each in self.sector.worlds.seen_by(self.member)}
        ships = hooks.traffic.names_by_world(self.member.campaign)
        marks = []
        for name, square in self.sector.squares.items():
            if world := worlds.get(square):
                marks.append(Mark(square, world.stars, world, ships.get(world.pk, ())))
            elif stars := self.sector.stars.get(name):
                marks.append(Mark(square, stars))
        return marks

    @cached_property
    def _sectors(self) -> list[Sector]:
        return list(self.member.campaign.sectors.defer("stars", "throws"))

    @property
    def sector_labels(self) -> dict[int, str]:
        """The label of each of the campaign's sectors, by its id."""
        return told_apart({each.pk: each.name for each in self._sectors})

    @cached_property
    def neighbours(self) -> list[Neighbour]:
        return neighbours_of(self.sector, self._sectors)

    @property
    def worlds(self) -> list[World]:
        return [mark.world for mark in self.marks if mark.world]

    @property
    def lone_stars(self) -> list[tuple[Mark, str]]:
        """The stars shown without a world, each with its throws for a GM alone."""
        throws = self.sector.throws if self.member.is_gm else {}
        return [(mark, throws.get(str(mark.square), "")) for mark in self.marks if not mark.world]

    @property
    def tracks(self) -> list[tuple[Point, Point]]:
        """A line for each pair of worlds that the crew has flown between, in or out of here."""
        flown = (
            (centre(self.sector.square_of(origin)), centre(self.sector.square_of(leg.world)))
            for leg, origin, light_years in self.route
            if origin and light_years and self.sector.pk in (origin.sector_id, leg.world.sector_id)
        )
        return sorted({(min(ends), max(ends)) for ends in flown})
