"""The main loop with no pointer: Tab, Enter and typing."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

HAS_FOCUS = "(element) => element === document.activeElement"
SHOWS_FOCUS = """(element) => {
    const box = element.getBoundingClientRect();
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return getComputedStyle(element).outlineStyle !== "none" && element.contains(top);
}"""


def reach(person, role, name):
    """Tabs to a control, which must then show its focus and lie under nothing."""
    control = person.page.get_by_role(role, name=name, exact=True).first.element_handle()
    for _ in range(80):
        person.page.keyboard.press("Tab")
        if control.evaluate(HAS_FOCUS):
            assert control.evaluate(SHOWS_FOCUS), name
            return
    pytest.fail(f"Tab does not reach {name}.")


def enter(person, role, name):
    reach(person, role, name)
    with person.page.expect_navigation():
        person.page.keyboard.press("Enter")


def type_in(person, role, name, text):
    reach(person, role, name)
    person.page.keyboard.type(text)


def test_a_session_a_purchase_and_a_level_up_by_keyboard_alone(gm, someone):
    ann = someone().sign_up(gm.invite(), "ann")
    ann.recruit("Tank")

    enter(gm, "link", "Home")
    enter(gm, "button", "Start a session now")
    enter(gm, "link", "End the session")
    type_in(gm, "textbox", "Hours played", "0")
    type_in(gm, "textbox", "Loot in gp", "20000")  # 2,000 XP, which is a Killer's second level.
    enter(gm, "button", "End and pay out")
    gm.sees("Reached level 2")

    enter(ann, "link", "Home")
    enter(ann, "link", "Go shopping")
    type_in(ann, "searchbox", "Search the shop", "pistol high")
    expect(ann.page.locator(".wares > li")).to_have_count(1)
    reach(ann, "button", "Buy High Calibre Pistol")
    ann.page.keyboard.press("Enter")
    ann.sees("That leaves 20,700 gp")  # 750 + 50 + 20,000 - 100
    expect(ann.page.locator(".card-buttons > p")).to_be_focused()
    ann.page.keyboard.press("Tab")
    expect(ann.page.locator(".htmx-added")).to_have_count(0)
    expect(ann.page.locator(".card-buttons > p")).not_to_be_focused(timeout=1_000)

    enter(ann, "link", "Home")
    enter(ann, "link", "Choose now")
    type_in(ann, "spinbutton", "Climb", "2")
    enter(ann, "button", "Save")
    ann.sees("Level 2 Killer", "Climb: 3")
