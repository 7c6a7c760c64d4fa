"""Forms that are refused and sent again, tapped twice, or sent after Back."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.table import PASSWORD

pytestmark = pytest.mark.slow


def go_back(person):
    person.page.go_back()
    person.page.wait_for_load_state()


def loot_of(person, name):
    return person.page.locator(".payout tr", has_text=name).inner_text().split()[-2]


def test_unticking_an_award_outlasts_a_refusal(gm):
    gm.recruit("Ace", "Bolt")
    gm.open_session("A Heist")
    gm.follow("End the session")
    gm.fill("Hours played", 0)
    gm.fill("Loot in gp", 3000)
    gm.press("End and pay out")
    gm.sees("1,500 gp")

    gm.follow("Correct the payout")
    gm.page.locator("[name$=-awarded]:visible").uncheck()
    gm.fill("Loot in gp", 1000)
    gm.fill("Hours played", "")
    gm.press("Post the correction")
    gm.sees("This field is required")
    expect(gm.page.locator("[name$=-awarded]:visible")).not_to_be_checked()
    gm.fill("Hours played", 0)
    gm.press("Post the correction")
    gm.sees("Corrected")
    assert loot_of(gm, "Ace") == "500"


def test_a_character_that_is_refused_for_want_of_a_name_can_be_given_one(gm):
    gm.start_building("", "Killer")
    gm.press("Finish")
    gm.press("Join the crew")
    gm.sees("name", within="[role=alert]")
    gm.fill("Name", "Zed")
    gm.press("Join the crew")
    gm.sees("Zed has joined the crew")


def test_another_button_after_back_is_a_new_request(demo):
    demo.open_story("Generators")
    demo.press("A week in port")
    week = demo.page.url
    go_back(demo)
    demo.press("A patron now")
    assert "/encounters/" in demo.page.url
    assert demo.page.url != week
    expect(demo.page.locator("body")).not_to_contain_text("already sent")


def test_the_same_grant_after_back_is_made_once(gm):
    gm.grant("The crew purse", Money=100)
    gm.sees("was granted 100 gp")
    go_back(gm)
    gm.fill("Money", 100)
    gm.fill("Reason", "Well played")
    gm.press("Apply")
    gm.sees("sent twice, and done once")
    assert gm.page.locator("main").inner_text().count("was granted 100 gp") == 1


def test_a_double_tap_sends_a_form_once(gm, someone):
    ann = someone(PHONE)
    ann.page.goto(gm.invite())
    ann.fill("Username", "eager")
    ann.fill("Password", PASSWORD)
    sent = []
    ann.page.on("request", lambda request: request.method == "POST" and sent.append(request))
    ann.page.get_by_role("button", name="Join the crew").evaluate(
        "button => { button.click(); setTimeout(() => button.click(), 15); }"
    )
    ann.sees("Welcome aboard")
    assert len(sent) == 1


def test_real_dice_that_were_used_cannot_be_used_again_after_back(gm, someone):
    home = gm.page.url
    gm = someone(storage_state=gm.page.context.storage_state(), service_workers="allow")
    gm.page.goto(home)
    gm.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    gm.tab("Table")
    gm.press("Use real dice")
    gm.page.locator("form.dice [name=expression]").fill("1d20 + 1d8")
    gm.press("Roll")
    for face in (18, 7):
        gm.fill("It shows", face)
        gm.press("Next")
    gm.sees("25")
    go_back(gm)
    gm.fill("It shows", 2)
    gm.press("Next")
    gm.sees("That roll is already made")
    expect(gm.page.locator("main").get_by_text("1d20 + 1d8")).to_have_count(1)


def test_back_shows_a_page_and_not_the_fragment_that_it_last_polled_for(gm):
    gm.follow("Settings", "News in Discord")
    gm.page.evaluate("fetch(location, {headers: {'HX-Request': 'true'}}).then((r) => r.text())")
    gm.tab("Crew")
    go_back(gm)
    gm.sees("Discord", within="h1")
