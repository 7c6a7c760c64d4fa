"""What Celery does for one payout."""

import time
from collections.abc import Iterator
from statistics import median
from urllib.request import Request, urlopen

from django.db.models import QuerySet

from benchmarks.figures import Figure
from campaign.players.services import tokens
from campaign.sessions.models import Session, State
from campaign.sessions.services.awards import log_award
from tests.table import loot, xp_each
from tests.usual import KILLS, Usual

PAYOUTS = 5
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
        wait_until_empty(
            Session.objects.filter(pk=session.pk).exclude(state=State.SHORE_LEAVE), 0.01
        )
        times.append(time.perf_counter() - start)
        if any(now <= was for was, now in zip(levels, _levels(table), strict=True)):
            raise RuntimeError("Not everyone gained a level.")
    yield Figure("eight characters paid and levelled", median(times), "s", 0.5)


def _levels(table: Usual) -> list[int]:
    return [each.level for each in table.campaign.characters.active()]


def wait_until_empty(waiting: QuerySet[Session], pause: float) -> None:
    """Wait until the query finds no session, asking again after each `pause` seconds."""
    end = time.monotonic() + 900
    while waiting.exists():
        if time.monotonic() > end:
            raise TimeoutError(f"{waiting.count()} sessions are still waiting for the worker.")
        time.sleep(pause)
