"""What Celery does: one payout, and a deadline that a thousand campaigns share."""

import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median
from urllib.request import Request, urlopen

import django
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from benchmarks.figures import Figure
from campaign.ledger.audit import discrepancies
from campaign.market.models import Order
from campaign.market.services import standing_orders
from campaign.players.services import tokens
from campaign.sessions.models import Session, State
from campaign.sessions.services.awards import log_award
from tests.table import ROPE, Table, loot, xp_each
from tests.usual import KILLS, Usual

PAYOUTS = 5
CAMPAIGNS = 1000
ENDING = b'{"hours": 4, "outcome": "win"}'


def measure_payout(url: str, table: Usual) -> Iterator[Figure]:
    """Yield the time from the GM's request to the commit that begins shore leave."""
    times = []
    token = tokens.issue(player=table.gm.user, name="benchmark")
    headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
    for _ in range(PAYOUTS):
        table.close(table.session)
        table.session = session = table.open(table.crew)
        levels = _levels(table)
        most = max(each.xp_span[1] - each.xp.balance for each in table.campaign.characters.active())
        for award in (KILLS, loot(2_400), xp_each(most)):
            log_award(session=session, award=award, by=table.gm)
        start = time.perf_counter()
        urlopen(Request(f"{url}/api/v1/sessions/{session.pk}/end/", ENDING, headers)).close()
        _wait_until_empty(
            Session.objects.filter(pk=session.pk).exclude(state=State.SHORE_LEAVE), 0.01
        )
        times.append(time.perf_counter() - start)
        if any(now <= was for was, now in zip(levels, _levels(table), strict=True)):
            raise RuntimeError("Not everyone gained a level.")
    yield Figure("eight characters paid and levelled", median(times), "s", 0.5)


def measure_deadline() -> Iterator[Figure]:
    """Yield how long a thousand campaigns with one deadline take to settle, and any faults."""
    with ProcessPoolExecutor(None, get_context("spawn"), django.setup) as pool:
        sessions = Session.objects.filter(
            pk__in=[*pool.map(_campaign_on_shore_leave, range(CAMPAIGNS))]
        )
    sessions.update(deadline=timezone.now())
    start = time.perf_counter()
    _wait_until_empty(sessions.exclude(state=State.SETTLED), 0.5)
    yield Figure(f"{CAMPAIGNS:,} campaigns settled", time.perf_counter() - start, "s", 60)
    unfilled = Order.objects.filter(campaign__in=sessions.values("campaign")).count()
    yield Figure("their orders left unfilled", unfilled, "", 0)
    faults = sum(len([*discrepancies(each.campaign)]) for each in sessions)
    yield Figure("their ledger faults", faults, "", 0)


@transaction.atomic
def _campaign_on_shore_leave(number: int) -> int:
    """Make a campaign on shore leave, with four standing orders, and return its session's id."""
    table = Table(prefix=f"{number}-")
    crew = [table.ace, table.bolt, table.recruit("Cog", table.ann), table.recruit("Dot", table.bob)]
    session = table.play(KILLS, loot(1_200), attending=crew)
    for each in crew:
        standing_orders.place_purchase(owner=each, goods=ROPE, by=table.gm)
    return session.pk


def _levels(table: Usual) -> list[int]:
    return [each.level for each in table.campaign.characters.active()]


def _wait_until_empty(waiting: QuerySet[Session], pause: float) -> None:
    """Wait until the query finds no session, asking again after each `pause` seconds."""
    end = time.monotonic() + 900
    while waiting.exists():
        if time.monotonic() > end:
            raise TimeoutError(f"{waiting.count()} sessions are still waiting for the worker.")
        time.sleep(pause)
