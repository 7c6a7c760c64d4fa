"""Telling from a database's migrations whether this version can use it."""

import pkgutil
from functools import cache
from pathlib import Path

from django.apps import apps
from django.core.management.base import CommandError

OUR_FIRST_MIGRATIONS = {("crews", "0001_initial"), ("ledger", "0001_initial")}


def require_known(applied: set[tuple[str, str]], called: object) -> None:
    """Refuse another program's database, or one from a later version. Each pair is app and name."""
    if not applied >= OUR_FIRST_MIGRATIONS:
        raise CommandError(f"{called} is not a database of Shore Leave.")
    if unknown := applied - _migrations():
        raise CommandError(
            f"{called} is from a newer Shore Leave, with the migration "
            f"{'.'.join(min(unknown))}. Upgrade first."
        )


@cache
def _migrations() -> set[tuple[str, str]]:
    """Listed and not loaded: a server would keep some 30 MB of them for good."""
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path, "migrations"))])
    }
