import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from campaign.combat.models import Fight
from campaign.combat.services import tracker
from campaign.dashboard.services.campaign_setup import configure
from campaign.fleet.models import Battle
from campaign.journal.services import notes
from campaign.screen.services import scenes, showings
from campaign.sessions.services import awards
from campaign.story.services import contacts, jobs, layers
from tests.campaign.journal.pages import read
from tests.table import Table, browser_of, fresh, gp, loot


def press(table, url, **sent):
    """Posts from the screen, and gives the address that the answer leads to."""
    return browser_of(table.gm).post(url, sent, headers={"referer": table.url("screen")}).url


def buttons(table):
    cues = "".join(
        re.findall(r'(?s)<ul class="cues">.*?</ul>', read(table.gm, table.url("screen")))
    )
    return re.findall(r'aria-label="([^"]*: [^"]*)"', cues)


def test_whatever_a_scene_links_to_is_a_button_until_it_is_done(table, letter, world):
    gm = table.gm
    session = table.open()
    fight = tracker.prepare(kind=Fight, name="Brawl", by=gm)
    job = jobs.add(title="Haul", reward=gp(900), by=gm)
    layer = layers.add(job=job, text="It hums.", by=gm)
    body = "[[The letter]] [[Ace]] [[Kess]] [[Brawl]] [[Haul]] [[the letter]] [[Nothing]]"
    scenes.add(session=session, title="Docks", body=body, by=gm)
    assert buttons(table) == [
        "Show to players: The letter",
        *("Show to players: Kess", "Reveal: Kess", "Travel: Kess"),
        "Start the fight: Brawl",
        *("Show to players: Haul", "Take the job: Haul", "Pay the job: Haul", "Reveal: Haul"),
    ]
    for route, row in (("travel", world), ("reveal-layer", layer), ("pay-job", job)):
        assert press(table, table.url(route, row)) == table.url("screen")
    tracker.make_move(combat=fight, move="start", by=gm)
    assert buttons(table) == [f"Show to players: {name}" for name in ("The letter", "Kess", "Haul")]


def test_the_haul_is_the_sum_of_the_loot(table):
    session = table.open()
    for amount in (700, 550):
        awards.log_award(session=session, award=loot(amount), by=table.gm)
    assert "1,250 gp" in read(table.gm, table.url("screen"))


def test_a_next_step_opens_in_the_side_panel_unless_the_screen_has_it(table):
    session = table.open()
    gm = browser_of(table.gm)
    opened = gm.get(press(table, table.url("add-scene", session), title="Docks")).context["open"]
    assert opened == table.url("edit-note", table.campaign.notes.get())
    fight = tracker.prepare(kind=Fight, name="Brawl", by=table.gm)
    tracker.make_move(combat=fight, move="start", by=table.gm)
    assert gm.get(press(table, table.url("move", fight, "finish"))).context["open"] == ""


@pytest.mark.parametrize("elsewhere", ["//example.com/", "javascript:alert(1)", "{}../../account/"])
def test_the_side_panel_opens_only_the_campaigns_own_pages(table, elsewhere):
    address = elsewhere.format(table.campaign.get_absolute_url())
    assert browser_of(table.gm).get(table.url("screen"), {"open": address}).context["open"] == ""


def test_a_secret_roll_stays_on_the_screen_and_a_bad_one_is_refused_there(table):
    screen = table.url("screen")
    assert press(table, screen, quick="d6", secret="on") == f"{screen}?secret"
    refused = browser_of(table.gm).post(screen, {"expression": "lots"})
    assert [*refused.context["dice_form"].errors] == ["expression"]
    assert table.campaign.lines.count() == 1


def test_the_poll_answers_only_when_something_has_changed(table):
    session = table.open()
    since = {"since": fresh(table.campaign).version}

    def poll():
        return browser_of(table.gm).get(table.url("screen"), since, headers={"hx-request": "true"})

    assert poll().status_code == 204
    scenes.add(session=session, title="Docks", by=table.gm)
    assert ("Docks" in poll().text, "<html" in poll().text) == (True, False)


@pytest.mark.parametrize("game", ["machinations", "nameless", "mother"])
def test_it_shows_those_who_attend_in_every_game(db, game):
    table = Table(game)
    assert "No session is planned" in read(table.gm, table.url("screen"))
    table.open(attending=[table.ace])
    page = read(table.gm, table.url("screen"))
    assert (page.count('class="key-figures'), "Bolt" in page) == (1, False)


def test_its_queries_do_not_grow_with_the_plan(table):
    session = table.open()

    def queries_with_a_scene_about(name):
        gm = table.gm
        contacts.add(name=name, by=gm)
        layers.add(job=jobs.add(title=f"{name} job", by=gm), text=f"[[{name}]]", by=gm)
        notes.write(title=f"{name} map", kind="handout", by=gm)
        body = f"[[{name}]] [[{name} job]] [[{name} map]]"
        scenes.add(session=session, title=name, body=body, by=gm)
        browser = browser_of(gm)
        with CaptureQueriesContext(connection) as made:
            assert browser.get(table.url("screen")).status_code == 200
        return len(made)

    assert queries_with_a_scene_about("Ada") == queries_with_a_scene_about("Bo")


def test_it_says_when_a_fight_was_prepared_for_other_characters(table):
    fight = tracker.prepare(kind=Fight, name="Brawl", by=table.gm)
    table.open(attending=[table.ace, table.recruit("Cog")])
    tracker.make_move(combat=fight, move="start", by=table.gm)
    page = strip_tags(read(table.gm, table.url("screen")))
    assert "Not in the fight: Cog." in page
    assert "In the fight, but not attending: Bolt." in page


def test_it_leads_to_a_fleet_battle_that_no_scene_links_to(table):
    configure(has_fleet=True, by=table.gm)
    battle = tracker.prepare(kind=Battle, name="Pursuit", by=table.gm)
    assert battle.get_absolute_url() in read(table.gm, table.url("screen"))


@pytest.mark.parametrize("is_planned", [True, False])
def test_what_is_shown_between_sessions_can_be_taken_back(table, letter, is_planned):
    if is_planned:
        table.plan()
    shown = showings.show(thing=letter, by=table.gm)
    assert table.url("take-back-showing", shown) in read(table.gm, table.url("screen"))
