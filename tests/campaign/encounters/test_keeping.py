"""Keeping someone whom an encounter turned up."""

import re
from html import unescape

import pytest

from campaign.encounters.services import encounters, people
from tests.campaign.journal.pages import read
from tests.tab import Tab


@pytest.fixture
def patron(table):
    return encounters.seek(chart="patrons", by=table.gm)


def keep_link(table, encounter):
    page = read(table.gm, encounter.get_absolute_url())
    found = re.search(r'href="([^"]*)" aria-label="Save as NPC', page)
    return found and unescape(found[1])


def test_someone_is_kept_once_and_the_encounter_then_links_to_them(table, patron):
    first, second = (Tab(table.gm, keep_link(table, patron)) for _ in range(2))
    first.press("Save", {"name": ""})
    first.press("Save", {"name": "Ada"})
    assert not keep_link(table, patron)
    assert "Saved as Ada" in read(table.gm, patron.get_absolute_url())
    assert "already saved, as Ada" in second.press("Save", {"name": "Bo"})

    people.forget(person=table.campaign.people.get(), by=table.gm)
    assert keep_link(table, patron)


def test_someone_thrown_in_their_place_can_be_kept_too(table, patron):
    Tab(table.gm, keep_link(table, patron)).press("Save", {"name": "Ada"})
    encounters.rethrow(encounter=patron, at=0, by=table.gm)
    Tab(table.gm, keep_link(table, patron)).press("Save", {"name": "Bo"})
    encounters.discard(encounter=patron, by=table.gm)
    assert [each.name for each in table.campaign.people.all()] == ["Ada", "Bo"]
