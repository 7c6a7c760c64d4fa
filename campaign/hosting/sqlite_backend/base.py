"""Django's SQLite backend, except that opening a database never creates one."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.db import OperationalError
from django.db.backends.sqlite3 import base


class NoDatabase(CommandError, OperationalError):
    """The database file does not exist. A command prints this as one line."""

    def __init__(self, file: Path) -> None:
        super().__init__(
            f"There is no database at {file}. Start the site once with `serve`, or set "
            "SHORELEAVE_DATA_DIR to the folder that holds its data."
        )


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Open the database, or raise `NoDatabase` if its file is missing."""
        file = Path(conn_params["database"])
        if not (self.is_in_memory_db() or file.exists()):
            raise NoDatabase(file)
        return super().get_new_connection(conn_params)
