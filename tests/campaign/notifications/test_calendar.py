import re
from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from icalendar import Calendar

from campaign.characters.services import changing_player
from campaign.dashboard.services.campaign_setup import start_campaign
from campaign.players.models import Player
from campaign.sessions.services import evaporation, replies
from campaign.sessions.services import planning as sessions
from tests.campaign.notifications.pages import address_of
from tests.table import browser_of, fresh

pytestmark = pytest.mark.usefixtures("clock")

SEVEN = datetime(2027, 3, 20, 19, tzinfo=UTC)


def events(member):
    return Calendar.from_ical(Client().get(address_of(member)).content).walk("VEVENT")


def plan(gm, title="A Heist", when=SEVEN):
    return sessions.plan(title=title, attending=[], planned_for=when, by=gm)


def test_a_calendar_with_no_events_still_has_a_component(table):
    [zone] = Calendar.from_ical(Client().get(address_of(table.ann)).content).subcomponents
    assert (zone.name, zone["tzid"]) == ("VTIMEZONE", "UTC")
    assert (
        zone.to_tz(lookup_tzid=False).utcoffset(datetime.fromisoformat("2027-07-01")) == timedelta()
    )


def test_a_time_typed_in_london_is_three_in_new_york(table):
    Player.objects.filter(username="gm").update(time_zone="Europe/London")
    Player.objects.filter(username="ann").update(time_zone="America/New_York")
    gm = browser_of(fresh(table.gm))
    session = table.play()
    gm.post(table.url("deadline", session), {"shore_leave_ends": "2027-03-20T19:00"})
    gm.post(table.url("plan-session"), {"title": "In summer", "planned_for": "2027-04-03T19:00"})
    feed = browser_of(table.ann).get(address_of(table.ann))
    assert feed["Content-Type"] == "text/calendar; charset=utf-8"
    assert re.findall(r"(?:SUMMARY|DTSTART|DTEND):(.*)\r", feed.text.split("END:VTIMEZONE")[1]) == [
        *("Test Flight: In summer", "20270403T180000Z", "20270403T220000Z"),
        *("Test Flight: Shore leave ends", "20270320T190000Z"),
    ]
    assert "Sat 20 Mar 2027, 15:00 EDT" in browser_of(table.ann).get(table.url("campaign")).text


def test_an_event_keeps_its_uid_when_it_moves_and_goes_when_it_is_cancelled(table, clock):
    session = plan(table.gm)
    [before] = events(table.ann)
    clock.shift(60)
    sessions.edit(session=session, title="New", planned_for=SEVEN + timedelta(days=7), by=table.gm)
    [after] = events(table.ann)
    assert (after["uid"], after.start.day) == (before["uid"], 27)
    assert after["url"] == f"https://crew.example{session.get_absolute_url()}"
    sessions.cancel(session=session, by=table.gm)
    assert events(table.ann) == []


def test_a_deadline_is_an_event_of_its_own_until_shore_leave_closes(table):
    sessions.open_session(session=(session := plan(table.gm)), by=table.gm)
    table.end(session)
    evaporation.set_deadline(session=session, deadline=SEVEN, by=table.gm)
    assert len({event["uid"] for event in events(table.ann)}) == 2
    table.close(session)
    assert [event["summary"] for event in events(table.ann)] == ["Test Flight: A Heist"]


def test_it_has_every_campaign_that_a_person_is_still_in(table):
    plan(table.gm)
    plan(table.gm, "Some day", when=None)
    plan(start_campaign(name="Ann's", game="mother", user=table.ann.user), "Vents")
    assert [len(events(member)) for member in (table.ann, table.bob)] == [2, 1]
    changing_player.remove_member(member=table.ann, by=table.gm)
    assert [event["summary"] for event in events(table.ann)] == ["Ann's: Vents"]


def test_a_no_leaves_the_evening_free(table):
    session = plan(table.gm)
    replies.reply(session=session, answer="no", by=table.ann)
    replies.reply(session=session, answer="yes", by=table.bob)
    busy = [events(member)[0]["transp"] for member in (table.ann, table.bob)]
    assert busy == ["TRANSPARENT", "OPAQUE"]


@pytest.mark.parametrize(
    "title", ["<script>", "=1+1", "Łucja 🚀" * 15, "a;b,c\\d", "a\r\nEND:VEVENT\rBEGIN:VEVENT"]
)
def test_a_title_stays_that_text(table, title):
    plan(table.gm, title)
    [event] = events(table.ann)
    assert event["summary"] == f"Test Flight: {' '.join(title.split())}"


def test_an_address_can_be_replaced_and_dies_with_its_account(table):
    old = address_of(table.ann)
    assert address_of(table.bob) != old == address_of(table.ann)
    browser_of(table.ann).post("/account/calendar/replace/")
    new = address_of(table.ann)
    assert [Client().get(each).status_code for each in (old, new)] == [404, 200]
    Player.objects.update(is_active=False)
    assert Client().get(new).status_code == 404
