"""What backups need from a database, whichever kind the site has."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from django.db import connection

from campaign.hosting.databases.postgres import Postgres
from campaign.hosting.databases.sqlite import SqliteFile


class Database(Protocol):
    """A database that can be backed up. Each method refuses with a `CommandError`."""

    suffix: str
    """The ending of its backups' file names."""

    def size(self) -> int:
        """Return about how many bytes a backup needs, at most."""

    def back_up(self, target: Path) -> None:
        """Write a backup to a new file, and check that it could be restored."""

    def restore(self, backup: Path, *, just_before: Callable[[], None]) -> Path | None:
        """Check a backup and put it in place. Return the replaced file, if one is kept.

        `just_before` is called once the backup has passed, before anything is replaced.
        """


def current_database() -> Database:
    """Return the database that the settings name."""
    if connection.vendor == "sqlite":
        return SqliteFile(Path(connection.settings_dict["NAME"]))
    return Postgres()
