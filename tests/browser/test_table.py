"""What only a browser shows of rolling: choices that follow each other, and a result's colour."""

import re

import pytest
from playwright.sync_api import expect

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


def test_a_roll_does_not_have_the_green_border_of_a_success(gm):
    def border(text):
        toast = gm.page.locator(".toast", has_text=re.compile(text))
        return toast.evaluate("(toast) => getComputedStyle(toast).borderColor")

    gm.tab("Table")
    gm.fill("What to roll", "/r 4d6-L luck")
    gm.press("Roll")
    rolled = border("rolled 4d6-L for luck")
    gm.press("Use real dice")
    assert rolled != border("asked for each die")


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
