"""Exporting a long campaign, and importing it."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from urllib.request import Request, urlopen

from benchmarks.figures import Figure
from campaign.archive.importing.splitting import MOST_ROWS
from campaign.core.limits import MOST_EXPORT_MEGABYTES
from campaign.players.services import tokens
from tests.usual import Usual


def measure(url: str, table: Usual) -> Iterator[Figure]:
    """Yield the time and size of an export, and what importing it costs other players."""
    token = tokens.issue(player=table.gm.user, name="benchmark")
    headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}

    def ask(path: str, body: bytes | None = None) -> tuple[bytes, float]:
        start = time.perf_counter()
        with urlopen(Request(f"{url}/api/v1/campaigns/{path}", body, headers)) as response:
            return response.read(), time.perf_counter() - start

    file, seconds = ask(f"{table.campaign.pk}/export/")
    rows = sum(len(each) for each in json.loads(file).values() if isinstance(each, list))
    yield Figure("export, tenfold history", seconds, "s")
    yield Figure("its size", len(file) / 2**20, "MB", MOST_EXPORT_MEGABYTES / 10)
    yield Figure("its rows", rows, "", MOST_ROWS / 10)
    with ThreadPoolExecutor() as pool:
        importing = pool.submit(ask, "import/", file)
        waits = []
        while not importing.done():
            waits.append(ask(f"{table.campaign.pk}/rolls/", b'{"expression": "d6"}')[1])
            time.sleep(0.2)
    yield Figure("its import", importing.result()[1], "s")
    yield Figure("the slowest roll in another campaign meanwhile", max(waits), "s", 1)
