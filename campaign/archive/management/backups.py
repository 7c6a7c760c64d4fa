"""Copying the embedded database out, and putting a copy back."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

OUR_FIRST_MIGRATIONS = {("crews", "0001_initial"), ("ledger", "0001_initial")}


def embedded_database(instead: str) -> Path:
    if connection.vendor != "sqlite":
        raise CommandError(f"This site is on PostgreSQL. Use {instead}; see docs/hosting.md.")
    return Path(connection.settings_dict["NAME"])


def back_up(database: Path, file: Path) -> None:
    if not database.is_file():
        raise CommandError(f"There is no database at {database}. Check SHORELEAVE_DATA_DIR.")
    with _explained(f"No backup was made at {file}"):
        _copy(database, file)


def restore(file: Path, database: Path) -> Path | None:
    """Returns where the database that was replaced now is, if there was one."""
    if not file.is_file():
        raise CommandError(f"There is no file at {file}.")
    with (
        _explained(f"{file} cannot be restored"),
        TemporaryDirectory(dir=database.parent) as folder,
    ):
        _copy(file, copy := Path(folder, database.name))
        _check(copy, file)
        _require_unused(database)
        kept = database.with_stem(f"replaced-{timezone.now():%Y%m%d-%H%M%S-%f}")
        # Moved and not copied, because it may be too damaged to read. Its log goes with it.
        for suffix in ("", "-wal", "-shm", "-journal"):
            if (part := Path(f"{database}{suffix}")).exists():
                part.rename(f"{kept}{suffix}")
        copy.rename(database)
    return kept if kept.exists() else None


def _copy(source: Path, target: Path) -> None:
    """One read transaction, so it sees one moment and holds up no writer."""
    target.touch(mode=0o600, exist_ok=False)
    try:
        with (
            closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as old,
            closing(sqlite3.connect(target)) as new,
        ):
            old.backup(new)
            new.execute("PRAGMA journal_mode=DELETE")  # One file, with no log beside it.
    except BaseException:
        target.unlink()
        raise


def _check(copy: Path, file: Path) -> None:
    with closing(sqlite3.connect(copy)) as db:
        is_django = db.execute("PRAGMA table_info(django_migrations)").fetchone()
        applied = {*db.execute("SELECT app, name FROM django_migrations")} if is_django else set()
        if not applied >= OUR_FIRST_MIGRATIONS:
            raise CommandError(f"{file} is not a backup of Shore Leave.")
        if unknown := applied - MigrationLoader(None).disk_migrations.keys():
            raise CommandError(
                f"{file} is from a newer Shore Leave, with the migration "
                f"{'.'.join(min(unknown))}. Upgrade first."
            )
        if db.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            raise CommandError(f"{file} is damaged: it fails SQLite's integrity check.")
        if orphan := db.execute("PRAGMA foreign_key_check").fetchone():
            raise CommandError(f"{file} is damaged: {orphan[0]} refers to a row that is missing.")


def _require_unused(database: Path) -> None:
    """In WAL mode, even an idle connection stands in the way of an exclusive lock."""
    if not database.exists():
        return
    with closing(sqlite3.connect(database, timeout=1)) as db:
        try:
            db.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.DatabaseError as error:
            # Any other fault is in the file, and may be why it is being replaced.
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise CommandError("The database is in use. Stop the server first.") from None


@contextmanager
def _explained(outcome: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CommandError(f"{outcome}: {error.strerror}.") from None
    except sqlite3.DatabaseError as error:
        raise CommandError(f"{outcome}: {error}.") from None
