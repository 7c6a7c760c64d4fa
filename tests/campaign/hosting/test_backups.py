"""The real commands, each on a SQLite site of its own."""

import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from urllib.request import Request, urlopen

import pytest
from django.core.management import CommandError

from campaign.hosting.databases.sqlite import SqliteFile
from tests.browser.site import ROOT
from tests.campaign.hosting.sites import DUMPS, figure, run_sql, site_in, unpacked, upgraded

TOKEN = """
from campaign.players import models
from campaign.players.services import tokens
print(tokens.issue(player=models.Player.objects.get(), name="test"))
"""
READ_EVERYTHING = """
import json
from django.test import Client
from campaign.characters.models import Character
from campaign.crews.models import Campaign
from campaign.players.models import Player
from campaign.starships.models import Station

(client := Client()).force_login(Player.objects.get())
urls = [f"/campaigns/1/characters/1/{tail}" for tail in ("portrait.webp", "print/", "history/")]
for campaign in Campaign.objects.all():
    tails = ("", "crew/", "shop/", "table/", "briefing/", "activity/", "settings/")
    urls += [campaign.get_absolute_url() + tail for tail in tails]
    urls += [each.get_absolute_url() for each in campaign.own_entries.all()]
    urls += [each.get_absolute_url() for each in campaign.accounts.filter(owner="character")]
    for kind in "characters items sessions fights battles notes sectors ships starships".split():
        urls += [row.get_absolute_url() for row in getattr(campaign, kind).all()]
stations = Station.objects.all()
print(json.dumps({
    "broken": [url for url in urls if client.get(url, follow=True).status_code != 200],
    "stations": [f"{s.ship or s.fate_ship}: {s}, {s.role} {s.rank}" for s in stations],
    "held": {each.name: [each.purse.balance, each.xp.balance] for each in Character.objects.all()},
}))
"""


@pytest.fixture
def old(tmp_path):
    return unpacked(DUMPS / "0.1.0.sql.gz", tmp_path / "old #1?.sqlite3")


@pytest.fixture
def recent(tmp_path):
    return shutil.copy(upgraded(DUMPS / "0.1.0.sql.gz"), tmp_path / "recent #1?.sqlite3")


def opened(dump, tmp_path):
    """Restore a dump, audit it and visit its pages. Return what `READ_EVERYTHING` found."""
    site = site_in(tmp_path / "site")
    file = unpacked(dump, tmp_path / "backup")
    assert figure(file, "SELECT password FROM players_player") == "!"
    assert figure(file, "SELECT count(*) FROM players_apitoken") == 0
    site.manage("restore", upgraded(dump))
    assert "The books balance. Campaigns checked: 3." in site.manage("audit")
    found = json.loads(site.manage("shell", "--no-imports", "-c", READ_EVERYTHING))
    assert found["broken"] == []
    return found


def test_each_released_database_has_a_test_here():
    assert sorted(dump.name for dump in DUMPS.iterdir()) == ["0.1.0.sql.gz", "with-homebrew.sql.gz"]


@pytest.mark.slow
def test_the_database_with_every_kind_of_homebrew_opens(tmp_path):
    held = opened(DUMPS / "with-homebrew.sql.gz", tmp_path)["held"]
    assert (held["Oddity"], held["Ace"]) == ([75_000, 0], [162, 162])  # The last Ace is Mother's.


@pytest.mark.slow
def test_the_first_released_database_opens(tmp_path):
    found = opened(DUMPS / "0.1.0.sql.gz", tmp_path)
    # Read from the dump with SQL. Money is in hundredths, and Mother's purse is its XP.
    assert found["held"]["Dr Oolong"] == [245_000, 365 + 1_415]
    assert found["held"]["Juno Sixpence"] == [245_000 - 60_000, 365 + 1_415]
    assert found["held"]["Gravel"] == [96_000, 7]
    assert found["held"]["Tiny Marchetti"] == [35, 35]
    assert len(found["held"]) == 4 + 4 + 3
    assert found["stations"] == [
        "The Bad Penny: Juno Sixpence, pilot 0",
        "The Bad Penny: Brick Halloran, gunner 0",
        "Borrowed Time: Juno Sixpence, beams 4",
    ]


