"""Finding a tidy place for each node of a graph. A point is a complex number: x + yj.

It is stress layout by stochastic gradient descent (Zheng, Pawar and Goodman, 2018): each pair of
nodes is nudged towards a distance that matches the number of edges between them.
"""

import cmath
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from random import Random
from typing import NamedTuple

Edge = tuple[str, str]
Places = dict[str, complex]

EDGE = 235
"""How long an edge should be, to leave room for its label."""
NEAREST = 170
"""How near two nodes may come, to leave room for their names."""
SHAPE = 1.4
"""The width that a whole map should have, for a height of 1."""
ROUNDS = 30
MOST_TRIES = 12


def lay_out(edges: Iterable[Edge], fixed: Mapping[str, complex]) -> Places:
    """Return a place for every node, always the same for one graph. The `fixed` ones stay."""
    return dict(_lay_out(tuple(edges), tuple(fixed.items())))


@lru_cache(maxsize=64)
def _lay_out(edges: tuple[Edge, ...], fixed: tuple[tuple[str, complex], ...]) -> Places:
    """Arrange each island of the graph: in place if any of it is fixed, or beside the rest."""
    hops = _hops(edges)
    placed = dict(fixed)
    islands = {frozenset(reach): [*reach] for reach in reversed(hops.values())}.values()
    for island in sorted(islands, key=lambda each: (placed.keys().isdisjoint(each), -len(each))):
        if placed.keys().isdisjoint(island):
            placed |= _beside(_level(_best_try(island, hops, {})), placed)
        elif any(node not in placed for node in island):
            placed |= _best_try(island, hops, placed)
    return {node: complex(round(at.real), round(at.imag)) for node, at in placed.items()}


def _hops(edges: Iterable[Edge]) -> dict[str, dict[str, int]]:
    """Return, for each node, how many edges away each node that it can reach is."""
    neighbours = defaultdict(list)
    for one, other in edges:
        neighbours[one].append(other)
        neighbours[other].append(one)
    hops = {}
    for start in neighbours:
        reach = hops[start] = {start: 0}
        queue = [start]
        for node in queue:
            for neighbour in neighbours[node]:
                if neighbour not in reach:
                    reach[neighbour] = reach[node] + 1
                    queue.append(neighbour)
    return hops


def _best_try(island: list[str], hops: Mapping[str, Mapping[str, int]], fixed: Places) -> Places:
    """Arrange an island from several starts, fewer if it is large, and keep the least tangled."""
    pairs = [(a, b, hops[a][b]) for a, b in combinations(island, 2) if not {a, b} <= fixed.keys()]
    edges = [(a, b) for a, b in combinations(island, 2) if hops[a][b] == 1]
    count = min(MOST_TRIES, 2_500 // (len(pairs) + len(edges) ** 2 // ROUNDS))
    tries = [_settle(island, pairs, fixed, Random(seed)) for seed in range(max(1, count))]
    return min(tries, key=lambda places: _tangles(places, edges)) if count > 1 else tries[0]


def _settle(
    island: list[str], pairs: Sequence[tuple[str, str, int]], fixed: Places, random: Random
) -> Places:
    """Scatter the free nodes, pull each pair towards its distance, and part any that overlap."""
    free = [node for node in island if node not in fixed]
    places = fixed | {node: EDGE * complex(random.random(), random.random()) for node in free}

    def nudge(a: str, b: str, distance: float, share: float) -> None:
        apart = places[a] - places[b] or 1
        step = share * apart * (distance / abs(apart) - 1) / (1 if a in fixed or b in fixed else 2)
        if a not in fixed:
            places[a] += step
        if b not in fixed:
            places[b] -= step

    widest = max(hops for _, _, hops in pairs) ** 2
    for turn in range(ROUNDS):
        pace = widest * (0.05 / widest) ** (turn / (ROUNDS - 1))
        for a, b, hops in random.sample(pairs, len(pairs)):
            nudge(a, b, EDGE * hops, min(1, pace / hops**2))
    neighbours = [(a, b) for a, b in combinations(places, 2) if a not in fixed or b not in fixed]
    for _ in range(3 * ROUNDS):
        crowded = [(a, b) for a, b in neighbours if abs(places[a] - places[b]) < NEAREST]
        if not crowded:
            break
        for a, b in crowded:
            nudge(a, b, 1.15 * NEAREST, 1)
    return places


def _tangles(places: Places, edges: Sequence[Edge]) -> float:
    """Count the crossings and the nodes that lie on an edge. Long edges break a draw."""
    lines = [(places[a], places[b]) for a, b in edges]
    crossings = sum(
        _straddles(one, other) and _straddles(other, one) for one, other in combinations(lines, 2)
    )
    in_the_way = sum(
        0 < (along := (point - a) / (b - a)).real < 1 and abs(along.imag * (b - a)) < NEAREST / 3
        for a, b in lines
        for point in places.values()
        if point not in (a, b) and a != b
    )
    return crossings + 2 * in_the_way + sum(abs(a - b) for a, b in lines) / (10 * EDGE)


def _straddles(line: tuple[complex, complex], ends: tuple[complex, complex]) -> bool:
    """Say whether the two ends are on opposite sides of the line."""
    start, end = line
    one, other = (((point - start) * (end - start).conjugate()).imag for point in ends)
    return one * other < 0


def _level(places: Places) -> Places:
    """Turn an island about its middle, so that its length lies across the page."""
    middle = sum(places.values()) / len(places)
    tilt = cmath.phase(sum((at - middle) ** 2 for at in places.values())) / 2
    return {node: (at - middle) * cmath.rect(1, -tilt) for node, at in places.items()}


class Box(NamedTuple):
    """The rectangle around some points."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[complex]) -> "Box":
        xs, ys = zip(*((at.real, at.imag) for at in points), strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def size(self) -> float:
        """How tall a frame of the map's `SHAPE` must be to hold it."""
        return max((self.right - self.left) / SHAPE, self.bottom - self.top)

    def is_near(self, point: complex) -> bool:
        across = self.left - NEAREST < point.real < self.right + NEAREST
        return across and self.top - NEAREST < point.imag < self.bottom + NEAREST


def _beside(island: Places, placed: Places) -> Places:
    """Move an island to the free spot that keeps the whole map smallest."""
    if not placed:
        return island
    own = Box.around(island.values())
    rest = Box.around(placed.values())
    span = complex(own.right - own.left, own.bottom - own.top)
    corners = [complex(rest.left, rest.top), complex(rest.right, rest.bottom)]
    spots = sorted(_spots(rest), key=lambda at: Box.around([*corners, at, at + span]).size)
    boxes = ((at, Box.around([at, at + span])) for at in spots)
    spot = next(at for at, box in boxes if not any(map(box.is_near, placed.values())))
    return {node: at - complex(own.left, own.top) + spot for node, at in island.items()}


def _spots(box: Box) -> Iterator[complex]:
    """Yield a grid of points over a box, which reaches past its right side and its bottom."""
    step = NEAREST + 20
    for y in (*range(round(box.top), round(box.bottom) + 1, step), box.bottom + step):
        for x in (*range(round(box.left), round(box.right) + 1, step), box.right + step):
            yield complex(x, y)
