import pytest

from campaign.crews.models import Campaign
from campaign.ledger.audit import discrepancies
from tests.table import browser_of


@pytest.mark.slow
def test_one_button_loads_a_campaign_in_the_middle_of_a_shore_leave(table):
    page = browser_of(table.ann).post("/demo/", follow=True)
    demo = Campaign.objects.last()
    assert [each.state for each in demo.sessions.all()] == ["planned", "shore-leave", "settled"]
    assert "evaporates when shore leave ends" in page.text
    assert "Level 2: choices waiting" in page.text
    assert not list(discrepancies(demo))
