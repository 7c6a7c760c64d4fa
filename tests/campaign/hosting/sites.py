"""Sites on SQLite files of their own."""

import gzip
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

from django.conf import settings

from tests.browser.site import Site

DUMPS = Path(__file__).parents[1] / "archive/dumps"
"""One for each release. They are never edited or removed."""


def site_in(folder):
    folder.mkdir()
    site = Site(folder)
    site.env |= {"DATABASE_URL": "", "REDIS_URL": ""}
    return site


def run_sql(file, script):
    with closing(sqlite3.connect(file)) as db:
        db.executescript(f"PRAGMA synchronous=OFF; {script}")


def figure(file, query):
    with closing(sqlite3.connect(file)) as db:
        return db.execute(query).fetchone()[0]


def unpacked(dump, file):
    run_sql(file, gzip.decompress(dump.read_bytes()).decode())
    return file


@cache
def upgraded(dump):
    """Return a backup of a site that restored the dump. Migrating is slow, so tests share it."""
    site = site_in(settings.DATA_DIR / dump.name)
    site.manage("restore", unpacked(dump, site.folder / "old"))
    site.manage("backup", site.folder / "new")
    return site.folder / "new"
