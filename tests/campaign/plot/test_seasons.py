"""Many sessions of random play, with everything accepted. Run with `-s` to read the story."""

from random import Random, SystemRandom

import pytest

from tests.campaign.addresses import API, SECRET
from tests.campaign.plot.season import Season
from tests.table import Table, api_of, browser_of

PAGES = ["campaign", "galaxy", "clocks", "jobs", "contacts", "journal", "timeline", "activity"]
ROUTES = ["clocks", "headlines", "contacts", "jobs", "notes", "activity", "notices", "rumours"]


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    dice = Random(20)
    monkeypatch.setattr(SystemRandom, "getrandbits", lambda self, bits: dice.getrandbits(bits))


def all_that_players_read(table):
    browser = browser_of(table.ann)
    api = api_of(table.ann)
    campaign = table.campaign
    for name in PAGES:
        yield browser.get(table.url(name), follow=True)
    for world in campaign.worlds.seen_by(table.ann):
        yield browser.get(world.get_absolute_url())
    for route in ROUTES:
        page = f"{API}campaigns/{campaign.pk}/{route}/"
        while page:
            yield (response := api.get(page))
            page = response.json()["next"]


@pytest.mark.slow
@pytest.mark.same_on_postgres
@pytest.mark.parametrize(("game", "weeks"), [("machinations", 30), ("nameless", 8), ("mother", 8)])
def test_a_season_keeps_the_ledger_and_the_secrets_and_never_buries_the_gm(db, game, weeks):
    table = Table(game)
    campaign = table.campaign
    season = Season(table, seed=game)
    for _ in range(weeks):
        season.play_a_week()
        assert len(season.proposed) <= 5
        assert campaign.threads.filter(is_over=False).count() <= 8
        assert campaign.fights.prepared().count() <= 4
        assert campaign.jobs.kept().filter(note__secret=True, state="offered").count() <= 3
        assert campaign.jobs.kept().filter(state="offered").count() <= 10
    print("\n".join(season.story))
    assert table.is_balanced
    assert game != "machinations" or campaign.downtimes.filter(verdict="accepted").count() > weeks
    accepted = campaign.consequences.accepted()
    assert len({each.thread.kind for each in accepted}) >= weeks // 3
    assert any(SECRET in each.words.text for each in accepted)
    for response in all_that_players_read(table):
        assert response.status_code == 200
        assert SECRET not in response.text, response.request["PATH_INFO"]
