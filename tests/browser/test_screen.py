"""The demo's adventure, run from the GM screen and watched on a player's phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.person import PHONE

pytestmark = pytest.mark.slow


def test_a_night_is_run_from_opening_to_payout_on_one_page(demo, someone):
    gm = demo
    home = gm.page.url
    ann = someone(PHONE).sign_up(gm.invite(), "ann")
    gm.page.goto(f"{home}screen/")
    panel = gm.page.frame_locator("#side-panel iframe")
    shown = ann.page.get_by_role("dialog")

    gm.press("Open the session")
    panel.get_by_role("button", name="Close it and open the session").click()
    gm.sees("End the session")
    gm.press("Close")
    gm.follow("Edit: Repossession")
    panel.get_by_label("Title").press("Escape")
    expect(gm.page.locator("#side-panel")).to_be_hidden()
    gm.follow("Edit: Settling up")
    panel.get_by_label("Title").fill("The reckoning")
    panel.get_by_role("button", name="Save").click()
    expect(gm.page.locator("#side-panel")).to_be_hidden()
    gm.sees("The reckoning", within="#plan")
    assert "The reckoning" not in gm.page.evaluate("JSON.stringify(localStorage)")

    gm.press("Show to players: Policy 7741")
    expect(shown).to_contain_text("Date of loss")
    assert violations(ann.page, "#shown") == []
    gm.press("Take back: Policy 7741")
    expect(shown).to_be_hidden()
    gm.press("Show to players: Dunk’s map")
    shown.get_by_role("link", name="It stays in your journal").click()
    ann.sees("canteen menu", within="main")

    gm.follow("Start the fight: Bailiffs at the Airlock")
    panel.get_by_role("button", name="Start the fight").click()
    expect(gm.page.locator("#side-panel")).to_be_hidden()
    gm.sees("Mr Gristle", within="#tracker .order")
    gm.unfold("Run the fight")
    gm.press("End the fight")
    gm.press("Travel: Myrix Prime")
    gm.press("Reveal: The palladium run")
    gm.press("Pay the job: The palladium run")
    gm.sees("6,000 gp", within="#at-a-glance")
    assert violations(gm.page) == []

    gm.follow("End the session")
    panel.get_by_label("Hours").fill("3")
    panel.get_by_role("button", name="End and pay out").click()
    for told in (
        "left Ormola for Myrix Prime",
        "Dunk’s map came to light",
        "Bailiffs at the Airlock",
    ):
        expect(panel.locator("main")).to_contain_text(told)
    assert gm.page.url == f"{home}screen/"
    expect(shown).to_be_hidden()
