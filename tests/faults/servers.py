"""A PostgreSQL and a Redis of the tests' own, on private ports, that can be killed at will."""

import os
import shlex
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.browser.site import SERVICES, free_port, until


class Postgres:
    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.url = f"postgres://shoreleave@127.0.0.1:{self.port}/postgres"
        self.user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self.user:
            shutil.chown(folder, self.user)
        self._control("init", "-o", "--username=shoreleave --auth=trust --encoding=UTF8 --no-sync")

    def start(self):
        self._control("start", "--log=log", "-o", f"-h 127.0.0.1 -p {self.port} -k . -F")

    def kill(self):
        """With no checkpoint, so the next start has to recover."""
        self._control("stop", "--mode=immediate")

    def _control(self, *args):
        debian = max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default="pg_ctl")
        command = [debian, "--pgdata=db", "--silent", *args]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True)


class Redis:
    def __init__(self, folder):
        self.folder = folder
        self.port = str(free_port())
        self.url = f"redis://127.0.0.1:{self.port}"

    def start(self):
        command = shlex.split(SERVICES["redis"]["command"])
        command += ["--bind", "127.0.0.1", "--port", self.port]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        ping = ["redis-cli", "-p", self.port, "ping"]
        until(lambda: b"PONG" in subprocess.run(ping, capture_output=True).stdout)

    def kill(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def throwaway(kind):
    with TemporaryDirectory(prefix="shoreleave-") as folder:
        server = kind(folder)
        server.start()
        try:
            yield server
        finally:
            server.kill()


@contextmanager
def down(server):
    server.kill()
    try:
        yield
    finally:
        server.start()


@contextmanager
def set_up(site, name):
    """Runs the site as `serve` or as `compose`. The latter gains a `postgres` and a `redis`."""
    site.env |= {"DATABASE_URL": "", "REDIS_URL": ""}
    if name == "serve":
        with site.running():
            yield site
        return
    with throwaway(Postgres) as site.postgres, throwaway(Redis) as site.redis:
        site.env |= {"DATABASE_URL": site.postgres.url, "REDIS_URL": site.redis.url}
        with site.running():
            yield site
