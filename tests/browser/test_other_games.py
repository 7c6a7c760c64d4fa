"""Each of the other games, from an empty campaign through an award to a purchase."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE

pytestmark = pytest.mark.slow


def start(owner, someone, game):
    """The owner runs a new campaign. Returns a player who has joined it on a phone."""
    owner.fill("Campaign name", "Tuesdays")
    owner.choose("Game", game)
    owner.press("Start as the GM")
    return someone(PHONE).sign_up(owner.invite(), "player")


def end_the_session(gm, *previewed):
    gm.follow("End the session")
    gm.sees(*previewed, within="#preview")
    gm.press("End and pay out")
    gm.sees("Recap")


def test_the_game_with_no_name(owner, someone):
    gm = owner
    ann = start(owner, someone, "The Game With No Name")
    ann.follow("Build a character")
    for label, typed in {"Name": "Unnamed", "Power": 2, "Intellect": 10, "Focus": 2}.items():
        ann.fill(label, typed)
    ann.sees("0 to place · 30 DP left")
    ann.press("Next")
    ann.press("Add Physical Impairment")
    ann.press("Add it")
    ann.sees("46 DP left")
    ann.press("Paranormal")
    for left in (21, 11, 1):
        ann.press("Add Magic")
        expect(ann.page.locator("#budget")).to_have_text(f"{left} DP left")
    ann.sees("Magic 2 → 3", "DP left 11 → 1", within=".differences")
    ann.press("Join the crew")
    ann.sees("Magic 3", "1,000 GC")

    gm.tab("Shop")
    gm.follow("Add a ware")
    for label, typed in {
        "Name": "Zap Gun",
        "Price in GC": "1,200",
        "Skill": "shoot",
        "Damage Modifier": "+2",
    }.items():
        gm.fill(label, typed)
    gm.press("Save")
    gm.open_session("The Laundrette")
    gm.press("+1 Yang for Unnamed")
    gm.page.get_by_text("Loot", exact=True).click()
    gm.fill("Loot in GC", "500 Crowns")
    gm.press("Log loot")

    ann.follow("Skills", "Odds and modifier for Magic")
    ann.fill("Yin or Yang", 1)
    ann.sees("Chance: 1/3 (33.3%)")  # Focus 3 is 1 in 2, and Magic 4 is 2 in 3.
    ann.press("Roll")
    ann.sees("Unnamed tried Magic", "0 Yang")
    end_the_session(gm, "5", "500 GC")

    ann.tab("Home")
    ann.follow("Spend DP")
    ann.press("Add Shoot")
    ann.sees("4 DP left")
    ann.press("Save")
    ann.tab("Shop")
    ann.follow("Homebrew", "Zap Gun")
    ann.press("Buy")
    ann.sees("Bought Zap Gun for 1,200 GC", "300 GC")
    ann.tab("Home")
    ann.follow("Sheet", "Skills", "Odds and modifier for Shoot")
    ann.sees("4 or less")


def test_mother(owner, someone):
    mother = owner
    ann = start(owner, someone, "Mother")
    mother.tab("Home")
    mother.follow("Settings")
    mother.fill("Starting XP", 10)
    mother.press("Save")
    mother.sees("Mother’s tools")

    ann.follow("Build a character")
    for label, typed in {"Name": "Vasquez", "Accuracy": 3}.items():
        ann.fill(label, typed)
    for liability in ("Costly", "Slow"):
        ann.tick(liability)
    ann.sees("0 to place · 1 free asset")
    ann.fill("Search assets", "fast")
    ann.press("More Fast")
    ann.sees("Speed 4 → 8")
    ann.press("Join the crew")
    ann.sees("Vasquez has joined", "10 XP", "8 ft")

    mother.open_session("The Distress Call")
    mother.choose("Enemy", "Warrior (29 XP)")
    mother.press("Log defeated enemies")
    end_the_session(mother, "29")

    ann.tab("Shop")
    ann.follow("Weapons", "Pulse Rifle")
    ann.press("Buy")
    ann.sees("Bought Pulse Rifle for 15 XP", "24 XP")
    ann.press("More")
    ann.follow("Advances")
    ann.press("Buy Endurance")
    ann.follow("‹ Vasquez", "Attack")
    ann.choose("Target", "Queen (12 ft)")
    ann.fill("Distance in feet", 20)
    ann.sees("To hit 24 · Chance: 5/72")
    ann.press("Roll it")
    ann.follow("‹ Vasquez", "Gear")
    ann.sees("96/99 loaded")
    ann.follow("Stats")
    ann.press("Damage")
    ann.fill("Damage", 5)
    ann.press("Take the damage")
    ann.sees("Destabilized.", "99/128")
    ann.press("Try to stabilize")
    ann.sees("fights to hold on")
