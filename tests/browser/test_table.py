"""What only a browser shows of rolling: choices that follow each other, and keeping one's place."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE

pytestmark = pytest.mark.slow


def test_the_shot_starts_afresh_when_the_weapon_changes(owner):
    owner.press("Try Mother")
    owner.tab("Crew")
    owner.follow("Warrant Officer Okonkwo", "Attack")
    shot = owner.page.get_by_role("combobox", name="Shot")
    shot.select_option("automatic")
    owner.page.get_by_role("combobox", name="With").select_option(index=1)
    expect(shot).to_have_value("")
    expect(owner.page.locator("#chance")).to_contain_text("Chance")


def test_a_phone_keeps_its_place_and_its_typing(demo):
    page = demo.page
    page.set_viewport_size(PHONE)
    demo.follow("Sheet", "Skills")
    tinker = page.get_by_role("button", name="Roll Tinker")
    tinker.scroll_into_view_if_needed()
    page.evaluate("scrollBy(0, 100)")
    top = page.evaluate("scrollY")
    tinker.dblclick()
    demo.sees("Tinker", "against 1", within=".roll-card")
    assert page.evaluate("scrollY") == top > 0
    expect(page.locator(".purse")).to_be_in_viewport()

    demo.press("Dismiss")
    page.get_by_role("link", name="Odds and modifier for Tinker").click()
    demo.fill("Modifier", 2)
    demo.sees("1/2 (50.0%)", within="dialog")
    demo.press("Roll it")
    demo.sees("against 3", within=".roll-card")
    assert page.evaluate("scrollY") == top
    expect(tinker).to_be_in_viewport()
    demo.tab("Table")
    expect(page.locator(".lines li", has_text="Tinker")).to_have_count(2)

    page.go_back()
    demo.follow("Bio", "Write")
    demo.fill("Biography", "Half a thought")
    with page.expect_event("dialog") as asked:
        demo.follow("Cancel")
    assert asked.value.type == "beforeunload"


def test_enter_in_the_starship_builder_saves_nothing(gm):
    gm.follow("Settings")
    gm.page.get_by_role("checkbox", name="Fleet battles").check()
    gm.press("Save")
    gm.tab("Table")
    gm.follow("The fleet", "Build a ship", "Wren")
    gm.fill("Name", "Skylark")
    gm.page.keyboard.press("Enter")
    gm.sees("Skylark", within="#live")
    gm.sees("Build a ship", within="h1")
