from datetime import UTC, datetime

import pytest

from campaign.players.models import Player
from tests.table import browser_of, fresh, gp, said, xp

ROWS = {
    f"{kind}-{field}_FORMS": count
    for kind in ("loot", "kill", "trap", "xp", "find")
    for field, count in (("TOTAL", int(kind == "loot")), ("INITIAL", 0))
}
FORM = ROWS | {"hours": "2", "outcome": "none", "division": "shares", "once": "k"}


def send(table, session, fields, **headers):
    url = table.url("end-session", session)
    return browser_of(table.gm).post(url, FORM | fields, headers=headers)


@pytest.mark.parametrize(
    ("typed", "coins"),
    [("1,500", 1500), (" 1500 gp", 1500), ("1500.5", 1500.5), ("1 500 GP", 1500)],
)
def test_loot_is_read_as_people_type_it(table, typed, coins):
    send(table, session := table.open(), {"loot-0-amount": typed})
    assert session.awards.get().loot == gp(coins)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("1,5", "ambiguous"), ("-3", "negative"), ("lots", "in figures"), ("9" * 30, "at most")],
)
def test_bad_loot_is_explained_and_kept_and_changes_nothing(table, typed, cause):
    page = said(send(table, session := table.open(), {"loot-0-amount": typed}))
    assert cause in page
    assert f'value="{typed}"' in page
    assert (fresh(session).state, session.awards.count()) == ("open", 0)


def test_the_preview_shows_the_new_level_and_stores_nothing(table):
    session = table.open()
    page = said(send(table, session, {"loot-0-amount": "38,000"}, hx_request="true"))
    assert all(text in page for text in ("2,000", "19,000 gp", "up to level 2"))
    assert (fresh(session).state, session.awards.count(), xp(table.ace)) == ("open", 0, 0)


def test_adding_a_row_keeps_the_others_and_ends_nothing(table):
    page = said(send(table, session := table.open(), {"loot-0-amount": "12", "more": "loot"}))
    assert 'name="loot-0-amount" value="12"' in page
    assert 'name="loot-1-amount"' in page
    assert fresh(session).state == "open"


def test_a_deadline_set_in_london_is_shown_in_new_york_time(table, time_machine):
    time_machine.move_to(datetime(2027, 3, 1, tzinfo=UTC))
    Player.objects.filter(username="gm").update(time_zone="Europe/London")
    Player.objects.filter(username="ann").update(time_zone="America/New_York")
    send(table, session := table.open(), {"shore_leave_ends": "2027-03-20T19:00"})
    table.work(session)
    assert "20 Mar 2027, 15:00 EDT" in browser_of(table.ann).get(table.url("campaign")).text
