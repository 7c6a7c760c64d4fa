"""A real installation, in processes of its own."""

import os
import re
import shlex
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from urllib.request import urlopen

import psycopg
import yaml

from tests import databases

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
NEVER = 90
"""Seconds after which a wait that would hang fails instead."""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def until(happened, seconds=NEVER):
    """Waits for a true answer, and returns it. A server that does not answer yet is a no."""
    give_up = time.monotonic() + seconds
    pause = 0.05
    while time.monotonic() < give_up:
        with suppress(OSError):
            if answer := happened():
                return answer
        time.sleep(pause)
        pause = min(pause * 1.5, 0.5)  # Asking is work for the site too.
    raise TimeoutError(f"It did not happen in {seconds} seconds.")


class Site:
    """`shoreleave serve` on SQLite; or, given the two servers, what docker-compose.yml runs.

    The code is this checkout's, unless `installed` names the `bin` folder of an installation.
    """

    def __init__(self, folder, installed=None):
        self.folder = folder
        self.installed = installed
        self.log = folder / "log"
        self.processes = {}
        self.port = str(free_port())
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = os.environ | {
            "DJANGO_SETTINGS_MODULE": "campaign.settings",
            "SHORELEAVE_DATA_DIR": str(folder),
            "PYTHONPATH": "" if installed else str(ROOT),
        }
        programs = [installed]
        if not installed:
            programs = [folder / "bin", Path(sys.executable).parent]
            programs[0].mkdir(parents=True, exist_ok=True)
            (programs[0] / "shoreleave").unlink(missing_ok=True)
            (programs[0] / "shoreleave").symlink_to(ROOT / "manage.py")
        self.env["PATH"] = os.pathsep.join(map(str, [*programs, os.environ["PATH"]]))

    @contextmanager
    def running(self):
        with ExitStack() as stack:
            self._create_database(stack)
            if self.env["REDIS_URL"]:
                self.log.write_text(self.run(*shlex.split(SERVICES["migrate"]["command"])))
            stack.callback(lambda: self.stop(*self.processes))
            self.start(*self.commands)
            yield self

    @cached_property
    def commands(self):
        if not self.env["REDIS_URL"]:
            return {"serve": f"shoreleave serve --port {self.port}"}
        names = ("web", "worker", "courier", "beat")
        return {name: self.at_its_address(SERVICES[name]["command"]) for name in names}

    def at_its_address(self, command):
        command = command.replace("0.0.0.0 --port 8000", f"127.0.0.1 --port {self.port}")
        return command.replace("localhost:8000", f"127.0.0.1:{self.port}")

    def start(self, *names):
        with self.log.open("a") as log:
            for name in names:
                self.processes[name] = subprocess.Popen(
                    shlex.split(self.commands[name]),
                    cwd=self.folder,
                    env=self.env,
                    stdout=log,
                    stderr=log,
                    process_group=0,
                )
        try:
            until(self._is_healthy, 4 * NEVER)  # It may have every migration to run first.
        except TimeoutError:
            raise TimeoutError(self.log.read_text()) from None

    def stop(self, *names):
        """Asks first, as a service manager does."""
        for name in names:
            self.processes[name].terminate()
        for name in names:
            try:
                self.processes[name].wait(NEVER)
            finally:
                self.kill(name)

    def kill(self, name):
        """The process and its children, with no warning."""
        process = self.processes.pop(name)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    @property
    def setup_link(self):
        return self.url + until(lambda: re.search(r"/setup/\S+", self.log.read_text()))[0]

    def manage(self, *args):
        return self.run("shoreleave", *args)

    def refusal(self, *args):
        """What a command that fails says."""
        ran = subprocess.run(
            ["shoreleave", *args],
            cwd=self.folder,
            env=self.env,
            text=True,
            capture_output=True,
            timeout=NEVER,
        )
        assert ran.returncode, ran.stdout
        return ran.stderr

    def sql(self, statement):
        if url := self.env["DATABASE_URL"]:
            connection = psycopg.connect(url, autocommit=True)
        else:
            file = self.folder / "shoreleave.sqlite3"
            connection = sqlite3.connect(file, isolation_level=None, timeout=NEVER)
        with closing(connection):
            return connection.execute(statement).fetchall()

    def run(self, *command):
        return subprocess.check_output(command, cwd=self.folder, env=self.env, text=True)

    def _create_database(self, stack):
        """Give the site a migrated database. An installed one must migrate its own."""
        file = self.folder / "shoreleave.sqlite3"
        if server := self.env["DATABASE_URL"]:
            database = databases.new_postgres(server, migrated=not self.installed)
            self.env["DATABASE_URL"] = databases.url_of(stack.enter_context(database), server)
        elif not (self.installed or file.exists()):
            databases.create_sqlite(file)

    def _is_healthy(self):
        with urlopen(f"{self.url}/healthz", timeout=NEVER):
            return True
