import re

import pytest

from campaign.dashboard.services.campaign_setup import start_campaign
from campaign.galaxy.services import charting
from tests.campaign.addresses import API, SECRET
from tests.campaign.galaxy import routes
from tests.campaign.route_ids import address
from tests.campaign.visitor import Visitor
from tests.table import api_of, browser_of, fresh

TEXTS = ["name", "stars", "government", "feature", "description", "hook", "notes"]


def read_by(member, table, sector):
    """Every page and API answer about the sector, less the keys that change with each request."""
    home = f"{API}campaigns/{table.campaign.pk}/"
    pages = [table.url("galaxy"), sector.get_absolute_url(), table.url("activity")]
    browser = browser_of(member)
    api = api_of(member)
    answers = [browser.get(url) for url in pages]
    answers += [api.get(home + tail) for tail in ("sectors/", "route/", "activity/", "notices/")]
    assert {each.status_code for each in answers} == {200}
    return re.sub(r'value="[^"]*"', "", "".join(each.text for each in answers))


def test_nothing_done_to_hidden_worlds_changes_what_a_player_reads(table, sector, world):
    gm = table.gm
    before = read_by(table.ann, table, sector)
    charting.edit(world=world, changes=dict.fromkeys(TEXTS, SECRET) | {"price_level": 300}, by=gm)
    charting.reroll(world=world, aspect="stars", by=gm)
    charting.add_world(sector=sector, square="A1", name=SECRET, by=gm)  # Empty space.
    charting.add_world(sector=sector, square="B4", name=SECRET, by=gm)  # A lone star.
    assert SECRET in read_by(gm, table, sector)
    assert read_by(table.ann, table, sector) == before
    for each in sector.worlds.all():
        charting.delete(place=each, by=gm)
    assert read_by(table.ann, table, sector) == before


def test_a_player_never_reads_the_seed_or_the_throws_for_a_square(table, sector):
    for secret in ("pulp", "d6: "):
        assert secret in read_by(table.gm, table, sector)
        assert secret not in read_by(table.ann, table, sector)


def test_a_hidden_world_answers_as_one_that_does_not_exist(table, world):
    browser = browser_of(table.ann)
    api = api_of(table.ann)

    def answers(pk):
        pages = [browser.get(table.url(name, pk)) for name in ("world", "edit-world")]
        url = f"{API}worlds/{pk}/"
        calls = [api.get(url), api.patch(url, {}), api.options(url), api.post(f"{url}travel/")]
        return [each.status_code for each in pages] + [each.json() for each in calls]

    assert answers(world.pk) == answers(10**6)
    assert answers(world.pk)[0] == 404
    assert world.text_for(table.ann) == ""
    assert not table.campaign.worlds.seen_by(table.ann)


def test_a_revealed_world_keeps_its_hook_notes_and_throws(table, world):
    changes = {"hook": f"{SECRET} one", "notes": f"{SECRET} two", "description": "Windy."}
    charting.edit(world=world, changes=changes, by=table.gm)
    charting.reveal(world=world, by=table.gm)

    def readings(member):
        page = browser_of(member).get(world.get_absolute_url()).text
        answer = api_of(member).get(f"{API}worlds/{world.pk}/").text
        return page, answer, fresh(world).text_for(member)

    for text in readings(table.ann):
        assert "Windy." in text
        assert "Polytheism" in text
        assert SECRET not in text
        assert "d20: " not in text
    for text in readings(table.gm):
        assert f"{SECRET} one" in text
        assert f"{SECRET} two" in text
    assert "d20: 11" in readings(table.gm)[0]


@pytest.mark.slow
@pytest.mark.same_on_postgres
def test_a_gm_elsewhere_reaches_nothing_through_their_own_campaign(table):
    ids = routes.ids(table)
    rival = start_campaign(name="Mine", game="machinations", user=table.person("rival"))
    visitor = Visitor(rival)
    for route in routes.FOR_MEMBERS | routes.FOR_THE_GM:
        if re.search("<(sector|world|leg)>", route):
            url = address(route, ids | {"campaign": rival.campaign_id})
            assert set(visitor.statuses(url).values()) <= {404, 405}, route
