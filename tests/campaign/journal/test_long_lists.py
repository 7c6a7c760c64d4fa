"""Lists that grow with a campaign show their first rows, and a link to the rest."""

import re

import pytest

from campaign.journal.models import Subject
from campaign.plot.services import clocks
from campaign.story.services import contacts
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
    first, newest = set(range(10, 30)), set(range(13, 33))
    pages = {
        table.url("journal"): first,
        guild.get_absolute_url(): first,
        table.ace.get_absolute_url(): newest,
        table.url("clocks"): set(range(27, 33)),
    }

    def listed(page):
        return {int(n) for n in re.findall(r"(?:Clerk|Audit) (\d\d)", page)}

    for path, shown in pages.items():
        page = ann.get(path).text
        assert listed(page) == shown
        link = rf'href="([^"?]*)\?whole-lists#(\w+)">Show {23 - len(shown)} more'
        url, anchor = re.search(link, page).groups()
        whole = ann.get(f"{url or path}?whole-lists").text
        assert listed(whole) == set(range(10, 33))
        assert f'id="{anchor}"' in whole


def test_the_address_of_the_oldest_full_clock_still_leads_to_it(table, guild):
    oldest = table.campaign.clocks.first()
    assert f'id="clock-{oldest.pk}"' in browser_of(table.ann).get(oldest.get_absolute_url()).text
