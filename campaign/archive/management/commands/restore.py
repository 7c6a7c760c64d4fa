from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandParser

from campaign.archive.management import backups


class Command(BaseCommand):
    help = "Check a backup, and put it in place of the SQLite database. Stop the server first."
    requires_system_checks = []  # They open the database, which may be missing or damaged.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if kept := backups.restore(file, backups.embedded_database(instead="pg_restore")):
            self.stdout.write(f"The database that was here is kept as {kept}.")
        call_command("migrate", interactive=False, verbosity=0)
        self.stdout.write(f"Restored {file}.")
