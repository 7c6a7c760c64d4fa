import time
from datetime import timedelta

from django.contrib.sessions.models import Session as SignIn
from django.utils import timezone

from campaign.crews.models import UsedKey
from campaign.hosting.tasks import clear_up
from campaign.sessions import tasks
from campaign.sessions.services import payout, reports
from tests.table import PISTOL, api_of, browser_of, purse


def test_used_keys_and_sign_ins_go_after_ninety_days(table, time_machine):
    browser_of(table.ann)
    url = f"/api/v1/characters/{table.ace.pk}/purchases/"
    api_of(table.ann).post(url, PISTOL, headers={"Idempotency-Key": "k"})
    for days, left in ((89, 1), (2, 0)):
        time_machine.move_to(timezone.now() + timedelta(days=days))
        clear_up()
        assert (UsedKey.objects.count(), SignIn.objects.count()) == (left, left)


def test_a_step_that_hangs_is_rolled_back_and_counted_as_failing(table, monkeypatch):
    def hang(session):
        table.grant(table.ace, 100)
        while True:
            time.sleep(0.01)

    session = table.open()
    reports.end(session=session, report=reports.Report(ending={"hours": 0}), by=table.gm)
    monkeypatch.setattr(payout, "pay_out", hang)
    monkeypatch.setattr(tasks, "LONGEST_STEP", 0.5)
    table.work(session)
    assert (session.state, session.failures, purse(table.ace)) == ("paying-out", 1, 750 + 50)
    assert "TimeoutError" in session.failure