@pytest.mark.slow
def test_a_backup_taken_amid_writes_balances_and_restores(recent, tmp_path):
    site = site_in(tmp_path / "site")
    file = tmp_path / "backup"
    site.manage("restore", recent)
    token = site.manage("shell", "--no-imports", "-c", TOKEN).strip()
    headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
    sent = json.dumps({"to": 6, "money": "1", "xp": 1, "reason": "Both or neither"}).encode()
    answered = []
    started = Event()
    stop = Event()

    def grant():
        while not stop.is_set():
            with urlopen(Request(f"{site.url}/api/v1/campaigns/2/grants/", sent, headers)) as done:
                answered.append(done.status)
            started.set()

    with site.running(), ThreadPoolExecutor() as pool:
        writers = [pool.submit(grant) for _ in range(2)]
        try:
            assert started.wait(60)
            before = len(answered)
            site.manage("backup", file)
        finally:
            stop.set()
        for writer in writers:
            writer.result()
        command = [sys.executable, "manage.py", "restore", file]
        refused = subprocess.run(command, cwd=ROOT, env=site.env, capture_output=True, text=True)
        assert (refused.returncode, "Stop the server" in refused.stderr) == (1, True)

    assert file.stat().st_mode & 0o777 == 0o600
    assert list(tmp_path.glob("backup*")) == [file]
    gravels = "SELECT balance FROM ledger_account a, characters_character c WHERE c.id = 6 AND a.id"
    grants = figure(file, f"{gravels} = xp_id") - 7
    assert before < grants <= len(answered)
    assert figure(file, f"{gravels} = purse_id") == 96_000 + 100 * grants

    said = site.manage("restore", file)
    (kept,) = (tmp_path / "site").glob("replaced-*.sqlite3")
    assert str(kept) in said
    (before_restore,) = (tmp_path / "site/backups").glob("before-restore-*")
    assert figure(before_restore, f"{gravels} = xp_id") == 7 + len(answered)
    assert figure(kept, f"{gravels} = xp_id") == 7 + len(answered)
    assert figure(tmp_path / "site/shoreleave.sqlite3", f"{gravels} = xp_id") == 7 + grants
    assert "The books balance" in site.manage("audit")


def test_a_backup_overwrites_nothing_and_invents_nothing(old, tmp_path):
    (precious := tmp_path / "notes.txt").write_text("Mine")
    for database, file, cause in [
        (old, precious, "File exists"),
        (old, tmp_path / "nowhere/backup", "No such file or directory"),
        (tmp_path / "missing", tmp_path / "backup", "no database"),
        (precious, tmp_path / "backup", "not a database"),
    ]:
        with pytest.raises(CommandError, match=cause):
            SqliteFile(database).back_up(file)
    assert precious.read_text() == "Mine"
    assert {*tmp_path.iterdir()} == {old, precious}


NEWER = "INSERT INTO django_migrations VALUES (999, 'crews', '9999_future', '2030-01-01')"
WRONG_INDEX = """PRAGMA writable_schema=ON; UPDATE sqlite_master
    SET sql = 'CREATE INDEX latest_activity ON crews_activity (text)' WHERE name = 'latest_activity'
"""
SPOILERS = {
    "unable to open": lambda file: file.unlink(),
    "not a database": lambda file: file.write_text("PGDMP" * 100),
    "malformed": lambda file: file.write_bytes(file.read_bytes()[:200_000]),
    "not a database of": lambda file: file.write_bytes(b""),
    "of Shore Leave": lambda file: run_sql(file, "DELETE FROM django_migrations WHERE app='crews'"),
    "newer.*9999_future": lambda file: run_sql(file, NEWER),
    "integrity check": lambda file: run_sql(file, WRONG_INDEX),
    "row that is missing": lambda file: run_sql(file, "DELETE FROM ledger_account WHERE id = 1"),
}


@pytest.mark.parametrize("cause", SPOILERS)
def test_a_bad_file_is_refused_and_the_database_is_untouched(old, tmp_path, cause):
    (data := tmp_path / "data").mkdir()
    (database := data / "shoreleave.sqlite3").write_bytes(before := old.read_bytes())
    SPOILERS[cause](old)
    with pytest.raises(CommandError, match=cause):
        SqliteFile(database).restore(old, just_before=pytest.fail)
    assert list(data.iterdir()) == [database]
    assert database.read_bytes() == before


@pytest.mark.slow
def test_a_ruined_database_can_be_replaced_and_is_kept(recent, tmp_path):
    site = site_in(tmp_path / "site")
    (database := tmp_path / "site/shoreleave.sqlite3").write_text("Static" * 1000)
    site.manage("restore", recent)
    assert figure(database, "SELECT count(*) FROM crews_campaign") == 3
    assert next(database.parent.glob("replaced-*.sqlite3")).read_text() == "Static" * 1000
