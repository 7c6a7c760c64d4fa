"""Query counts. Times belong to the benchmark."""

import pytest

from tests.table import browser_of
from tests.usual import Usual, Visit, counted

MOST = {"live quote": 8, "campaign home": 19, "character sheet": 11, "shop": 10, "purchase": 20}


@pytest.mark.slow
def test_history_adds_no_query_to_any_page(db):
    table = Usual(settled=1)
    before = {name: table.queries(name) for name in MOST}
    pages = table.tour(table.gm)
    assert {name: n for name, n in before.items() if n > MOST[name]} == {}

    for _ in range(2):
        table.close(table.session)
        table.session = table.game_night()
    assert {name: table.queries(name) for name in MOST} == before
    after = table.tour(table.gm)
    assert len(after) > 60
    assert [route for route in pages if after[route][0] > max(12, pages[route][0])] == []


def test_many_newcomers_cost_the_home_page_no_more_queries_than_one(table):
    table.play(attending=[table.ace])
    home, client = Visit(table.url("campaign")), browser_of(table.ann)
    _, one = counted(client, home)
    for name in ("Cog", "Dot"):
        table.recruit(name, table.bob)
    assert counted(client, home)[1] == one


def test_the_journal_turns_pages_and_reads_forwards(table):
    for _ in range(13):
        table.close(table.play())
    client, url = browser_of(table.ann), table.url("journal")
    latest, older = client.get(url).text, client.get(url + "?page=2").text
    assert 0 < latest.find("Session 2 ·") < latest.find("Session 13 ·")
    assert "Session 1 ·" not in latest
    assert "Session 1 ·" in older
