"""What backups need from a database, whichever kind the site has."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from django.db import connection

from campaign.hosting.postgres import Postgres
from campaign.hosting.sqlite.backups import SqliteFile


class Database(Protocol):
    """Each method refuses with a `CommandError` that names the cause."""

    suffix: str
    """Of its backups' names."""

    def size(self) -> int:
        """About how many bytes a backup needs, at most."""

    def back_up(self, target: Path) -> None:
        """Write a new file, and check that it could be restored."""

    def restore(self, backup: Path, *, just_before: Callable[[], None]) -> Path | None:
        """Check a backup and put it in place. Returns the replaced file, if one is kept."""


def current() -> Database:
    if connection.vendor == "sqlite":
        return SqliteFile(Path(connection.settings_dict["NAME"]))
    return Postgres()
