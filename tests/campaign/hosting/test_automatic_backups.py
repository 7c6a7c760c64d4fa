"""What the site keeps by itself, and what its owner sees of that."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from campaign.hosting.databases.sqlite import SqliteFile
from campaign.hosting.services import backups
from campaign.hosting.services.backups import Backup, Occasion
from campaign.players.models import Player
from tests.campaign.hosting.sites import DUMPS, figure, run_sql, unpacked
from tests.table import browser_of


@pytest.fixture
def database(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    file = unpacked(DUMPS / "0.1.0.sql.gz", tmp_path / "shoreleave.sqlite3")
    monkeypatch.setattr(backups, "current_database", lambda: SqliteFile(file))
    return file


@pytest.fixture
def owner(table):
    Player.objects.filter(username="gm").update(is_superuser=True)
    return browser_of(table.gm)


def kept(made):
    expired = backups.expired(made)
    return [each for each in made if each not in expired]


def test_a_year_leaves_seven_days_four_weeks_and_six_months():
    start = datetime(2027, 1, 1, tzinfo=UTC)
    made = []
    for quarter_day in range(365 * 4):
        at = start + timedelta(hours=6 * quarter_day)
        made = kept([Backup(at, Occasion.ROUTINE, Path()), *made])
    days = [f"12-{day}" for day in range(31, 24, -1)]
    sundays = ["12-19", "12-12"]  # The two latest weeks end on days that are kept already.
    months = ["11-30", "10-31", "09-30", "08-31", "07-31"]
    assert [f"{each.at:%m-%d %H}" for each in made] == [f"{d} 18" for d in days + sundays + months]


def test_backups_before_a_change_are_kept_apart_from_the_routine_ones():
    now = timezone.now()
    occasions = [Occasion.ROUTINE, Occasion.RESTORE, *[Occasion.MIGRATION] * 7]
    made = [Backup(now - timedelta(seconds=n), each, Path()) for n, each in enumerate(occasions)]
    assert kept(made) == made[:7]


def test_one_is_taken_every_six_hours_and_other_files_are_left_alone(database, time_machine):
    backups.folder().mkdir()
    (backups.folder() / "mine.sqlite3").write_text("Mine")
    for hour in ("18:00", "23:59"):
        time_machine.move_to(f"2027-03-20 {hour}Z", tick=False)
        backups.take_if_due()
    for hour in ("00:00", "06:00"):
        time_machine.move_to(f"2027-03-21 {hour}Z", tick=False)
        backups.take_if_due()
    assert sorted(each.name for each in backups.folder().iterdir()) == [
        "mine.sqlite3",
        "routine-20270320-180000.sqlite3",
        "routine-20270321-060000.sqlite3",
    ]
    latest = backups.status().latest.file
    assert figure(latest, "SELECT count(*) FROM crews_campaign") == 3
    assert latest.stat().st_mode & 0o777 == 0o600


def test_only_the_owner_sees_and_downloads_the_last_good_backup(database, table, owner):
    owner.post("/backups/new/")
    assert "The last good backup was made" in owner.get("/account/").text
    download = owner.get("/backups/latest/")
    assert b"".join(download) == backups.status().latest.file.read_bytes()

    ann = browser_of(table.ann)
    assert "backup" not in ann.get("/account/").text
    assert [ann.get("/backups/latest/").status_code, ann.post("/backups/new/").status_code] == [
        403,
        403,
    ]


def test_a_copy_that_fails_its_check_replaces_nothing_and_the_owner_is_told(
    database, owner, time_machine
):
    backups.take_if_due()
    good = backups.list_backups()
    run_sql(database, "DELETE FROM ledger_account WHERE id = 1")
    time_machine.move_to(timezone.now() + timedelta(hours=7))
    backups.take_if_due()
    assert [each.file for each in good] == list(backups.folder().iterdir())
    for page in ("/", "/account/"):
        assert "backups are failing" in owner.get(page).text
        assert "row that is missing" in owner.get(page).text

    database.unlink()
    unpacked(DUMPS / "0.1.0.sql.gz", database)
    time_machine.shift(timedelta(minutes=5))
    backups.take_if_due()
    assert "backups are failing" not in owner.get("/").text


def test_the_owner_is_told_when_nothing_is_taking_backups(database, owner, time_machine):
    backups.take_if_due()
    time_machine.move_to(timezone.now() + timedelta(hours=25))
    assert "None has been taken for over a day" in owner.get("/account/").text
