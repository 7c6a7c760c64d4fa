"""The `run_import` command, by which a large import gets a process of its own."""

from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from campaign.archive.models import Import
from campaign.archive.services import imports


class Command(BaseCommand):
    help = "Import an uploaded campaign. The site runs this itself."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", type=int)

    def handle(self, *args: Any, id: int, **options: Any) -> None:
        imports.run(Import.objects.get(pk=id))
