"""Gives Django's database cache a connection of its own. The settings use it on PostgreSQL."""

from typing import Any


class CacheRouter:
    """Keeps the cache out of a request's transaction.

    The cache counts wrong passwords, and a refused request is rolled back: its count must stay.
    """

    def db_for_read(self, model: Any, **hints: Any) -> str | None:
        return "cache" if model._meta.app_label == "django_cache" else None

    db_for_write = db_for_read
