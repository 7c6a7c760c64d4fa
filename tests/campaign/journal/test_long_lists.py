"""Lists that grow with a campaign show some of their rows, and a link to the rest."""

import re

import pytest

from campaign.journal.models import Subject
from campaign.plot.services import clocks
from campaign.story.services import contacts, ties
from tests.table import browser_of


@pytest.fixture
def guild(table):
    """A faction of 23 members, each of whom mentions Ace and has a full clock."""
    faction = contacts.add(name="The Guild", kind=Subject.FACTION, by=table.gm)
    for n in range(10, 33):
        member = contacts.add(name=f"Clerk {n}", body="Knows [[Ace]].", by=table.gm)
        contacts.describe(contact=member, faction=faction, by=table.gm)
        clocks.add(name=f"Audit {n}", segments=2, filled=2, by=table.gm)
    return faction


def test_a_long_list_leads_to_the_rest(table, guild):
    ann = browser_of(table.ann)
    first = set(range(10, 30))
    pages = {
        table.url("journal"): first,
        guild.get_absolute_url(): first,
        table.ace.get_absolute_url(): set(range(28, 33)),
        table.url("clocks"): set(range(27, 33)),
    }

    def listed(page):
        return {int(n) for n in re.findall(r"(?:Clerk|Audit) (\d\d)", page)}

    for path, shown in pages.items():
        page = ann.get(path).text
        assert listed(page) == shown
        url, anchor = re.search(r'href="([^"?]*)\?whole-lists#(\w+)">Show all', page).groups()
        whole = ann.get(f"{url or path}?whole-lists").text
        assert listed(whole) == set(range(10, 33))
        assert f'id="{anchor}"' in whole


def test_the_address_of_the_oldest_full_clock_still_leads_to_it(table, guild):
    oldest = table.campaign.clocks.first()
    assert f'id="clock-{oldest.pk}"' in browser_of(table.ann).get(oldest.get_absolute_url()).text


def test_a_sheet_shows_the_five_latest_ties_that_its_reader_may_see(table):
    for n in range(10, 22):
        clerk = contacts.add(name=f"Clerk {n}", secret=n % 2 == 1, by=table.gm)
        ties.add(source=table.ace, label="owes", target=clerk, by=table.gm)

    def listed(member, query=""):
        page = browser_of(member).get(table.ace.get_absolute_url() + query).text
        return [int(n) for n in re.findall(r">Clerk (\d\d)<", page)], "whole-lists#ties" in page

    assert listed(table.gm) == ([21, 20, 19, 18, 17], True)
    assert listed(table.ann) == ([20, 18, 16, 14, 12], True)
    assert listed(table.ann, "?whole-lists") == ([20, 18, 16, 14, 12, 10], False)
    table.campaign.ties.first().delete()
    assert listed(table.ann) == ([20, 18, 16, 14, 12], False)
