"""Running work beside a web server: in a thread, or in a process of its own."""

import logging
import os
import subprocess
import sys
import time
from collections.abc import Callable
from threading import Thread

from django.conf import settings
from django.db import OperationalError, close_old_connections

logger = logging.getLogger(__name__)


def repeat(job: Callable[[], None], *, every: float) -> None:
    """Start a thread that runs the job now, and again after each pause of `every` seconds."""

    def loop() -> None:
        while True:
            try:
                job()
            except OperationalError as error:
                logger.warning("%s waits for the database: %s", job.__name__, error)
            except Exception:
                logger.exception("%s failed, and will try again.", job.__name__)
            close_old_connections()
            time.sleep(every)

    Thread(target=loop, daemon=True).start()


def run_command(*arguments: str) -> bool:
    """Run a management command on this site, and say whether it succeeded.

    In a process of its own it slows no request, and the memory that it takes is given back.
    """
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(sys.path),
        "SHORELEAVE_DATA_DIR": str(settings.DATA_DIR),
    }
    return subprocess.call([sys.executable, "-m", "django", *arguments], env=environment) == 0
