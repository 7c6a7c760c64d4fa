"""A story reward's form follows its kind, and the draft of the recap follows the rewards."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_a_reward_is_logged_and_told(demo):
    gm = demo
    gm.press("Open the session")
    gm.press("Close it and open the session")
    gm.page.get_by_text("Story reward", exact=True).click()
    gm.choose("The crew gains", "A deferred payment")
    expect(gm.page.get_by_label("Steps of standing")).to_be_hidden()
    gm.fill("Or someone new", "Baron Zed")
    gm.fill("Amount promised", 500)
    gm.press("Log story reward")
    gm.sees("Baron Zed promised to pay 500 gp later.", within=".markdown:has-text('Baron')")
