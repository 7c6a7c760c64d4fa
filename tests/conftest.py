import os

import pytest
from django.core.cache import cache

from tests.table import Table


@pytest.fixture
def table(db):
    return Table()


@pytest.fixture(autouse=True)
def no_lockouts():
    cache.clear()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI may skip nothing: {report.longrepr}"
    return report
