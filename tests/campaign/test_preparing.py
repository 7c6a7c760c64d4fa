"""Where the journal, the encounters, sessions and fights meet, as a GM prepares a game."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.utils import timezone

from campaign.dashboard.selectors.search import find
from campaign.encounters.services import wildlife
from campaign.journal.services import notes as journal
from campaign.sessions.services import planning as sessions
from campaign.story.services import contacts
from tests.table import browser_of


@pytest.fixture
def wilds(table):
    wilds = wildlife.table_for(terrain="hills", by=table.gm)
    wildlife.describe(table=wilds, total=9, name="Xyzzy", text="Smells of toast.", by=table.gm)
    wilds.refresh_from_db()
    return wilds


def test_a_link_from_a_secret_starts_a_secret_note(table):
    note = journal.write(title="Plot", body="[[Open]]", gm_part="[[Shut]]", by=table.gm)
    gm = browser_of(table.gm)
    links = re.findall(r'class="unwritten" href="([^"]*)"', gm.get(note.get_absolute_url()).text)
    assert [bool(gm.get(unescape(url)).context["form"]["secret"].value()) for url in links] == [
        False,
        True,
    ]


def test_only_the_gm_is_led_to_a_kept_person(table):
    url = contacts.add(name="Mr Vane", secret=True, by=table.gm).get_absolute_url()
    note = journal.write(title="Gossip", body="[[mr vane]]", by=table.ann)
    pages = [browser_of(each).get(note.get_absolute_url()).text for each in (table.gm, table.ann)]
    assert [url in page for page in pages] == [True, False]
    assert "Gossip" in browser_of(table.gm).get(url).text


def test_two_animals_join_one_prepared_fight_that_is_named_for_neither(table, wilds):
    for total in (9, 11):
        wildlife.fight(found=wilds.rows[total].model_copy(update={"count": 1}), by=table.gm)
    fight = table.campaign.fights.get()
    assert (fight.name, len(fight.state["combatants"])) == ("Fight 1", 4)
    browser_of(table.gm).post(table.url("rename-fight", fight), {"name": "Ambush"})
    assert table.campaign.fights.get().name == "Ambush"


def test_only_the_gm_finds_animals_and_their_rules(table, wilds):
    for query, group in (("toast", "animals"), ("carrion-eater", "rules")):
        assert [bool(find(each, query, group)) for each in (table.gm, table.ann)] == [
            True,
            False,
        ]


def test_the_briefing_is_for_the_soonest_session(table):
    table.plan()
    soon = timezone.now() + timedelta(days=2)
    sessions.plan(title="Sooner", attending=[], planned_for=soon, by=table.gm)
    [(_, session, *_)] = browser_of(table.gm).get(table.url("briefing")).context["plans"]
    assert session.title == "Sooner"
