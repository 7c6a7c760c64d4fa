"""The port's menus and cards: how long they get, and what stays secret."""

import re

from campaign.plot.services import votes
from campaign.story.services import contacts, jobs
from tests.table import browser_of


def port(table, member, query=""):
    return browser_of(member).get(table.url("machinations:port") + query).text


def clerks(page):
    """The numbers of the clerks who can be courted."""
    menu = re.search(r'(?s)<select[^>]*id="court-target".*?</select>', page)[0]
    return [int(n) for n in re.findall(r"Clerk (\d+)", menu)]


def test_a_long_menu_keeps_the_newest_and_the_chosen_and_links_to_the_rest(table):
    table.play()
    oldest, *_ = [contacts.add(name=f"Clerk {n}", by=table.gm) for n in range(10, 53)]
    page = port(table, table.ann)
    assert clerks(page) == [*range(13, 53)]
    assert f'?for={table.ace.pk}&amp;all=court#all-targets">List 3 more' in page
    assert clerks(port(table, table.ann, f"?for={table.ace.pk}&all=court")) == [*range(10, 53)]

    choice = {"action": "court", "target": oldest.pk}
    browser_of(table.ann).post(table.url("machinations:choose-downtime", table.ace), choice)
    assert table.ace.downtimes.get().contact == oldest
    page = port(table, table.ann)
    assert clerks(page) == [10, *range(14, 53)]
    assert "can no longer be done" not in page


def test_a_secret_person_or_job_is_in_no_menu_and_only_a_gm_sees_the_person(table):
    table.play()
    contacts.add(name="Clerk 1", by=table.gm)
    contacts.add(name="Clerk 2", secret=True, by=table.gm)
    jobs.add(title="Rob the mint", secret=True, by=table.gm)
    anns = port(table, table.ann)
    gms = port(table, table.gm, f"?for={table.ace.pk}")
    assert clerks(anns) == clerks(gms) == [1]
    assert ("Clerk 2" in anns, "Clerk 2" in gms) == (False, True)
    assert "Rob the mint" not in anns + gms


def test_the_ballot_lists_the_eight_newest_offers_with_their_talk(table):
    *_, newest = [jobs.add(title=f"Run {n}", by=table.gm) for n in range(10)]
    for text in ("Too easy.", "Too cheap."):
        votes.comment(job=newest, text=text, by=table.bob)
    page = port(table, table.ann)
    assert re.findall(r'aria-label="Talk(.*?): Run (\d)', page) == [
        (" (2)", "9"),
        *(("", n) for n in "8765432"),
    ]
    assert "And 2 more" in page
