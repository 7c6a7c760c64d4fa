"""Telling from a database's migrations whether this version can use it."""

import pkgutil
from functools import cache
from pathlib import Path

from django.apps import apps
from django.core.management.base import CommandError

OUR_FIRST_MIGRATIONS = {("crews", "0001_initial"), ("ledger", "0001_initial")}


def require_known_migrations(applied: set[tuple[str, str]], source: object) -> None:
    """Refuse another program's database, or one from a later version.

    `applied` has the app label and name of each migration in it. Errors name `source`.
    """
    if not applied >= OUR_FIRST_MIGRATIONS:
        raise CommandError(f"{source} is not a database of Shore Leave.")
    if unknown := applied - _known_migrations():
        raise CommandError(
            f"{source} is from a newer Shore Leave, with the migration "
            f"{'.'.join(min(unknown))}. Upgrade first."
        )


@cache
def _known_migrations() -> set[tuple[str, str]]:
    """Return the app label and name of every migration in this version.

    They are listed and not loaded: a server would keep some 30 MB of them for good.
    """
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path, "migrations"))])
    }
