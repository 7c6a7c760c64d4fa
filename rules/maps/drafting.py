"""Drawing a map in code, a room at a time."""

from rules.maps.battle_map import BattleMap, Cover, Floor, Label, Prop, Surface
from rules.maps.clipping import walls_less
from rules.maps.shapes import Point, Rectangle, Segment

Box = tuple[float, float, float, float]
"""A left edge, a top edge, a width and a height."""

DOOR_WIDTH = 2
SILL = 0.15
"""How far a door's stripes reach on each side of its wall."""


class Draft:
    """A map that is being drawn. Keep walls on whole metres, so that routes find every door."""

    def __init__(self, width: float, height: float, ground: Surface) -> None:
        self.map = BattleMap(width=width, height=height, ground=ground)

    def floor(self, surface: Surface, *boxes: Box) -> None:
        self.map.floors += [Floor(_area(box), surface) for box in boxes]

    def room(self, surface: Surface, box: Box, name: str = "") -> None:
        """Draw a floor with a wall all round it, and its name along the top."""
        area = _area(box)
        self.floor(surface, box)
        sides = [Segment(*sorted(side)) for side in area.sides]
        self.map.walls += [side for side in sides if side not in self.map.walls]
        if name:
            self.label(name, area.middle.x, area.top + 0.9)

    def door_across(self, left: float, y: float) -> None:
        """Open a doorway in a wall that runs across the map."""
        self._open((left, y - SILL, DOOR_WIDTH, 2 * SILL))

    def door_down(self, x: float, top: float) -> None:
        """Open a doorway in a wall that runs down the map."""
        self._open((x - SILL, top, 2 * SILL, DOOR_WIDTH))

    def _open(self, box: Box) -> None:
        """Make an opening in any wall within this box."""
        self.map.walls = walls_less(self.map.walls, _area(box))
        self.floor("stripes", box)

    def half_cover(self, prop: Prop, *boxes: Box) -> None:
        self.map.cover += [Cover(_area(box), False, prop) for box in boxes]

    def full_cover(self, prop: Prop, *boxes: Box) -> None:
        self.map.cover += [Cover(_area(box), True, prop) for box in boxes]

    def label(self, text: str, x: float, y: float) -> None:
        self.map.labels.append(Label(Point(x, y), text))

    def finish(self, crew: Point, enemies: Point) -> BattleMap:
        """Return the map, with the points at which the two sides start."""
        return BattleMap.model_validate(self.map.model_dump() | {"starts": (crew, enemies)})


def _area(box: Box) -> Rectangle:
    """Return the rectangle for a left edge, a top edge, a width and a height."""
    left, top, width, height = box
    return Rectangle(*(round(edge, 2) for edge in (left, top, left + width, top + height)))
