import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE

pytestmark = pytest.mark.slow


def test_from_a_new_sector_to_a_revealed_world_to_an_animal_in_a_fight(gm, someone):
    ann = someone(PHONE).sign_up(gm.invite(), "ann")
    ann.recruit("Tank")

    gm.open_story("Galaxy")
    gm.follow("Roll a sector")
    gm.fill("Name", "The Reach")
    gm.fill("Seed", "000000000000000000000227aa761666")  # A full seed is the same for all.
    gm.page.locator("main button.primary").click()
    gm.sees("Solion")
    ann.open_story("Galaxy")
    ann.sees("The Reach")
    assert "Solion" not in ann.page.content()

    gm.page.locator("main svg a", has_text="Solion").focus()
    gm.page.keyboard.press("Enter")
    gm.sees("Slavers watch the arrivals gate")
    gm.press("Reveal")
    ann.page.reload()
    ann.follow("Solion")
    ann.sees("Jungle")
    assert "Slavers" not in ann.page.content()

    gm.press("Make a table")
    fight = gm.page.get_by_role("button", name="Fight").first
    animal = fight.get_attribute("aria-label").removeprefix("Fight: ")
    fight.click()
    gm.follow("Start the fight")
    gm.press("Start the fight")
    ann.tab("Table")
    ann.sees("Tank", animal, within=".order")
    gm.page.locator(".order .foe a").first.click()
    gm.follow("Attack")
    gm.press("Attack")
    expect(ann.page.locator(".log")).to_contain_text("attacks Tank")


def test_a_quadrant_shows_its_names_on_a_phone(gm):
    gm.page.set_viewport_size(PHONE)
    gm.open_story("Galaxy")
    gm.follow("Roll a sector")
    gm.fill("Name", "The Deep")
    gm.page.get_by_label("A whole quadrant").check()
    gm.press("Roll it")
    name = gm.page.locator(".starmap .world-name").first
    assert name.is_visible()
    assert name.bounding_box()["height"] >= 11
    assert gm.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_player_proposes_a_voyage_and_the_gm_confirms_it(gm, someone):
    ann = someone(PHONE).sign_up(gm.invite(), "ann")
    ann.recruit("Tank")
    gm.open_story("Galaxy")
    gm.follow("Roll a sector")
    gm.fill("Name", "The Reach")
    gm.fill("Seed", "000000000000000000000227aa761666")
    gm.press("Roll it")
    star_map = gm.page.url
    for at, button in enumerate(("Travel here", "Reveal")):
        gm.page.goto(star_map)
        gm.page.locator(".destinations a").nth(at).click()
        gm.press(button)

    ann.page.goto(gm.page.url)
    ann.follow("Plan a voyage")
    fare = ann.page.locator("option[value=stateroom]").first.inner_text().split(": ")[1]
    ann.page.get_by_label("Class").first.select_option("stateroom")
    expect(ann.page.locator("#bill li").last).to_have_text(f"In all{fare}")
    ann.press("Propose this voyage")
    gm.tab("Home")
    gm.page.get_by_role("button", name="Confirm").click()
    gm.sees(f"Paid: {fare} from Tank")
