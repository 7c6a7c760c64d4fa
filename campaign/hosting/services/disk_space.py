"""Noticing that the disk is full."""

import errno
import shutil
from threading import Event

from django.conf import settings
from django.db import connection

LEAST_FREE_BYTES = 1024 * 1024
DISK_FULL_MESSAGE = (
    "The server’s disk is full, so nothing can be saved. The site owner needs to free some space."
)

write_failed = Event()
"""Set when a write in this process finds no room, and cleared when a heartbeat is next saved."""


def is_full() -> bool:
    """Return whether writes are failing, or would fail, for lack of disk space."""
    return write_failed.is_set() or not has_room()


def has_room() -> bool:
    """Return whether SQLite's disk has free space.

    PostgreSQL may be on another disk, so there only its own refusal counts.
    """
    return (
        connection.vendor != "sqlite"
        or shutil.disk_usage(settings.DATA_DIR).free >= LEAST_FREE_BYTES
    )


def is_disk_full_error(error: BaseException | None) -> bool:
    """Return whether this error, or one that led to it, says that a write found no room."""
    while error:
        if (
            getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
            or getattr(error, "sqlite_errorname", None) in ("SQLITE_FULL", "SQLITE_IOERR_WRITE")
            or getattr(error, "sqlstate", None) == "53100"
        ):
            return True
        error = error.__cause__ or error.__context__
    return False
