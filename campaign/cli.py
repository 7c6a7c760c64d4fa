"""The `shoreleave` command: `manage.py` for an installed site."""

import os
import sys
from io import TextIOWrapper

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from campaign.hosting import data_folder

CREATE_A_SITE = {"serve", "migrate", "restore"}
USE_A_SITE = {"audit", "backup", "changepassword", "createsuperuser", "setup_link"}


def main() -> None:
    """Run a management command, first making the data folder if it is one that creates a site."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.settings")
    # Nothing here uses this. Where Django REST framework finds it, it loads 10 MB of psycopg.
    sys.modules["django.contrib.postgres"] = None  # type: ignore[assignment]
    if isinstance(sys.stdout, TextIOWrapper):  # On Windows, a log file's encoding lacks letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    command = "" if {"-h", "--help"} & {*sys.argv} else "".join(sys.argv[1:2])
    try:
        if command in CREATE_A_SITE:
            data_folder.prepare()
        if command in CREATE_A_SITE | USE_A_SITE:
            _name_the_database()
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(str(error))


def _name_the_database() -> None:
    """Print which database the command is about to use."""
    django.setup()
    from campaign.hosting.databases.current import current_database  # It needs Django set up.

    print(f"Database: {current_database()}", file=sys.stderr, flush=True)
