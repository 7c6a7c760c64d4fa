"""The switch for play between sessions, and its offer to the GM of an older campaign."""

import pytest

from campaign.crews.models import Campaign
from tests.table import Table, api_of, browser_of, fresh, said


@pytest.mark.parametrize("game", ["machinations", "nameless", "mother"])
@pytest.mark.parametrize(("answer", "is_on"), [("switch-downtime-on", 1), ("decline-downtime", 0)])
def test_an_older_campaigns_gm_is_offered_it_once(db, game, answer, is_on):
    table = Table(game)
    gm = browser_of(table.gm)
    home = table.url("campaign")
    assert "No thanks" not in said(gm.get(home))
    Campaign.objects.update(has_downtime=None)
    assert "No thanks" in said(gm.get(home))
    assert "No thanks" not in said(browser_of(table.ann).get(home))
    gm.post(table.url(answer))
    gm.post(table.url("decline-downtime"))  # From an old tab.
    assert fresh(table.campaign).has_downtime == is_on
    assert "No thanks" not in said(gm.get(home))


def test_the_settings_page_and_the_api_switch_it(table):
    url = f"/api/v1{table.url('campaign')}"
    api = api_of(table.gm)
    assert api.patch(url, {"has_downtime": False}).json()["has_downtime"] is False
    assert api.patch(url, {"name": "Renamed"}).json()["has_downtime"] is False
    sent = {"name": "Renamed", "newcomer_xp": 0, "has_downtime": "on"}
    browser_of(table.gm).post(table.url("settings"), sent)
    assert api.get(url).json()["has_downtime"] is True
