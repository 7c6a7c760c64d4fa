"""The demo's week between two sessions, played on a phone and wound up by the GM."""

import pytest

from tests.browser.accessibility import violations
from tests.browser.person import PHONE

pytestmark = pytest.mark.slow


def test_a_week_goes_from_a_choice_and_a_vote_to_the_next_sessions_plan(demo, someone):
    gm = demo
    home = gm.page.url
    ann = someone(PHONE).sign_up(gm.invite(), "ann")
    gm.tab("Crew")
    gm.follow("Vesper Quill")
    gm.page.goto(f"{gm.page.url}hand-over/")
    gm.page.get_by_label("Played by").select_option(index=2)
    gm.page.locator("main button.primary").click()

    ann.page.goto(home)
    ann.follow("To the port")
    ann.page.get_by_text("Work a contact", exact=True).click()
    ann.choose("Who?", "The Duchess")
    assert violations(ann.page) == []
    ann.press("Do this: Work a contact")
    ann.sees("Leave 40 gp unspent")
    ann.press("Vote for this: Work it off")
    ann.follow("Talk (1): Work it off")
    ann.page.get_by_label("Say something").fill("I like my kneecaps.")
    ann.press("Post")
    ann.sees("I like my kneecaps.", within="#talk")

    gm.page.goto(home)
    gm.follow("Last Orders at the Event Horizon", "Close shore leave")
    gm.press("Close shore leave")
    gm.sees("Reopen shore leave")
    ann.page.goto(f"{home}port/")
    ann.sees("Waiting for the GM")

    gm.page.goto(f"{home}inbox/")
    gm.press("Accept all")
    gm.sees("Nothing waits for you")
    gm.press("Plan next session")
    gm.sees("Work it off", within="main")
    ann.page.goto(home)
    ann.sees("YOUR SHORE LEAVE AFTER", "the Duchess", within=".news")
