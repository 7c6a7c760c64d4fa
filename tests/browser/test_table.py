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
    sheet = page.url
    tinker = page.get_by_role("button", name="Roll Tinker")
    tinker.scroll_into_view_if_needed()
    page.evaluate("scrollBy(0, 100)")
    top = page.evaluate("scrollY")
    tinker.dblclick()
    demo.sees("Tinker", "against 1", within=".roll-card")
    # Two taps that the phone does not count as a double tap: the second is cancelled.
    taps = """async (it) => {
        await new Promise((done) => setTimeout(done, 500));
        let heard = 0;
        it.addEventListener("click", () => heard++);
        it.click();
        it.click();
        return heard;
    }"""
    with page.expect_response(lambda answer: answer.ok):
        assert tinker.evaluate(taps) == 1
    expect(page.locator(".htmx-request")).to_have_count(0)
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
    expect(page.locator(".lines li", has_text="Tinker")).to_have_count(3)

    demo.press("Use real dice")
    page.goto(sheet)
    page.evaluate(f"scrollTo(0, {top})")
    tinker.click()
    demo.press("Roll the rest for me")
    demo.sees("Tinker", within=".roll-card")
    assert page.evaluate("scrollY") == top

    demo.follow("Bio", "Write")
    demo.fill("Biography", "Half a thought")
    with page.expect_event("dialog") as asked:
        demo.follow("Cancel")
    assert asked.value.message == "Lose what you have typed?"


def test_a_page_asks_only_before_it_loses_text(demo):
    page = demo.page
    asked = []
    page.on("dialog", lambda dialog: asked.append(dialog.type))

    def leaving_asks():
        asked.clear()
        demo.tab("Crew")
        return bool(asked)

    demo.tab("Story")
    page.goto(f"{page.url}notes/new/")
    demo.fill("Title", "Saved")
    demo.press("Save")
    note = page.url
    page.go_back()
    assert not leaving_asks()

    page.goto(f"{note}edit/")
    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_label("Title").fill("Saved first")
    other.get_by_role("button", name="Save").click()
    expect(other).to_have_url(note)
    demo.fill("Title", "Saved second")
    demo.press("Save")
    demo.sees("Your text is still here")
    assert leaving_asks()

    for typed, is_lost in ("Zed", False), ("lots", True):
        demo.follow("Build a character")
        with page.expect_response(lambda answer: answer.request.method == "POST") as answer:
            page.locator("details", has_text="XP so far").evaluate("it => it.open = true")
            demo.fill("XP so far" if is_lost else "Name", typed)
        answer.value.finished()
        expect(page.locator(".htmx-request")).to_have_count(0)
        assert leaving_asks() == is_lost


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
