"""Empty databases for tests and their sites. Migrating is slow, so each is a copy of one."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import psycopg
from filelock import FileLock

ROOT = Path(__file__).parents[1]
TEMPLATES = ROOT / ".database_cache"


def create_sqlite(file):
    TEMPLATES.mkdir(exist_ok=True)
    template = TEMPLATES / _template_name()
    with FileLock(TEMPLATES / "sqlite.lock"):
        if not template.exists():
            with TemporaryDirectory(dir=TEMPLATES) as folder:
                _migrate(folder, database_url="")
                Path(folder, "shoreleave.sqlite3").rename(template)
    shutil.copy(template, file)


@contextmanager
def new_postgres(server_url, *, migrated=True):
    """Create a database on the server for as long as the block runs, and give its name."""
    name = f"shoreleave_test_{token_hex(4)}"
    with psycopg.connect(server_url, autocommit=True) as server:
        template = _postgres_template(server, server_url) if migrated else "template0"
        server.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield name
    finally:
        with psycopg.connect(server_url, autocommit=True) as server:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def url_of(name, server_url):
    return urlsplit(server_url)._replace(path=name).geturl()


def _postgres_template(server, server_url):
    name = _template_name()
    server.execute("SELECT pg_advisory_lock(1)")  # Held until this connection closes.
    if not server.execute("SELECT 1 FROM pg_database WHERE datname = %s", [name]).fetchone():
        server.execute("DROP DATABASE IF EXISTS shoreleave_unfinished")
        server.execute("CREATE DATABASE shoreleave_unfinished")
        with TemporaryDirectory() as folder:
            _migrate(folder, url_of("shoreleave_unfinished", server_url))
        server.execute(f"ALTER DATABASE shoreleave_unfinished RENAME TO {name}")
    return name


@cache
def _template_name():
    """Return a name that changes with the migrations, ours or a library's."""
    sources = [ROOT / "requirements.txt", *sorted(ROOT.glob("campaign/**/migrations/*.py"))]
    digest = sha256(b"".join(file.read_bytes() for file in sources))
    return f"shoreleave_template_{digest.hexdigest()[:16]}"


def _migrate(data_folder, database_url):
    env = os.environ | {
        "DJANGO_SETTINGS_MODULE": "campaign.settings",
        "SHORELEAVE_DATA_DIR": data_folder,
        "DATABASE_URL": database_url,
        "REDIS_URL": "",
    }
    command = [sys.executable, ROOT / "manage.py", "migrate", "--skip-checks", "--verbosity=0"]
    subprocess.run(command, env=env, check=True)
