"""Time while the site was off does not count against players."""

import sqlite3
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from campaign.crews.models import Heartbeat
from campaign.hosting.services import disk_space, outages
from campaign.sessions import tasks
from tests.table import PISTOL, Table, api_of, browser_of, loot, purse

DAY = timedelta(days=1)


@pytest.fixture(autouse=True)
def _room_again():
    yield
    disk_space.write_failed.clear()


@pytest.fixture
def wait(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return lambda **span: time_machine.shift(timedelta(**span))


@pytest.fixture
def leave(table, wait):
    """Ace has 900 gp, and two minutes left to spend it. The site is up."""
    session = table.play(loot(200), deadline=timezone.now() + timedelta(minutes=2))
    outages.record_heartbeat()
    return session


def assert_another_day(table, leave):
    table.work(leave)
    assert (leave.state, leave.deadline) == ("shore-leave", timezone.now() + DAY)
    assert purse(table.ace) == 750 + 50 + 100  # Its start, the stipend and half the loot
    tasks.sweep()
    for member in (table.gm, table.ann, table.bob):
        assert "nothing has evaporated. Shore leave now ends on" in member.notices.first().text
        assert member.notices.filter(text__contains="out of action").count() == 1


def test_a_deadline_that_passed_in_an_outage_moves_to_a_day_after_it(table, leave, wait):
    wait(days=3)
    assert table.work(leave).state == "shore-leave"  # The worker may start first.
    outages.record_heartbeat()
    outages.record_heartbeat()
    assert_another_day(table, leave)

    for _ in range(24 * 12):
        wait(minutes=5)
        outages.record_heartbeat()
    assert (table.work(leave).state, purse(table.ace)) == ("settled", 0)


def test_a_restart_of_a_few_minutes_changes_nothing(table, leave, wait):
    wait(minutes=6)
    outages.record_heartbeat()
    assert (table.work(leave).state, purse(table.ace)) == ("settled", 0)


@pytest.mark.parametrize(("minutes_left", "moves"), [(5, True), (61, False)])
def test_a_deadline_just_after_an_outage_moves_too(table, wait, minutes_left, moves):
    deadline = timezone.now() + DAY + timedelta(minutes=minutes_left)
    session = table.play(deadline=deadline)
    outages.record_heartbeat()
    wait(days=1)
    outages.record_heartbeat()
    assert table.work(session).deadline == (timezone.now() + DAY if moves else deadline)


def test_a_worker_that_is_hours_behind_is_no_outage(db, wait):
    tables = [Table(prefix=prefix) for prefix in "ab"]
    sessions = [each.play(deadline=timezone.now() + timedelta(minutes=2)) for each in tables]
    for table, session in zip(tables, sessions, strict=True):
        for _ in range(12):
            outages.record_heartbeat()
            wait(minutes=5)
        assert table.work(session).state == "settled"


def test_a_deadline_that_passed_before_a_restore_moves_however_short_the_gap(table, leave, wait):
    wait(minutes=3)
    outages.record_heartbeat()
    outages.forget_uptime()
    assert table.work(leave).state == "shore-leave"
    outages.record_heartbeat()
    assert_another_day(table, leave)


def test_an_idle_site_writes_its_heartbeat_once_a_minute(db, wait):
    outages.record_heartbeat()
    first = timezone.now()
    wait(seconds=59)
    outages.record_heartbeat()
    assert Heartbeat.objects.get().at == first
    wait(seconds=1)
    outages.record_heartbeat()
    assert Heartbeat.objects.get().at == timezone.now()


def no_room(execute, sql, params, many, context):
    if sql.startswith(("INSERT", "UPDATE")):
        full = sqlite3.OperationalError("database or disk is full")
        full.sqlite_errorname = "SQLITE_FULL"
        raise OperationalError(*full.args) from full
    return execute(sql, params, many, context)


def test_a_full_disk_is_named_and_counts_as_an_outage(table, leave, wait, client):
    api = api_of(table.ann)
    browser = browser_of(table.ann)
    api.raise_request_exception = browser.raise_request_exception = False
    with connection.execute_wrapper(no_room):
        refused = api.post(f"/api/v1/characters/{table.ace.pk}/purchases/", PISTOL)
        page = browser.post("/", {"name": "Another", "game": "mother", "once": "k"})
    assert (refused.status_code, page.status_code) == (503, 503)
    assert "disk is full" in refused.json()["detail"]
    assert "disk is full" in page.text
    assert client.get("/healthz").status_code == 503

    wait(minutes=3)
    outages.record_heartbeat()
    assert client.get("/healthz").status_code == 200
    assert_another_day(table, leave)


def test_a_disk_with_no_room_fails_the_health_check_before_anyone_writes(db, client, monkeypatch):
    monkeypatch.setattr(disk_space.shutil, "disk_usage", lambda folder: SimpleNamespace(free=0))
    is_on_this_disk = connection.vendor == "sqlite"
    assert client.get("/healthz").status_code == (503 if is_on_this_disk else 200)
