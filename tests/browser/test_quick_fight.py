"""How few taps a fight takes, and what a second tap does."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.person import PHONE

pytestmark = pytest.mark.slow

CREW = """
from campaign.characters.services import health, revisions
from campaign.crews.models import Campaign
from tests.table import KILLER
gm, ann = Campaign.objects.get(pk={}).members.all()
for name in ("Ace", "Bolt", "Cinder", "Dash"):
    made = revisions.create(name=name, build=KILLER, player=ann, by=gm)
    health.add_modifier(character=made, target="max_hit_points", amount=500, label="Luck", by=gm)
"""


def whose_turn(person):
    person.page.wait_for_selector(".turn.up, .board > .callout")
    return person.page.locator(".turn.up h3").all_inner_texts()


def test_three_rounds_against_six_goons_take_the_gm_under_60_taps(site, gm, someone):
    """Nobody falls, and the GM picks a target for every goon, so no tap is saved by luck."""
    campaign = gm.page.url.split("/")[-2]
    ann = someone(PHONE).sign_up(gm.invite(), "ann")
    site.manage("shell", "--no-imports", "-c", CREW.format(campaign))
    ann.tab("Table")
    gm.tab("Table")

    gm.taps = 0
    gm.press("New fight")
    gm.follow("Add enemies")
    gm.choose("Enemy", "Security Guard (2 HD, 25 XP)")
    gm.fill("How many", 6)
    gm.taps += 4  # To open the list and pick from it, and to reach the field and type in it.
    gm.press("Add enemies")
    gm.follow("Start the fight")
    gm.press("Start the fight")
    attacks = 0
    for _ in range(3 * 5):
        if "Security Guard" in whose_turn(gm)[0]:
            for goon in range(6):
                gm.tap(gm.page.locator("[data-target]").nth(1 + goon % 3))
                gm.tap(gm.page.locator(".attacks .primary"))
                attacks += 1
            gm.press("End the group’s turn")
        else:
            [turn] = whose_turn(gm)
            ann.sees(turn, within=".turn.up")
            ann.press("Defend")
            ann.press("End turn")
            expect(gm.page.locator(".turn.up h3")).not_to_have_text(turn)
    gm.sees("ROUND 4", within=".heading")
    gm.unfold("Run the fight")
    gm.press("End the fight")
    assert (attacks, gm.taps) == (18, 50)


def test_a_double_tap_is_one_attack_and_a_refresh_keeps_choices(demo, someone, owners_cookies):
    gm = demo
    gm.tab("Table")
    gm.follow("Bailiffs at the Airlock", "Start the fight")
    gm.press("Start the fight")
    gm.follow("Bailiffs 1")
    if gm.front.get_by_role("button", name="Go now").count():
        gm.press("Go now")
    else:
        gm.press("Close")
    other = someone(storage_state=owners_cookies)
    other.page.goto(gm.page.url)

    target = gm.page.locator("[data-target]").nth(2)
    gm.tap(target)
    chosen = target.get_attribute("id")
    gm.unfold("Damage or heal Mr Gristle")
    expect(gm.page.locator(".life[open] [name=points]")).to_be_focused()
    gm.page.keyboard.type("1")
    other.press("d20")
    gm.sees("rolled d20", within=".log")
    expect(gm.page.locator(f"#{chosen}")).to_be_checked()
    gm.page.keyboard.type("0\n")
    gm.sees("Mr Gristle takes 10", within=".log")

    gm.page.wait_for_selector("html:not(.is-sending)")
    gm.page.locator(".attacks button:enabled").first.dblclick(delay=60)
    gm.page.wait_for_selector("html:not(.is-sending)")
    assert gm.page.locator(".log").text_content().count(" attacks ") == 1
    assert violations(gm.page) == []

    # A refresh that arrives in the middle of a tap waits for it.
    gm.page.get_by_text("Run the fight").hover()
    gm.page.mouse.down()
    with gm.page.expect_response(lambda answer: "since=" in answer.url and answer.status == 200):
        other.press("d12")
    other.sees("rolled d12", within=".log")
    gm.page.mouse.up()
    gm.sees("rolled d12", within=".log")
    expect(gm.page.get_by_role("button", name="End the fight")).to_be_visible()
