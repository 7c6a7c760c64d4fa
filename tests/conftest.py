import gc
import os
from random import Random, SystemRandom

import pytest
from _pytest import runner
from django.core.cache import cache
from django.db import connection

from campaign.core import site_address
from campaign.core.stack_room import with_stack_room
from tests import databases

pytest_plugins = ["tests.shared_table"]


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_blocker):
    """In place of pytest-django's own, which would migrate afresh in every process."""
    if connection.vendor == "sqlite":
        databases.create_sqlite(connection.settings_dict["NAME"])
        yield
        return
    with databases.new_postgres(os.environ["DATABASE_URL"]) as name:
        connection.close_pool()
        connection.settings_dict["NAME"] = name
        yield
        connection.close()
        connection.close_pool()


@pytest.fixture(autouse=True)
def no_lockouts():
    cache.clear()


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    """The app's own dice fall alike on every run, so no test passes or fails by luck."""
    monkeypatch.setattr(SystemRandom, "randint", Random(1).randint)


@pytest.fixture
def public_address():
    """The owner has saved one. The test client still comes from the home network."""
    site_address.save("https://crew.example")
    yield "https://crew.example"
    site_address.save("")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"db", "transactional_db"} & {*item.fixturenames} or item.get_closest_marker(
            "django_db"
        ):
            item.add_marker("database")


@with_stack_room
def pytest_runtest_protocol(item, nextitem):
    return runner.pytest_runtest_protocol(item, nextitem)


def pytest_collection_finish():
    gc.freeze()  # What has been imported lasts the whole run: no collection need walk it.


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI may skip nothing: {report.longrepr}"
    return report
