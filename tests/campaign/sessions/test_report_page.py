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


@pytest.mark.parametrize("typed", ["2.5", "2,5", "2.5 Hours", "2.5h", "2:30", "2h 30m", "2 hrs 30"])
def test_hours_are_read_as_people_type_them(table, typed):
    send(table, session := table.open(), {"hours": typed})
    table.work(session)
    assert xp(table.ace) == 125


def test_empty_rows_and_fields_out_of_sight_are_ignored(table):
    rows = {"kill-TOTAL_FORMS": 2, "kill-0-count": "", "kill-0-grade": "goon"}
    send(table, session := table.open(), rows | {f"share-{table.ace.pk}-loot_by_hand": "lots"})
    assert (fresh(session).state, session.awards.count()) == ("paying-out", 0)


def test_a_bad_amount_by_hand_names_the_character(table):
    typed = {"division": "hand", f"share-{table.ace.pk}-loot_by_hand": "lots"}
    assert "Ace › Loot: " in said(send(table, table.open(), typed))


def test_loot_logged_from_an_old_tab_is_kept_and_points_to_the_correction(table):
    url = table.url("log-award", table.play(), "loot")
    page = said(browser_of(table.gm).post(url, {"loot-amount": "1,234"}))
    assert "correcting the payout" in page
    assert 'value="1,234"' in page


def test_a_deadline_set_in_london_is_shown_in_new_york_time(table, time_machine):
    time_machine.move_to(datetime(2027, 3, 1, tzinfo=UTC))
    Player.objects.filter(username="gm").update(time_zone="Europe/London")
    Player.objects.filter(username="ann").update(time_zone="America/New_York")
    send(table, session := table.open(), {"shore_leave_ends": "2027-03-20T19:00"})
    table.work(session)
    assert "20 Mar 2027, 15:00 EDT" in browser_of(table.ann).get(table.url("campaign")).text


def test_hours_with_a_gap_are_not_read_as_one_number(table):
    assert "Enter hours as a number" in said(send(table, table.open(), {"hours": "1 5"}))
