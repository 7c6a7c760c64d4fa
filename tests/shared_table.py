"""The `table` fixture. Building a table is most of what a small test costs, so tests share one.

It is built in a transaction that stays open while neighbouring tests use it. Each of them runs in
a savepoint of its own, and gets its own copy of the objects, as with Django's `setUpTestData`.
"""

from contextlib import ExitStack
from copy import deepcopy

import pytest
from django.db import transaction

from tests.table import Table

# These commit, or change the time or the ids that the table would be made with.
NEED_A_NEW_TABLE = {"transactional_db", "clock", "_ids_of_this_site"}

_undo = ExitStack()
_shared = {}
"""The table that is in the database now, under its test module."""


def _can_share(test):
    fixtures = set(test.fixturenames)
    if fixtures & NEED_A_NEW_TABLE or test.get_closest_marker("django_db"):
        return False
    return "_shared_table" in fixtures


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    if not (_can_share(item) and item.module in _shared):
        _undo.close()


@pytest.fixture(scope="session")
def _shared_table(django_db_setup, django_db_blocker):
    """Gives the function that builds the table, and removes the last one as the run ends."""

    def build(module):
        _undo.callback(_shared.clear)
        _undo.enter_context(django_db_blocker.unblock())
        _undo.enter_context(transaction.atomic())
        _undo.callback(transaction.set_rollback, True)
        table = _shared[module] = Table()
        for character in (table.ace, table.bolt):
            vars(character).pop("sheet", None)  # Copying one would copy the whole rulebook.

    with _undo:
        yield build


@pytest.fixture(autouse=True)
def _build_before_the_savepoint(request):
    if _can_share(request.node) and not _shared:
        request.getfixturevalue("_shared_table")(request.module)


@pytest.fixture
def table(request, _shared_table, db):
    return deepcopy(_shared[request.module]) if _shared else Table()
