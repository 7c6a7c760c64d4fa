"""What a new group meets as it follows the guides' first ten minutes."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.games.machinations.services.drafts import roll_character
from campaign.sessions.services.planning import open_session
from tests.tab import Tab
from tests.table import browser_of, fresh, said

COURIER = "zippy-incorporated-fast-courier"


def test_the_ending_form_opens_with_one_row_and_previews_without_the_hours(table):
    session = table.open()
    page = Tab(table.gm, table.url("end-session", session))
    _, sent, _ = page.buttons["End and pay out"]
    assert {name.split("-")[0] for name in sent if name and "-0-" in name} == {"loot"}

    preview = page.preview("End and pay out", {"loot-0-amount": "900"})
    assert "450" in preview
    assert "Fill in <b>Hours played</b>" in preview
    assert "required" not in preview
    assert "Fill in" not in page.preview("End and pay out", {"hours": "2"})

    assert "Hours played: " in page.press("End and pay out")
    assert fresh(session).state == "open"


def test_a_deposit_that_needs_everyones_money_points_to_the_chip_in(table):
    """The courier's deposit is 842.50 gp, and the two characters have 1,500 gp."""
    ships = browser_of(table.ann).get(table.url("ships")).text
    assert "Chip in for it" in ships
    assert "In reach" not in ships

    page = Tab(table.ann, table.url("ware", "design", COURIER) + "?for=&loan")
    assert "press “Chip in for the deposit”" in page.press("Buy on a loan")

    table.grant(None, 843)
    assert "In reach" in browser_of(table.ann).get(table.url("ships")).text


@pytest.mark.parametrize(
    ("kind", "heading", "back"),
    [
        ("person", "New person", "People"),
        ("faction", "New faction", "People"),
        ("job", "New job", "Jobs"),
        ("handout", "New handout", "Journal"),
        ("session", "New note", "Journal"),
        ("nonsense", "New note", "Journal"),
    ],
)
def test_the_editor_is_named_for_what_is_being_added(table, kind, heading, back):
    page = said(browser_of(table.gm).get(table.url("new-note"), {"kind": kind}))
    assert f"‹ {back}</a><h1>{heading}</h1>" in page.replace("\n", "")


def test_a_rolled_characters_kit_is_neither_just_bought_nor_activity(table):
    cat = table.join("cat")
    rolled = roll_character(by=cat)
    assert rolled.items.exists()
    assert not table.campaign.activity.filter(text__contains=" bought ").exists()
    assert "Just bought" not in browser_of(cat).get(table.url("shop")).text
    assert table.is_balanced


def test_that_a_session_is_planned_stops_being_news_when_it_opens(table):
    tonight = table.plan()
    next_week = table.plan()
    table.ann.notices.update(at=timezone.now() - timedelta(days=1))
    open_session(session=tonight, by=table.gm)
    assert [each.url for each in table.ann.notices.all()] == [next_week.get_absolute_url()]
