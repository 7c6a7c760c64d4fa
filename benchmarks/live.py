"""How soon other pages show a step, and what open pages cost the rest of the site."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from statistics import median, quantiles

from benchmarks.figures import Figure
from benchmarks.queries import count_during
from benchmarks.visitor import Visitor
from campaign.combat.models import Fight
from campaign.combat.services import tracker
from tests.stream import Stream
from tests.usual import Usual, Visit

OPEN_PAGES = 200
ROUNDS = 40
IDLE_SECONDS = 20


def measure(url: str, table: Usual) -> Iterator[Figure]:
    """Yield the figures for a fight of eight against six, with one page open and with 200."""
    fight = table.brawl()
    gm = Visitor(url, table.gm)
    players = [Visitor(url, each.player) for each in table.crew]

    def listen(count: int) -> list[Stream]:
        people = islice(cycle(players), count)
        streams = [Stream(url, table.campaign.pk, each.headers) for each in people]
        for each in streams:
            next(each)
        return streams

    yield from _time_pages(table, gm, listen)
    streams = listen(1)
    yield from _time_steps("1 page", table, fight, gm, players[0], streams[-1])
    streams += listen(OPEN_PAGES - 1)
    yield from _time_steps(f"{OPEN_PAGES} pages", table, fight, gm, players[0], streams[-1])
    time.sleep(1)
    idle = count_during(lambda: time.sleep(IDLE_SECONDS))
    yield Figure(f"queries for {OPEN_PAGES} idle pages", idle, "", 0)
    roll = Visit(table.url("table"), {"quick": "d6"})
    yield Figure("queries to roll a die and tell them", count_during(lambda: gm.expect(roll)))
    for each in streams:
        each.close()
    tracker.make_move(combat=fight, move="finish", by=table.gm)


def _time_pages(
    table: Usual, gm: Visitor, listen: Callable[[int], list[Stream]]
) -> Iterator[Figure]:
    """Time the commonest requests with no page open and with 200, turn and turn about."""
    visits = table.visits(table.ace) | {"purchase": table.visits(table.bolt)["purchase"]}
    table.grant(table.bolt, 200 * ROUNDS)
    times = defaultdict(list)
    for count in (0, OPEN_PAGES) * (ROUNDS // 5):
        streams = listen(count)
        for name, visit in visits.items():
            times[name, count] += [gm.expect(visit).seconds for _ in range(5)]
        for each in streams:
            each.close()
        time.sleep(0.5)
    for name in visits:
        ratio = median(times[name, OPEN_PAGES]) / median(times[name, 0])
        yield Figure(f"{name}, with {OPEN_PAGES} pages open", ratio, "×", 1.2)


def _time_steps(
    case: str, table: Usual, fight: Fight, gm: Visitor, player: Visitor, stream: Stream
) -> Iterator[Figure]:
    """End turns as the GM. Time each from the request to a player's event, and to their tracker."""
    to_event = []
    to_tracker = []
    for _ in range(ROUNDS):
        time.sleep(0.2)
        table.campaign.refresh_from_db()
        step = table.end_of_turn(fight)
        start = time.perf_counter()
        gm.expect(step)
        next(event for event in stream if event["version"] > table.campaign.version)
        to_event.append(time.perf_counter() - start)
        player.expect(Visit(table.url("table"), is_live=True))
        to_tracker.append(time.perf_counter() - start)
    yield Figure(f"{case}, step to event", median(to_event) * 1000, "ms")
    yield Figure(f"{case}, step to tracker", median(to_tracker) * 1000, "ms", 300)
    yield Figure(f"{case}, the same, 95th percentile", quantiles(to_tracker, n=20)[-1] * 1000, "ms")
