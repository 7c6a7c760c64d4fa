import pytest
from playwright.sync_api import expect

from tests.browser.deadlines import let_the_deadline_pass
from tests.browser.person import PHONE

pytestmark = pytest.mark.slow

CREW = {"Ace": 150, "Bolt": 100, "Cog": 30}


def test_three_players_pool_a_deposit_and_a_standing_order_pays_while_they_are_away(
    site, gm, someone
):
    link = gm.invite()
    ace, bolt, cog = players = [someone(PHONE).sign_up(link, "p") for _ in CREW]
    for player, name in zip(players, CREW, strict=True):
        player.recruit(name)

    # 2,000 x (1 + 0.2 for the drive + 0.1 for the controls) + 100 x Scale 2.
    ace.tab("Shop")
    ace.press("More")
    ace.follow("Shipyard")
    ace.fill("Name", "Bad Penny")
    ace.choose("Weapon 1", "High Calibre Pistol")
    ace.tick("Warp Drive")
    ace.sees("2,800 gp", within="#running")
    expect(ace.page.locator("#preview [src*=warp-drive]")).to_be_in_viewport()
    ace.page.get_by_text("Take a loan").click()
    ace.press("Chip in for the deposit")
    for player, amount in zip(players, CREW.values(), strict=True):
        player.tab("Home")
        player.follow("Chip in")
        player.fill("Amount", amount)
        player.press("Chip in")
    cog.sees("280 gp pledged of 280 gp")
    cog.press("Buy it")
    cog.sees("280 gp paid of 5,600 gp", "Ace\n150 gp", "Cog\n30 gp")

    bolt.tab("Shop")
    bolt.press("More")
    bolt.follow("Standing orders")
    bolt.choose("Every shore leave", "Pay what is due on Bad Penny")
    bolt.press("Add the order")
    bolt.tab("Ship")
    bolt.page.get_by_role("button", name="Turret 1").click()
    bolt.sees("Bolt", within=".turret-room")
    bolt.page.get_by_role("link", name="Open the hold").click()
    expect(bolt.page.locator("#hold")).to_be_visible()
    bolt.page.get_by_role("link", name="Stats", exact=True).click()
    bolt.press("Lose Hit Points")
    bolt.sees("High Calibre Pistol")
    expect(bolt.page.locator(".gauge.hit-points .big")).to_have_text("13")
    for player in players:
        player.follow("Account of")
        player.press("Sign out")

    gm.open_session("Maiden Voyage")
    gm.follow("End the session")
    gm.fill("Hours played", 1)
    gm.press("End and pay out")
    gm.follow("Close shore leave")
    gm.sees("Bolt paid 280 gp towards Bad Penny")
    gm.follow("Not yet")
    session = gm.page.url
    gm.follow("Set a deadline")
    let_the_deadline_pass(site, gm, "Maiden Voyage")
    gm.page.goto(session)
    gm.sees("Bolt paid 280 gp towards Bad Penny", "blew 420 gp")
    gm.tab("Crew")
    gm.follow("Loans")
    gm.sees("560 gp paid of 5,600 gp", "Bolt\n380 gp", "Nothing is due now")
    assert "The books balance" in site.manage("audit")
