"""The real settings, with nothing of the machine's own site in them.

The suite runs on SQLite unless TEST_DATABASE_URL and TEST_REDIS_URL name servers that it may use.
"""

import atexit
import os
import shutil
from tempfile import mkdtemp

os.environ |= {
    "SHORELEAVE_DATA_DIR": mkdtemp(prefix="shoreleave-tests-"),
    "SHORELEAVE_URL": "",
    "SHORELEAVE_PROXIES": "",
    "EMAIL_URL": "",
    "DATABASE_URL": os.environ.get("TEST_DATABASE_URL", ""),
    "REDIS_URL": os.environ.get("TEST_REDIS_URL", ""),
}
if os.environ["REDIS_URL"] and (worker := os.environ.get("PYTEST_XDIST_WORKER")):
    # Each test process has one of Redis's numbered databases, so their sites share no queue.
    os.environ["REDIS_URL"] += f"/{worker.removeprefix('gw')}"
atexit.register(shutil.rmtree, os.environ["SHORELEAVE_DATA_DIR"], ignore_errors=True)

from campaign.settings import *  # noqa: E402, F403
from campaign.settings import CACHES, DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["ENGINE"] = "django.db.backends.sqlite3"  # It may create its file.
    DATABASES["default"]["NAME"] = str(DATA_DIR / "test.sqlite3")
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 2048  # Each savepoint takes a place.

# Only the real sites that tests start use Redis, or a cache outside their own memory.
DATABASES.pop("cache", None)
DATABASE_ROUTERS = []
CACHES["default"]["BACKEND"] = "django.core.cache.backends.locmem.LocMemCache"
CELERY_BROKER_URL = "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS = {}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
