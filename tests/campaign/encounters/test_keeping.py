"""Keeping someone whom an encounter turned up."""

import re
from html import unescape

import pytest

from campaign.encounters.services import charts, encounters
from campaign.journal.services import notes
from tests.campaign.journal.pages import read
from tests.tab import Tab


@pytest.fixture
def stranger(table):
    charts.rewrite(key="random", entries={"42": "Belters"}, by=table.gm)  # In place of a patron.
    return encounters.seek(chart="random", by=table.gm)


def keep_link(table, encounter):
    page = read(table.gm, encounter.get_absolute_url())
    found = re.search(r'href="([^"]*)" aria-label="Save as NPC', page)
    return found and unescape(found[1])


def test_someone_is_kept_once_and_the_encounter_then_links_to_them(table, stranger):
    first, second = (Tab(table.gm, keep_link(table, stranger)) for _ in range(2))
    first.press("Save", {"title": ""})
    first.press("Save", {"title": "Ada"})
    assert not keep_link(table, stranger)
    assert "Saved as Ada" in read(table.gm, stranger.get_absolute_url())
    assert "already saved, as Ada" in second.press("Save", {"title": "Bo"})

    notes.delete(note=table.campaign.contacts.get().note, by=table.gm)
    Tab(table.gm, keep_link(table, stranger)).press("Save", {"title": "Cy"})
    assert "Saved as Cy" in read(table.gm, stranger.get_absolute_url())


def test_someone_thrown_in_their_place_can_be_kept_too(table, stranger):
    Tab(table.gm, keep_link(table, stranger)).press("Save", {"title": "Ada"})
    encounters.rethrow(encounter=stranger, at=0, by=table.gm)
    Tab(table.gm, keep_link(table, stranger)).press("Save", {"title": "Bo"})
    encounters.discard(encounter=stranger, by=table.gm)
    assert [(str(each), each.note.secret) for each in table.campaign.contacts.all()] == [
        ("Ada", True),
        ("Bo", True),
    ]
