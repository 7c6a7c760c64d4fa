"""A step that fails. `tests/faults` does the same to real processes."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.dashboard.services.campaign_setup import start_campaign
from campaign.sessions import tasks
from campaign.sessions.models import Session
from campaign.sessions.services import evaporation, payout, reminders
from rules.errors import Conflict
from tests.table import api_of, browser_of, fresh, loot, purse

HOUR = timedelta(hours=1)


@pytest.fixture
def wait(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return time_machine.shift


@pytest.fixture
def rung(django_capture_on_commit_callbacks):
    """Does something, and says which sessions it queued."""

    def during(act):
        ids = []
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(tasks.advance, "delay", ids.append)
            with django_capture_on_commit_callbacks(execute=True):
                act()
        return ids

    return during


def break_at_its_end(monkeypatch, module, name, error):
    step = getattr(module, name)

    def broken(session):
        step(session)
        raise error

    monkeypatch.setattr(module, name, broken)


def fail_again(table, session, wait, times=1):
    for _ in range(times):
        wait(HOUR)
        table.work(session)


def pages(table, member, session):
    urls = (table.url("campaign"), session.get_absolute_url())
    return [browser_of(member).get(url).text for url in urls]


@pytest.fixture
def failed(table, wait, monkeypatch):
    """A payout of 500 gp each that has failed once, after writing everything."""
    break_at_its_end(monkeypatch, payout, "pay_out", KeyError("hunter2"))
    return table.play(loot(1000))


def test_a_failure_is_noted_and_the_step_is_rolled_back(table, failed):
    assert (failed.state, failed.failures, purse(table.ace)) == ("paying-out", 1, 750 + 50)
    assert failed.failure == "The server’s log has the details (KeyError)."


def test_the_rests_double_up_to_ten_minutes(table, failed, wait, rung):
    for tries, seconds in enumerate([2, 4, 8, 16, 32, 64, 128, 256, 512, 600, 600], 1):
        wait(seconds - 1)
        assert (rung(tasks.sweep), table.work(failed).failures) == ([], tries)
        wait(1)
        assert (rung(tasks.sweep), table.work(failed).failures) == ([failed.pk], tries + 1)


def test_a_start_tries_at_once(failed, rung):
    assert rung(lambda: tasks.sweep(everything=True)) == [failed.pk]


def test_the_third_failure_is_shown_to_the_gm_and_only_hinted_at_to_players(table, failed, wait):
    def asked(member):
        answer = api_of(member).get(f"/api/v1/sessions/{failed.pk}/").json()
        return answer["stuck"], answer["failure"] and answer["failure"]["tries"]

    fail_again(table, failed, wait)
    assert asked(table.gm) == (False, None)
    assert not any("Retry" in page for page in pages(table, table.gm, failed))
    fail_again(table, failed, wait)
    assert (asked(table.gm), asked(table.ann)) == ((True, 3), (True, None))
    for page in pages(table, table.gm, failed):
        assert "Paying out “A Heist” has failed 3 times" in page
        assert "Retry now" in page
    for page in pages(table, table.ann, failed):
        assert "taking longer than usual" in page
        assert "Retry" not in page
        assert "KeyError" not in page


def test_a_retry_runs_at_once_and_pays_once(table, failed, wait, rung, monkeypatch):
    def retry():
        return api_of(table.gm).post(f"/api/v1/sessions/{failed.pk}/retry/")

    fail_again(table, failed, wait, times=2)
    assert rung(retry) == [failed.pk]
    assert table.work(failed).failures == 4
    monkeypatch.undo()
    assert retry().status_code == 202
    assert (table.work(failed).state, failed.failures) == ("shore-leave", 0)
    assert retry().status_code == 409
    assert purse(table.ace) == 750 + 50 + 500


def test_a_closing_that_fails_at_its_deadline_says_why_until_the_deadline_moves(
    table, wait, monkeypatch
):
    session = table.play(deadline=timezone.now() + HOUR)
    break_at_its_end(monkeypatch, evaporation, "close", Conflict("Ace is 5 gp short."))
    fail_again(table, session, wait, times=3)
    for page in pages(table, table.gm, session):
        assert "Closing shore leave after “A Heist” has failed 3 times.</b> Ace is 5 gp" in page
    evaporation.set_deadline(session=session, deadline=timezone.now() + HOUR, by=table.gm)
    assert all("Whatever is unspent" in page for page in pages(table, table.gm, session))
    assert purse(table.ace) == 750 + 50


def test_a_reminder_that_fails_keeps_no_other_campaign_waiting(table, monkeypatch):
    ours = table.play(deadline=timezone.now() + HOUR)
    elsewhere = start_campaign(name="Elsewhere", game="machinations", user=table.gm.user).campaign
    theirs = Session.objects.create(campaign=elsewhere, state=ours.state, deadline=ours.deadline)
    monkeypatch.setattr(reminders, "stakes", lambda at: [] if at == table.campaign else 1 / 0)
    tasks.sweep()  # Newest first, so theirs comes before ours.
    assert (fresh(ours).reminded, fresh(theirs).reminded) == (True, False)
