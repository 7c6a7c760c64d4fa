"""Starts a site as the browser tests do, and measures it. See docs/performance.md."""

import os
import subprocess
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import django

from benchmarks.figures import Figure
from tests.browser.site import Site

PARTS = ["pages", "homebrew", "payout", "live", "taps", "crowd", "deadline"]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--sessions", type=int, default=50, help="in the usual history")
    parser.add_argument("--campaigns", type=int, default=1000, help="that share a deadline")
    asked = parser.parse_args()
    servers = {name: os.environ.get(f"TEST_{name}", "") for name in ("DATABASE_URL", "REDIS_URL")}
    os.environ |= servers | {"SHORELEAVE_URL": "", "SHORELEAVE_DEBUG": "", "EMAIL_URL": ""}
    print("PostgreSQL and Redis" if servers["REDIS_URL"] else "SQLite")
    with TemporaryDirectory() as folder:
        site = Site(Path(folder))
        site.env["DJANGO_SETTINGS_MODULE"] = "benchmarks.settings"
        with site.running():
            os.environ |= site.env
            django.setup()
            for figure in measure(site, asked.only, asked.sessions, asked.campaigns):
                print(f"  {figure}", flush=True)


def measure(site: Site, parts: list[str], sessions: int, campaigns: int) -> Iterator[Figure]:
    """Yield the figures of the chosen parts, on a campaign with this many past sessions."""
    # These import models, and so must wait for the site's settings.
    from benchmarks import crowd, deadline, export_import, homebrew, live, pages, taps, worker
    from tests.usual import Usual

    is_embedded = not site.env["REDIS_URL"]
    usual = Usual(sessions)
    if is_embedded:
        yield Figure("serve at rest", memory_megabytes(site), "MB", 150)
    if "pages" in parts:
        long = Usual(10 * sessions, "long-")
        yield from pages.measure(site.url, usual, long)
        yield from pages.tour(usual, long)
        yield from export_import.measure(site.url, long)
        yield from pages.measure_at_the_table(site.url, Usual(sessions, "table-"))
    if "homebrew" in parts:
        yield from homebrew.measure(site.url, Usual(sessions, "plain-"), Usual(sessions, "own-"))
    if "payout" in parts:
        yield from worker.measure_payout(site.url, Usual(sessions, "paid-"))
    if "live" in parts:
        yield from live.measure(site.url, Usual(sessions, "live-"))
    if "taps" in parts:
        yield from taps.measure(site.url, Usual(sessions, "taps-"))
    if "crowd" in parts:
        yield from crowd.measure(site.url, usual)
    if is_embedded:
        yield Figure("serve afterwards", memory_megabytes(site), "MB")
    elif "deadline" in parts:
        yield from deadline.measure(site, campaigns)


def memory_megabytes(site: Site) -> float:
    """Return the resident memory of the `serve` process."""
    command = ["ps", "-o", "rss=", "-p", str(site.processes["serve"].pid)]
    return int(subprocess.check_output(command)) * 1024 / 1e6


if __name__ == "__main__":
    main()
