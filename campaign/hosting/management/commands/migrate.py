"""Django's `migrate` command, which here takes a backup first."""

from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaign.hosting.databases.current import current_database
from campaign.hosting.databases.sqlite import SqliteFile
from campaign.hosting.databases.versions import OUR_FIRST_MIGRATIONS, require_known_migrations
from campaign.hosting.services import backups


class Command(migrate.Command):
    help = "Create the database, or back it up and bring it up to this version."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--no-backup",
            action="store_false",
            dest="backup",
            help="Take no backup first, because you have made your own.",
        )

    def execute(self, *args: Any, **options: Any) -> str | None:
        """Create the SQLite file first, if the site has none, since opening it does not."""
        database = current_database()
        if isinstance(database, SqliteFile):
            database.create()  # Before the system checks, which open it.
        return super().execute(*args, **options)

    def handle(self, *args: Any, backup: bool, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        if not only_looks and self.would_change_a_site(options["app_label"]):
            database = current_database()
            if isinstance(database, SqliteFile):
                connection.close()
                database.require_unused()
            if backup:
                self.back_up()
        super().handle(*args, **options)
        if not only_looks:
            call_command("createcachetable", verbosity=0)

    def would_change_a_site(self, app_label: str | None) -> bool:
        """Return whether migrating could alter a database that already holds a site.

        Naming an app counts, because that may undo its migrations.
        """
        executor = MigrationExecutor(connection)
        applied = {*executor.recorder.applied_migrations()}
        if not applied >= OUR_FIRST_MIGRATIONS:
            return False
        require_known_migrations(applied, current_database())
        return bool(app_label or executor.migration_plan(executor.loader.graph.leaf_nodes()))

    def back_up(self) -> None:
        """Take a backup, or stop the migration with the reason why none was made."""
        try:
            file = backups.take(backups.Occasion.MIGRATION)
        except CommandError as error:
            raise CommandError(
                f"Nothing was migrated, because the backup failed. {error} Put that right, or "
                "make a copy of your own and run `migrate --no-backup`."
            ) from None
        self.stdout.write(f"Backed up to {file} before migrating.")
