import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE

pytestmark = pytest.mark.slow


def roll(person, *faces):
    for sides, face in faces:
        person.sees(f"Roll a d{sides}", within="#move-dialog h1")
        person.fill("It shows", face)
        person.press("Next")


def test_a_gm_and_a_player_fight_to_the_end_and_find_the_kills_in_the_payout(gm, someone):
    ann = someone(PHONE).sign_up(gm.invite(), "ann")
    ann.recruit("Tank", strength=18)
    ann.tab("Table")
    ann.press("Use real dice")
    gm.open_session("Last Orders")
    gm.tab("Table")
    gm.press("Use real dice")

    gm.follow("The bestiary")
    gm.press("Fight: Clone Mercenary")
    gm.fill("How many", 2)
    gm.press("Add enemies")
    gm.follow("Add enemies")
    gm.choose("Enemy", "Grun Hound (3 HD, 50 XP)")
    gm.tick("Hidden from the players")
    gm.press("Add enemies")
    gm.follow("Start the fight")
    gm.press("Start the fight")
    roll(gm, (20, 10), (20, 15), (20, 1))

    # Neither of them reloads the page from here on, except by acting.
    ann.sees("Clone Mercenary 1 and 1 more are up")
    gm.tick("All 2 attack, while they can")
    gm.tap(gm.page.locator(".attacks .primary"))
    roll(gm, (20, 2), (20, 3))
    gm.press("End the group’s turn")

    ann.sees("Tank’s turn", "2 actions left")
    ann.sees("55%", within=".attacks")  # +4 has to beat 13.
    ann.follow("More ways with Unarmed")
    ann.fill("Modifier", 1)
    ann.sees("Chance: 3/5")
    ann.press("Attack")
    roll(ann, (20, 10), (2, 1))
    gm.sees("Clone Mercenary 1 is down")
    ann.sees("0 attacks left")
    ann.sees("Hit", "Tank → Clone Mercenary 1", within=".latest-results")
    ann.press("End turn")
    gm.sees("Grun Hound’s turn")
    gm.follow("Tank", "Attack")  # Out of turn, as the GM may.
    gm.press("Attack")
    roll(gm, (20, 20), (2, 2))
    ann.sees("Waiting for the GM")
    assert "Grun" not in ann.page.content()

    gm.sees("Grun Hound’s turn")
    gm.follow("Grun Hound")
    gm.press("Reveal")
    ann.sees("Grun Hound is up")
    gm.press("Undo: Grun Hound: Reveal")
    expect(ann.page.locator("body")).not_to_contain_text("Grun")
    gm.unfold("Run the fight")
    gm.follow("Deal damage")
    gm.fill("Damage", 13)
    gm.tick("Grun Hound")
    gm.press("Deal damage")
    gm.press("End the fight")
    ann.sees("The fight is over")

    gm.tick("Grun Hound: 1 × 3 HD goon, 50 XP (hidden)")
    gm.press("Add to Last Orders")
    gm.tab("Home")
    gm.follow("End the session")
    gm.fill("Hours played", 0)
    gm.sees("Clone Mercenary: 2 × 1 HD cannon fodder, 4 XP", "Grun Hound: 1 × 3 HD goon, 50 XP")
    gm.sees("XP: 54", within=".payout")
