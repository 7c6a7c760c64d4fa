"""The relationship map: drawn, dragged, saved and opened."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.person import PHONE

pytestmark = pytest.mark.slow


def place(node):
    return node.get_attribute("transform")


def middle(node):
    box = node.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 3


def test_a_gm_arranges_the_map_and_a_player_gets_it_without_the_secrets(gm, someone):
    home = gm.page.url
    for name in ("Vex", "Ox", "Spy"):
        gm.page.goto(f"{home}journal/notes/new/?kind=person&title={name}")
        gm.press("Save")
    gm.page.goto(f"{home}contacts/map/")
    for source, label in (("Ox", "guards"), ("Spy", "watches")):
        gm.follow("Add a tie")
        gm.choose("From", source)
        gm.fill("Tie", label)
        gm.choose("To", "Vex")
        gm.page.get_by_label("Keep this tie secret").set_checked(source == "Spy")
        gm.press("Add the tie")
    assert violations(gm.page) == []

    vex = gm.page.get_by_role("link", name="Vex: person")
    seen = [place(vex)]
    x, y = middle(vex)
    with gm.page.expect_response("**/place/"):
        gm.page.mouse.move(x, y)
        gm.page.mouse.down()
        gm.page.mouse.move(x + 60, y + 40, steps=4)
        gm.page.mouse.up()
    seen.append(place(vex))
    with gm.page.expect_response("**/place/"):
        vex.press("ArrowLeft")
    gm.sees("Saved.", within=".mind-map")
    seen.append(place(vex))
    assert len({*seen}) == 3

    ann = someone(PHONE, has_touch=True).sign_up(gm.invite(), "ann")
    ann.page.goto(f"{home}contacts/map/")
    vex = ann.page.get_by_role("link", name="Vex: person")
    expect(vex).to_have_attribute("transform", seen[-1])
    assert "Spy" not in ann.page.content()

    touch = ann.page.context.new_cdp_session(ann.page)

    def swipe(start, end):
        for kind, points in (("Start", start), ("Move", end), ("End", [])):
            fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})

    x, y = middle(vex)
    swipe([(x, y)], [(x, y + 50)])
    expect(vex).not_to_have_attribute("transform", seen[-1])
    width = vex.bounding_box()["width"]
    top = ann.page.locator("svg.board").bounding_box()["y"] + 20
    swipe([(60, top), (260, top)], [(110, top), (210, top)])
    assert vex.bounding_box()["width"] < 0.7 * width
    ann.press("Show the whole map")
    ann.page.touchscreen.tap(*middle(vex))
    ann.sees("Ox guards Vex", within="#ties")
