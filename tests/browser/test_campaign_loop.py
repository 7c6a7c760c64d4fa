import pytest
from playwright.sync_api import expect

from tests.browser.deadlines import let_the_deadline_pass
from tests.browser.person import PHONE
from tests.table import PASSWORD

pytestmark = pytest.mark.slow

CREW = {"Ace": "Killer", "Bolt": "Expert", "Cog": "Scholar", "Łucja 🚀 <b>": "Killer"}
WEAPON = "High Calibre Pistol"


def payout_row(gm, name):
    return gm.page.locator(".payout tr", has=gm.page.get_by_role("rowheader", name=name))


@pytest.mark.database
def test_the_books_own_example_from_invitation_to_level_up(site, gm, someone):
    gm.press("Invite players")
    link = gm.page.get_by_label("Invitation link").first.input_value()
    players = [someone(PHONE, timezone_id="America/New_York").sign_up(link, "p") for _ in CREW]
    for player, (name, character_class) in zip(players, CREW.items(), strict=True):
        player.start_building(name, character_class)
        player.press("Finish")
        player.press("Join the crew")
        player.sees(f"{name} has joined the crew.", "750 gp")

    # 300 XP of kills, 300 for the loot, 200 for the hours and 200 for the win, among four.
    gm.open_session("The Book's Example")
    gm.page.locator("summary", has_text="Kills").click()
    gm.fill("How many", 3)
    gm.fill("Hit Dice", 5)
    gm.press("Log kills")
    gm.follow("End the session")
    gm.fill("Hours played", 2)
    gm.choose("The adventure", "Win (+200 XP)")
    gm.fill("Loot in gp", "3,000")
    gm.fill("Shore leave ends", "2099-07-01T19:00")
    for name in CREW:
        expect(payout_row(gm, name).get_by_role("cell")).to_have_text(
            ["XP: 250", "750 gp"], use_inner_text=True
        )
    gm.press("End and pay out")
    gm.sees("About to evaporate")

    # 750 gp to start with, a stipend of 50 and a share of 750.
    ace = players[0]
    ace.tab("Home")
    ace.sees("1,550 gp", "250 XP", "All of it evaporates", "15:00 EDT")
    ace.follow("Go shopping")
    ace.fill("Search the shop", "pistol high")
    expect(ace.page.locator(".wares > li")).to_have_count(1)
    ace.page.get_by_role("button", name=f"Buy {WEAPON}").dblclick(delay=100)
    ace.sees("1,450", within="#purse")
    ace.press(f"Undo buying {WEAPON}")
    ace.sees("1,550", within="#purse")
    ace.follow(WEAPON)
    ace.press("Buy")
    ace.sees(f"Bought {WEAPON} for 100 gp.", "1,450 gp")

    usernames = []
    home = ace.page.get_by_role("link", name="The Long Con").get_attribute("href")
    for player in players:
        player.follow("Account of")
        usernames.append(player.page.locator("h1").inner_text())
        player.press("Sign out")
    gm.follow("Change the deadline")
    let_the_deadline_pass(site, gm, "The Book's Example")

    ace.page.goto(home)
    ace.fill("Username", usernames[0])
    ace.fill("Password", PASSWORD)
    ace.press("Sign in")
    ace.sees(f"Ace earned 250 XP and bought {WEAPON}, then blew 1,450 gp")
    ace.tab("Crew")
    expect(ace.page.locator(".cards .money")).to_have_text(["0 gp"] * 4)
    ace.follow("Ace")
    ace.sees(WEAPON, within=".items")

    # 250 + 1,750 is a Killer's second level exactly, and short of a Scholar's 2,250.
    gm.page.goto(home)
    gm.open_session("The Sequel")
    gm.follow("End the session")
    gm.fill("Hours played", 0)
    gm.press("Add a row: Bonus XP")
    gm.fill("XP", "1,750")
    gm.choose("Each or shared", "Each")
    expect(payout_row(gm, "Ace")).to_contain_text("up to level 2")
    gm.press("End and pay out")
    expect(payout_row(gm, "Ace")).to_contain_text("Reached level 2")
    expect(payout_row(gm, "Cog").get_by_role("rowheader")).to_contain_text("Level 1")
    ace.tab("Home")
    ace.sees("Level 2: choices waiting")
    assert "The books balance" in site.manage("audit")


def test_the_ending_page_keeps_what_was_typed_as_rows_are_added_and_refused(demo):
    demo.press("Open the session")
    demo.press("Close it and open the session")
    demo.follow("End the session")
    demo.fill("Hours played", "1.5")
    demo.fill("Loot in gp", "100")
    demo.press("Add a row: Loot")
    second = demo.page.get_by_label("Loot in gp").nth(1)
    second.fill("1,5")
    demo.sees("Loot in gp:", within="#preview")
    demo.press("End and pay out")
    expect(demo.page.get_by_role("alert").first).to_contain_text("1,5")
    expect(second).to_have_value("1,5")

    second.fill("600")
    oolong = demo.page.get_by_role("group", name="Dr Oolong")
    oolong.get_by_label("Loot share").select_option("half")
    expect(payout_row(demo, "Dr Oolong")).to_contain_text("100 gp")
    expect(payout_row(demo, "Vesper Quill")).to_contain_text("200 gp")
    demo.press("End and pay out")
    demo.sees("Spend it or lose it")

    demo.follow("Close shore leave")
    demo.press("Close shore leave")
    demo.sees("with 700 gp of loot")
    demo.press("Reopen shore leave")
    demo.sees("the money is back")
