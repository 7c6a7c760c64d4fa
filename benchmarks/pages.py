"""One player's commonest requests, against the floor, with a usual and a tenfold history."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import product
from statistics import median

from benchmarks.figures import Figure
from benchmarks.visitor import Answer, Visitor
from campaign.combat.services import tracker
from campaign.market.services import trade as market
from tests.usual import Usual, Visit

ROUNDS = 100
WARM_UP = 10
FLOOR = Visit("/floor/")
MOST_FLOORS = {
    "live quote": 4,
    "campaign home": 5,
    "character sheet": 5,
    "shop": 5,
    "purchase": 5,
}
MOST_FLOORS_AT_THE_TABLE = 8
STATIC = re.compile(rb"""(?:href|src)="(/static/[^"]+)"|url\(["']?\.\./([^"')]+)""")


def measure(url: str, usual: Usual, long: Usual) -> Iterator[Figure]:
    """Yield the time, queries and size of each common request. The floor is an empty page."""
    times = time_requests(url, usual, long)
    floor = median(times["floor", usual] + times["floor", long])
    yield Figure("floor", floor * 1000, "ms")
    player = Visitor(url, usual.ann)
    for name, visit in usual.visits(usual.ace).items():
        took = median(times[name, usual])
        yield Figure(name, took * 1000, "ms")
        yield Figure(f"{name}, against the floor", took / floor, "×", MOST_FLOORS[name])
        yield Figure(f"{name}, tenfold history", median(times[name, long]) / took, "×", 1.15)
        for size, table in (("", usual), (", tenfold history", long)):
            queries = table.queries(name)
            yield Figure(f"{name}, queries{size}", queries, "", 20 if name == "purchase" else 12)
        if not visit.form:
            yield Figure(f"{name}, HTML", len(player.expect(visit).body) / 1000, "kB", 60)
            yield Figure(
                f"{name}, first visit", _first_visit_bytes(player, visit.path) / 1000, "kB", 200
            )


def measure_at_the_table(url: str, table: Usual) -> Iterator[Figure]:
    """Yield the time of the ship, the port and the GM screen, and then of a step in a fight."""
    player = Visitor(url, table.ann)
    gm = Visitor(url, table.gm)
    pages = table.table_visits()
    yield from _against_the_floor(
        player,
        {
            "ship": lambda: player.expect(pages["ship"]),
            "port": lambda: player.expect(pages["port"]),
            "GM screen": lambda: gm.expect(pages["GM screen"]),
        },
    )
    fight = table.brawl()
    yield from _against_the_floor(
        player, {"a step in a fight": lambda: gm.expect(table.end_of_turn(fight))}
    )
    tracker.make_move(combat=fight, move="finish", by=table.gm)


def _against_the_floor(
    visitor: Visitor, requests: dict[str, Callable[[], Answer]]
) -> Iterator[Figure]:
    """Yield each request's time, and its ratio to a floor that takes turns with them."""
    times = defaultdict(list)
    for _ in range(WARM_UP + ROUNDS):
        times["floor"].append(visitor.expect(FLOOR).seconds)
        for name, ask in requests.items():
            times[name].append(ask().seconds)
    floor = median(times["floor"][WARM_UP:])
    for name in requests:
        took = median(times[name][WARM_UP:])
        yield Figure(name, took * 1000, "ms")
        yield Figure(f"{name}, against the floor", took / floor, "×", MOST_FLOORS_AT_THE_TABLE)


def tour(*tables: Usual) -> Iterator[Figure]:
    """Open one page of every kind as the GM and as a player, and yield those over a target."""
    for table, reader in product(tables, ("the GM", "a player")):
        pages = table.tour(table.gm if reader == "the GM" else table.ann)
        size = f"{table.campaign.sessions.count() - 2} sessions, for {reader}"
        yield Figure(f"kinds of page at {size}", len(pages))
        for route, (queries, length) in pages.items():
            name = route.removeprefix("campaigns/<int:campaign_id>")
            figures = Figure(name, queries, "queries", 15), Figure(name, length / 1000, "kB", 60)
            yield from (each for each in figures if not each.is_met)


def time_requests(url: str, *tables: Usual) -> dict[tuple[str, Usual], list[float]]:
    """Return each request's times. They take turns, so that noise falls on all alike."""
    times = defaultdict(list)
    players = {table: Visitor(url, table.ann) for table in tables}
    for turn in range(-WARM_UP, ROUNDS):
        for table, player in players.items():
            table.grant(table.ace, 100)
            for name, visit in (table.visits(table.ace) | {"floor": FLOOR}).items():
                seconds = player.expect(visit).seconds
                if turn >= 0:
                    times[name, table].append(seconds)
            market.return_purchase(item=table.ace.items.latest("pk"), by=table.gm)
    return times


def _first_visit_bytes(player: Visitor, page: str) -> int:
    """Return the size of the page with its scripts, styles, pictures and fonts, as sent.

    The extended fonts are left out, since a browser fetches them only for a letter such as ł.
    """
    sizes = {}
    wanted = {page}
    while wanted:
        path = wanted.pop()
        answer = player.expect(Visit(path))
        sizes[path] = len(answer.sent)
        for whole, relative in STATIC.findall(answer.body):
            if not relative.endswith(b"-extended.woff2"):
                wanted |= {(whole or b"/static/" + relative).decode()} - sizes.keys()
    return sum(sizes.values())
