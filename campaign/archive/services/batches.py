"""Writing a great many rows without holding up anyone else."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

BATCH = 250


@contextmanager
def one_batch() -> Iterator[None]:
    """Open a short transaction. On SQLite, whose one lock has no queue, then rest as long."""
    started = time.monotonic()
    with transaction.atomic():
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(min(time.monotonic() - started, 0.2))


def in_batches(rows: QuerySet[Any]) -> Iterator[QuerySet[Any]]:
    """Divide rows by primary key. No query stays open, so the caller may write as it goes."""
    keys = list(rows.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(keys), BATCH):
        yield rows.model._base_manager.filter(pk__in=keys[start : start + BATCH]).order_by("pk")
