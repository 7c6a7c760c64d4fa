"""A real installation, in processes of its own."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import urlopen

import psycopg

ROOT = Path(__file__).parents[2]


class Site:
    """`manage.py serve` on SQLite; or, given the two servers, what docker-compose.yml runs."""

    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = str(free.getsockname()[1])
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / "log"
        self.env = os.environ | {
            "DJANGO_SETTINGS_MODULE": "campaign.settings",
            "SHORELEAVE_DATA_DIR": str(folder),
        }

    @contextmanager
    def running(self):
        with ExitStack() as stack:
            commands = [f"manage serve --port {self.port}"]
            if self.env["DATABASE_URL"]:
                self.env["DATABASE_URL"] = stack.enter_context(self._new_database())
            if self.env["REDIS_URL"]:
                self.manage("migrate")
                self.log.write_text(self.manage("setup_link", "--address", self.url))
                commands = [
                    f"gunicorn campaign.wsgi --bind 127.0.0.1:{self.port} --threads 4",
                    *re.findall(r"command: (celery .*)", (ROOT / "docker-compose.yml").read_text()),
                ]
            for command in commands:
                stack.enter_context(self._process(command))
            self._wait_until_healthy()
            yield self

    @property
    def setup_link(self):
        return re.search(r"http\S+/setup/\S+", self.log.read_text())[0]

    def manage(self, *args):
        command = [sys.executable, "manage.py", *args]
        return subprocess.check_output(command, cwd=ROOT, env=self.env, text=True)

    @contextmanager
    def _new_database(self):
        server, name = self.env["DATABASE_URL"], f"shoreleave_site_{self.port}"
        with psycopg.connect(server, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
            try:
                yield urlsplit(server)._replace(path=name).geturl()
            finally:
                connection.execute(f"DROP DATABASE {name} WITH (FORCE)")

    @contextmanager
    def _process(self, command):
        command = [sys.executable, "-m", *command.split()]
        with (
            self.log.open("a") as log,
            subprocess.Popen(command, cwd=ROOT, env=self.env, stdout=log, stderr=log) as process,
        ):
            try:
                yield
            finally:
                process.terminate()

    def _wait_until_healthy(self):
        for _ in range(600):
            with suppress(OSError), urlopen(f"{self.url}/healthz"):
                return
            time.sleep(0.1)
        raise TimeoutError(self.log.read_text())
