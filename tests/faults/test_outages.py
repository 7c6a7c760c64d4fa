"""A site that is off for long, or restored, on each set-up."""

from datetime import UTC, datetime, timedelta

from tests.browser.site import until

SHELL = ("shell", "--no-imports", "-c")
TWO_HOURS_PASS = """
from datetime import timedelta
from django.db.models import F
from campaign.crews.models import Heartbeat
from campaign.sessions.models import Session
Heartbeat.objects.update(at=F("at") - timedelta(hours=2))
Session.objects.filter(pk={}).update(deadline=F("deadline") - timedelta(hours=2))
"""


def assert_another_day(crew):
    until(lambda: crew.notices("nothing has evaporated"))
    left = datetime.fromisoformat(crew.session["shore_leave_ends"]) - datetime.now(UTC)
    assert timedelta(hours=23, minutes=50) < left <= timedelta(days=1)
    assert list(crew.notices("nothing has evaporated").values()) == [1]
    crew.assert_on_leave()


def test_a_deadline_that_passed_while_the_site_was_off_moves(site, crew):
    crew.pay_out()
    crew.set_deadline(datetime.now(UTC) + timedelta(hours=1))
    site.stop(*site.processes)
    site.manage(*SHELL, TWO_HOURS_PASS.format(crew.id))
    site.start(*reversed(site.commands))
    assert_another_day(crew)


def test_the_site_backs_itself_up(site):
    until(lambda: list(site.folder.glob("backups/routine-*")))
    for file in site.folder.glob("backups/routine-*"):
        assert file.stat().st_mode & 0o777 == 0o600


def test_a_restore_backs_up_first_and_gives_a_day_to_spend(site, crew, tmp_path):
    crew.pay_out()
    site.order("hold")
    crew.set_deadline(datetime.now(UTC) + timedelta(seconds=2))
    site.manage("backup", file := tmp_path / "backup")
    site.cancel("hold")
    crew.reaches("settled")
    assert "in use" in site.refusal("restore", file)

    site.stop(*site.processes)
    (tmp_path / "cut").write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    site.refusal("restore", tmp_path / "cut")
    assert not list(site.folder.glob("backups/before-restore-*"))
    site.manage("restore", file)
    site.start(*site.commands)
    assert_another_day(crew)

    site.stop(*site.processes)
    site.manage("restore", *site.folder.glob("backups/before-restore-*"))
    site.start(*site.commands)
    crew.assert_closed_once()


def test_postgresql_is_backed_up_before_a_migration(site, postgres):
    site.manage("migrate", "sessions", "0001")
    assert len(list(site.folder.glob("backups/before-migration-*.dump"))) == 1
