"""The `backup` command."""

from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from campaign.hosting.databases.current import current_database


class Command(BaseCommand):
    help = "Copy the database, portraits included, to a new file. The server can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        current_database().back_up(file)
        self.stdout.write(f"Backed up to {file}. It holds everyone's data, so keep it private.")
