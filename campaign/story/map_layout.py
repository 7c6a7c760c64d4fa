"""Finding a tidy place for each node of a graph. A point is a complex number: x + yj.

It is stress layout by stochastic gradient descent (Zheng, Pawar and Goodman, 2018): each pair of
nodes is nudged towards a distance that matches the number of edges between them.
"""

import cmath
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, count, islice
from random import Random
from typing import NamedTuple

Edge = tuple[str, str]
Places = dict[str, complex]

EDGE = 220
"""How long an edge should be, to leave room for its label."""
NEAREST = 160
"""How near two nodes may come, to leave room for their names."""
STRETCH = 1.35
"""The finished map is pulled this much wider, since names and screens are wider than tall."""
SHAPE = 1.2
"""The width that a whole map should have before that, for a height of 1."""
ROUNDS = 30
TRIES = 6
MOST_UNTANGLED = 50
"""The edges of the largest island that is worth the time."""
STEPS = 100
"""How many nearby spots a tangled node tries."""


def lay_out(edges: Iterable[Edge], fixed: Mapping[str, complex]) -> Places:
    """Return a place for every node, always the same for one graph. The `fixed` ones stay."""
    squeezed = tuple((node, complex(at.real / STRETCH, at.imag)) for node, at in fixed.items())
    places = _lay_out(tuple(edges), squeezed)
    return {node: complex(round(at.real * STRETCH), round(at.imag)) for node, at in places.items()}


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
    return placed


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
    """Arrange an island. A small one is tried from several starts, and then untangled."""
    pairs = [(a, b, hops[a][b]) for a, b in combinations(island, 2) if not {a, b} <= fixed.keys()]
    edges = [(a, b) for a, b in combinations(island, 2) if hops[a][b] == 1]
    if len(edges) > MOST_UNTANGLED:
        return _settle(island, pairs, fixed, Random(0))
    free = [node for node in island if node not in fixed]
    tries = (_settle(island, pairs, fixed, Random(seed)) for seed in range(TRIES))
    places = min(tries, key=lambda each: sum(_tangles(node, each, edges) for node in free))
    for node in 2 * free:
        if _tangles(node, places, edges) >= 1:
            spots = [places[node] + step for step in islice(_spiral(), STEPS)]
            places[node] = min(spots, key=lambda at: _tangles(node, places | {node: at}, edges))
    return places


def _settle(
    island: list[str], pairs: Sequence[tuple[str, str, int]], fixed: Places, random: Random
) -> Places:
    """Scatter the free nodes, pull each pair towards its distance, and part any that overlap."""
    free = [node for node in island if node not in fixed]
    places = fixed | {node: EDGE * complex(random.random(), random.random()) for node in free}

    widest = max(hops for _, _, hops in pairs) ** 2
    for turn in range(ROUNDS):
        pace = widest * (0.05 / widest) ** (turn / (ROUNDS - 1))
        for a, b, hops in random.sample(pairs, len(pairs)):
            apart = places[a] - places[b] or 1
            step = min(1, pace / hops**2) * apart * (EDGE * hops / abs(apart) - 1) / 2
            places[a] += 0 if a in fixed else step
            places[b] -= 0 if b in fixed else step
    for node in free:
        others = [at for each, at in places.items() if each != node]
        spots = (places[node] + step for step in _spiral())
        places[node] = next(at for at in spots if all(abs(at - b) >= NEAREST for b in others))
    return places


def _spiral() -> Iterator[complex]:
    """Yield ever longer steps in all directions, evenly spread as a sunflower's seeds are."""
    for n in count():
        yield cmath.rect(45 * n**0.5, 2.4 * n)


def _tangles(node: str, places: Places, edges: Sequence[Edge]) -> float:
    """Score how badly a node is placed: for crowding, covering, crossing and, a little, length."""
    here = places[node]
    own = [(places[a], places[b]) for a, b in edges if node in (a, b)]
    rest = [(places[a], places[b]) for a, b in edges if node not in (a, b)]
    others = [at for each, at in places.items() if each != node]
    crowding = sum(abs(here - at) < NEAREST for at in others)
    covering = sum(_covers(here, line) for line in rest)
    covering += sum(_covers(at, line) for line in own for at in others if at not in line)
    crossing = sum(_straddles(a, b) and _straddles(b, a) for a in own for b in rest)
    stretching = sum(abs(abs(a - b) / EDGE - 1) for a, b in own)
    return 1_000 * crowding + 6 * covering + crossing + stretching / 2


def _covers(point: complex, line: tuple[complex, complex]) -> bool:
    """Say whether a node at this point would lie over an edge or its label."""
    start, end = line
    along = (point - start) / (end - start or 1)
    return 0 < along.real < 1 and abs(along.imag * (end - start)) < 0.6 * NEAREST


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
