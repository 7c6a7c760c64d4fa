"""The `restore` command."""

from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.hosting.databases.current import current_database
from campaign.hosting.services import backups, outages
from campaign.hosting.services.revocations import AccessSnapshot


class Command(BaseCommand):
    help = "Check a backup, and put it in place of the database. Stop the server first."
    requires_system_checks = []  # They open the database, which may be missing or damaged.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not file.is_file():
            raise CommandError(f"There is no file at {file}.")
        database = current_database()
        access = AccessSnapshot.read()
        if kept := database.restore(file, just_before=self.back_up):
            self.stdout.write(f"The database that was here is kept as {kept}.")
        call_command("migrate", interactive=False, verbosity=0, backup=False)
        outages.forget_uptime()
        if access:
            access.carry_over()
        self.stdout.write(f"Restored {file} to {database}.")

    def back_up(self) -> None:
        """Back up the database that is about to be replaced."""
        self.stdout.write(f"Backed up to {backups.take(backups.Occasion.RESTORE)}.")
