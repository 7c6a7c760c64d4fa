import gc
import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from threading import Thread
from typing import Any

from celery.worker import WorkController, state
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import close_old_connections
from waitress.server import create_server

from campaign.celery import app
from campaign.dispatch.tasks import post_to_discord, send_mail
from campaign.sessions.tasks import sweep
from campaign.wsgi import application

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Migrate, then run the web server, a Celery worker, the sweep and the couriers together."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        migrate()
        try:
            server = create_server(
                application,
                host=host,
                port=port,
                threads=4,
                max_request_body_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
                clear_untrusted_proxy_headers=not settings.BEHIND_PROXY,
            )
        except (OSError, ValueError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}") from None
        sweep(everything=True)  # What the last run had queued went with its memory.
        Thread(target=work, daemon=True).start()
        # Each has a thread of its own: the worker must never wait for a mail server or Discord.
        for job in (sweep, send_mail, post_to_discord):
            Thread(target=repeat, args=[job], daemon=True).start()

        address = f"http://{'127.0.0.1' if host == '0.0.0.0' else host}:{port}"
        self.stdout.write(f"Shore Leave is at {settings.SITE_URL or address}/ (Ctrl-C stops it)")
        call_command("setup_link", address=address, stdout=self.stdout)
        self.stdout.flush()
        gc.freeze()  # The catalogues last as long as the process: no collection need walk them.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        server.run()  # Returns on an interrupt, once the active requests have been answered.
        # A step that is cut short rolls back, and the next start's sweep runs it again.
        state.should_stop = 0  # type: ignore[assignment]


def migrate() -> None:
    """In a process of its own, or this one would keep some 30 MB of migrations for good."""
    command = [sys.executable, "-m", "django", "migrate", "--no-input", "--verbosity=0"]
    if subprocess.call(command, env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}):
        raise CommandError("The database could not be migrated.")


def work() -> None:
    app.loader.import_default_modules()
    WorkController(
        app=app,
        pool_cls="solo",
        concurrency=1,
        use_eventloop=False,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    ).start()


def repeat(job: Callable[[], None]) -> None:
    while True:
        try:
            job()
        except Exception:
            logger.exception("%s failed, and will try again.", job.__name__)
        close_old_connections()
        time.sleep(settings.SWEEP_SECONDS)
