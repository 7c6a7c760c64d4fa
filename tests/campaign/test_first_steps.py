"""What a new group meets as it follows the guides' first ten minutes."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaign.games.machinations.services.drafts import roll_character
from campaign.journal.services import notes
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


@pytest.mark.parametrize(
    ("kind", "label"), [("person", "Name"), ("faction", "Name"), ("job", "Title")]
)
def test_people_have_names_and_jobs_have_titles(table, kind, label):
    page = browser_of(table.gm).get(table.url("new-note"), {"kind": kind})
    assert page.context["form"]["title"].label == label


def story_tabs(member, route="journal"):
    """The labels of the tabs that show, and of those under More."""
    page = browser_of(member).get(reverse(route, args=[member.campaign_id])).text
    nav = re.search('class="story-nav".*?</nav>', page, re.DOTALL)[0]
    shown, _, more = nav.partition("<button")
    return [re.findall(r"(\w+)</a>", part) for part in (shown, more)]


def test_a_story_tab_waits_under_more_until_it_has_something_to_show(table):
    later = ["People", "Jobs", "Clocks", "Timeline", "Galaxy"]
    assert story_tabs(table.ann) == [["Journal", "Sessions"], later]
    assert story_tabs(table.gm)[1] == [*later, "Generators", "Inbox", "Briefing"]
    assert story_tabs(table.gm, "galaxy")[0] == ["Journal", "Sessions", "Galaxy"]

    notes.write(title="Vex", kind="person", secret=True, by=table.gm)
    table.play()
    table.plan()
    assert story_tabs(table.gm)[1] == ["Jobs", "Clocks", "Galaxy", "Generators"]
    assert story_tabs(table.ann)[0] == ["Journal", "Sessions", "Timeline"]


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
