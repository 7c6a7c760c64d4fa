"""Which session is next, and what the pages say before and around it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.journal.services import notes as journal
from campaign.market.services import standing_orders
from campaign.sessions.services import planning
from tests.tab import Tab
from tests.table import PISTOL, api_of, browser_of, fresh, purse, said


def page(member, url):
    return said(browser_of(member).get(url))


def test_starting_during_shore_leave_changes_nothing_until_it_is_confirmed(table):
    last = table.play()
    tab = Tab(table.gm, table.url("campaign"))
    tab.press("Start a session now")
    assert (table.campaign.sessions.count(), purse(table.ace)) == (1, 800)
    assert "Can you come?" not in page(table.ann, table.url("campaign"))
    other = Tab(table.gm, tab.url)
    tab.press("Close it and open the session")
    assert "must be settled first" in other.press("Close it and open the session")
    states = [(each.title, each.state) for each in table.campaign.sessions.all()]
    assert states == [("Session 2", "open"), (last.title, "settled")]


def test_the_gm_is_asked_about_a_time_that_has_passed(table):
    tab = Tab(table.gm, table.url("plan-session"))
    assert "has already passed" in tab.press("Plan it", {"planned_for": "2020-01-01T19:00"})
    assert not table.campaign.sessions.exists()
    tab.press("Plan it", {"is_past": "on"})
    session = table.campaign.sessions.get()
    assert not table.ann.notices.filter(url=session.get_absolute_url()).exists()
    Tab(table.gm, table.url("edit-session", session)).press("Save", {"title": "Long ago"})
    assert fresh(session).title == "Long ago"


def test_the_gm_is_asked_about_moving_a_session_into_the_past(table):
    tab = Tab(table.gm, table.url("edit-session", session := table.plan()))
    assert "has already passed" in tab.press("Save", {"planned_for": "2020-01-01T19:00"})
    tab.press("Save", {"is_past": "on"})
    assert fresh(session).planned_for.year == 2020


@pytest.mark.parametrize(("hours_ago", "is_next"), [(2, True), (24, False), (60_000, False)])
def test_a_session_is_next_through_its_night_and_no_longer(table, hours_ago, is_next):
    when = timezone.now() - timedelta(hours=hours_ago)
    body = {"title": "Old Job", "attending": [], "planned_for": when.isoformat()}
    api_of(table.gm).post(f"/api/v1/campaigns/{table.campaign.pk}/sessions/", body)
    assert ("Next session" in page(table.ann, table.url("campaign"))) == is_next
    assert ("was never opened" in page(table.gm, table.url("campaign"))) != is_next
    assert ("Old Job" in page(table.gm, table.url("briefing"))) == is_next
    browser_of(table.gm).post(table.url("start-session"))
    assert (table.campaign.sessions.in_play().get().title == "Old Job") == is_next


def test_the_link_to_a_cancelled_session_says_so(table):
    url = (session := table.plan()).get_absolute_url()
    planning.cancel(session=session, by=table.gm)
    response = browser_of(table.ann).get(url)
    assert response.status_code == 404
    assert "cancelled" in response.text
    assert "sold" not in response.text


def test_the_last_minute_is_counted_in_seconds(table, time_machine):
    table.play(deadline=(deadline := timezone.now() + timedelta(days=1)))
    time_machine.move_to(deadline - timedelta(seconds=45), tick=False)
    assert ">0:45</span> left" in page(table.ann, table.url("campaign"))


def test_home_counts_the_standing_orders_that_are_already_left(table):
    table.play()
    for _ in range(3):
        standing_orders.place_purchase(owner=table.ace, goods=PISTOL, by=table.ann)
    anns, bobs = (page(member, table.url("campaign")) for member in (table.ann, table.bob))
    assert ("3 standing orders" in anns, "Leave standing orders" in anns) == (True, False)
    assert "Leave standing orders" in bobs


def test_attached_notes_show_whole_and_formatted_on_the_night_and_keep_their_secrets(table):
    session = table.plan()
    steps = [f"Step {n} " + "of the plan " * 6 + "ends" for n in range(1, 6)]
    body = "\n".join(f"{n}. {step}" for n, step in enumerate(steps, 1))
    journal.write(title="Plan", body=body, gm_part="Xyzzy", session=session, by=table.gm)
    journal.write(title="Plugh", body="Plover", secret=True, session=session, by=table.gm)
    planning.open_session(session=session, by=table.gm)
    gms, anns = (page(member, session.get_absolute_url()) for member in (table.gm, table.ann))
    assert all(f"<li>{step}</li>" in seen for step in steps for seen in (gms, anns))
    for secret in ("Xyzzy", "Plugh", "Plover"):
        assert (secret in gms, secret in anns) == (True, False)
