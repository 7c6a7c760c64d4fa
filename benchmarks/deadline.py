"""A deadline that many campaigns share. It needs PostgreSQL, and reads Linux's `/proc`."""

import os
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import django
from django.db import connection, transaction
from django.db.models import Max, Min, QuerySet
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from benchmarks.figures import Figure
from benchmarks.worker import wait_until_empty
from campaign.games.machinations.models import Downtime
from campaign.ledger.audit import discrepancies
from campaign.market.models import Order
from campaign.sessions import tasks
from campaign.sessions.models import Session, State
from tests.ashore import Ashore
from tests.browser.site import Site

WARM_UP = 6
MOST_FOR_ONE_PROCESS = 100
VERBS = ("SELECT", "INSERT", "UPDATE", "DELETE")


def measure(site: Site, campaigns: int) -> Iterator[Figure]:
    """Yield how long the campaigns take to settle, what one closing costs, and any faults."""
    with ProcessPoolExecutor(None, get_context("spawn"), django.setup) as pool:
        total = campaigns + min(campaigns, MOST_FOR_ONE_PROCESS) + 2 * WARM_UP + 1
        ids = [*pool.map(_campaign_on_shore_leave, range(total), chunksize=5)]
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")  # On a site that has been up for a while, autovacuum has done it.
    everything = Session.objects.filter(pk__in=ids)
    yield Figure("queries in one closing", _queries_to_close(everything[0]))

    _settle(_next(everything, WARM_UP))
    together = _next(everything, campaigns)
    busy = {"the worker": site.processes["worker"].pid, "PostgreSQL": _postgres_pid()}
    busy["the courier"] = site.processes["courier"].pid
    before = {name: _cpu_seconds(pid) for name, pid in busy.items()}
    target = 60 if campaigns == 1000 else None
    yield Figure(f"{campaigns:,} campaigns settled", _settle(together), "s", target)
    for name, pid in busy.items():
        spent = _cpu_seconds(pid) - before[name]
        yield Figure(f"CPU for one closing, in {name}", 1000 * spent / campaigns, "ms")
    yield Figure("closings with two worker processes", _rate(together), "a second")

    site.stop("worker")
    site.commands["worker"] = site.commands["worker"].replace("--concurrency 2", "--concurrency 1")
    site.start("worker")
    _settle(_next(everything, WARM_UP))
    alone = _next(everything, MOST_FOR_ONE_PROCESS)
    _settle(alone)
    yield Figure("closings with one", _rate(alone), "a second")
    yield Figure("two against one", _rate(together) / _rate(alone), "×")

    theirs = {"campaign__in": everything.values("campaign")}
    yield Figure("orders left unfilled", Order.objects.filter(**theirs).count(), "", 0)
    unrolled = Downtime.objects.filter(grade="", **theirs)
    yield Figure("downtime left unrolled", unrolled.count(), "", 0)
    faults = sum(len([*discrepancies(each.campaign)]) for each in everything)
    yield Figure("ledger faults", faults, "", 0)


@transaction.atomic
def _campaign_on_shore_leave(number: int) -> int:
    """Make a campaign on shore leave, and return its session's id."""
    return Ashore(prefix=f"{number}-").session.pk


def _next(sessions: QuerySet[Session], most: int) -> QuerySet[Session]:
    """Return some of the sessions that are still on shore leave. They stay the same once closed."""
    ids = sessions.filter(state=State.SHORE_LEAVE).values_list("pk", flat=True)[:most]
    return Session.objects.filter(pk__in=[*ids])


@transaction.atomic  # So the worker never sees that it is due.
def _queries_to_close(session: Session) -> int:
    session.move_to(State.CLOSING)
    with CaptureQueriesContext(connection) as asked:
        tasks.advance(session.pk)
    return sum(each["sql"].startswith(VERBS) for each in asked)


def _settle(sessions: QuerySet[Session]) -> float:
    """Have the sessions' deadline pass now, and return the seconds until the last is settled."""
    sessions.update(deadline=timezone.now())
    start = time.perf_counter()
    wait_until_empty(sessions.exclude(state=State.SETTLED), 0.5)
    return time.perf_counter() - start


def _rate(settled: QuerySet[Session]) -> float:
    """Return how many of the sessions closed in a second, from the first closing to the last."""
    first, last = settled.aggregate(Min("closed_at"), Max("closed_at")).values()
    return (settled.count() - 1) / (last - first).total_seconds()


def _postgres_pid() -> int:
    """Return the id of the process that starts all of PostgreSQL's others."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_read_file('postmaster.pid')")
        return int(cursor.fetchone()[0].split()[0])


def _cpu_seconds(pid: int) -> float:
    """Return the CPU time so far of a process and its children, running or ended."""
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    own = sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
    return own + sum(_cpu_seconds(int(each)) for each in children)
