"""The real commands neither mislay data nor change it under a running site."""

import socket
import sqlite3
from contextlib import closing

import pytest

from tests.browser.site import free_port, until
from tests.campaign.hosting.sites import DUMPS, figure, run_sql, site_in, unpacked

pytestmark = pytest.mark.slow
MIGRATIONS = "SELECT count(*) FROM django_migrations"


@pytest.fixture
def site(tmp_path):
    return site_in(tmp_path / "site")


@pytest.fixture
def old(site):
    """The site's database, as the first release left it."""
    file = unpacked(DUMPS / "0.1.0.sql.gz", site.folder / "shoreleave.sqlite3")
    run_sql(file, "PRAGMA journal_mode=WAL")
    return file


@pytest.mark.parametrize("command", ["audit", "backup copy", "setup_link", "changepassword ann"])
def test_a_command_in_the_wrong_place_names_it_and_creates_nothing(site, command):
    site.env["SHORELEAVE_DATA_DIR"] = str(site.folder / "wrong")
    said = site.refusal(*command.split())
    assert f"There is no database at {site.folder}/wrong/shoreleave.sqlite3" in said
    assert "Traceback" not in said
    assert [each.name for each in site.folder.iterdir()] == ["bin"]


def test_an_empty_database_is_not_backed_up(site):
    run_sql(site.folder / "shoreleave.sqlite3", "PRAGMA journal_mode=WAL")
    assert "shoreleave.sqlite3 is not a database of Shore Leave" in site.refusal("backup", "copy")
    assert not (site.folder / "copy").exists()


def test_a_folder_that_cannot_be_written_to_is_one_line(site):
    (site.folder / "file").touch()
    site.env["SHORELEAVE_DATA_DIR"] = str(site.folder / "file/data")
    assert site.refusal("serve") == f"Cannot write to {site.folder}/file/data: Not a directory.\n"


def test_serve_migrates_only_once_it_holds_the_port_and_the_database(site, old):
    before = figure(old, MIGRATIONS)
    with socket.create_server(("127.0.0.1", int(site.port))):
        assert "Cannot listen" in site.refusal("serve", "--port", site.port)
    with closing(sqlite3.connect(old)) as running:
        running.execute(MIGRATIONS).fetchall()
        assert "Stop the server first" in site.refusal("serve", "--port", site.port)
    assert figure(old, MIGRATIONS) == before
    assert not (site.folder / "backups").exists()


def test_nothing_is_migrated_without_a_backup(site, old):
    before = figure(old, MIGRATIONS)
    (site.folder / "backups").touch()
    assert "Nothing was migrated, because the backup failed" in site.refusal("migrate")
    assert figure(old, MIGRATIONS) == before


def test_an_upgrade_backs_up_keeps_the_files_private_and_spares_a_missed_deadline(site, old):
    site.folder.chmod(0o755)
    old.chmod(0o644)
    before = figure(old, MIGRATIONS)
    on_leave = "FROM game_sessions_session WHERE state = 'shore-leave'"
    overdue = "UPDATE game_sessions_session SET deadline = '2026-01-01 19:00:00'"
    run_sql(old, f"{overdue} WHERE state = 'shore-leave'")
    with site.running():
        assert "already using" in site.refusal("serve", "--port", str(free_port()))
        until(lambda: list(site.folder.glob("backups/routine-*")))
        until(lambda: figure(old, f"SELECT count(*) {on_leave} AND deadline > datetime('now')"))
        files = [*site.folder.glob("shoreleave.sqlite3*"), *site.folder.glob("backups/*")]
        assert [each.stat().st_mode & 0o777 for each in files] == [0o600] * 5
    (backup,) = site.folder.glob("backups/before-migration-*")
    assert figure(backup, MIGRATIONS) == before < figure(old, MIGRATIONS)
    assert f"Database: {old}" in site.log.read_text()
