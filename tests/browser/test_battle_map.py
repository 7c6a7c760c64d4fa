"""A GM with a mouse, a player with a phone and a TV, at one map with fog on it."""

from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.person import PHONE

pytestmark = pytest.mark.slow

ON_SCREEN = """([x, y]) => {
    const at = new DOMPoint(x, y).matrixTransform(document.querySelector(".world").getScreenCTM());
    return {x: at.x, y: at.y};
}"""


def on_screen(person, *metres):
    return person.page.evaluate(ON_SCREEN, metres)


def token(person, name):
    return person.page.locator(f'.token[data-name="{name}"]')


def stands_at(person, name, x, y):
    expect(person.page.locator(f'[data-name="{name}"][data-x="{x}"][data-y="{y}"]')).to_be_visible()
    person.page.wait_for_selector("html:not(.is-sending)")


def drag(person, start, end):
    person.page.locator("#map-surface").scroll_into_view_if_needed()
    person.page.mouse.move(**on_screen(person, *start))
    person.page.mouse.down()
    person.page.mouse.move(**on_screen(person, *end), steps=3)
    person.page.mouse.up()


def zoom_of(person):
    return person.page.locator(".world").get_attribute("transform")


class Fingers:
    """Real touches, which Playwright can only tap with."""

    def __init__(self, person):
        self.person = person
        self.session = person.page.context.new_cdp_session(person.page)

    def send(self, kind, *points):
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def press(self, *places):
        self.points = [on_screen(self.person, *each) for each in places]
        self.send("touchStart", *self.points)

    def slide(self, *places):
        ends = [on_screen(self.person, *each) for each in places]
        for share in (0.25, 0.5, 0.75, 1):
            points = [dict(each) for each in self.points]
            for at, axis in product(range(len(ends)), "xy"):
                points[at][axis] += (ends[at][axis] - points[at][axis]) * share
            self.send("touchMove", *points)
        self.points = ends

    def lift(self):
        self.send("touchEnd")


def test_a_fight_on_a_map_with_fog(gm, someone):
    ann = someone(PHONE, has_touch=True).sign_up(gm.invite(), "ann")
    ann.recruit("Tank")
    ann.tab("Table")
    gm.tab("Table")
    table = gm.page.url
    gm.press("New fight")
    gm.follow("Add enemies")
    gm.fill("Name", "Lurker")
    gm.press("Add enemies")

    # The GM walls off the right of a blank grid, where the enemy starts, and covers it.
    gm.follow("Map")
    assert violations(gm.page) == []
    gm.fill("Height, in metres", 21)
    gm.press("Use a blank grid")
    gm.press("Draw")
    gm.press("Wall")
    held = []  # The fog waits its turn behind a wall that is still on its way.
    gm.page.route("**/draw-wall/", lambda route: held.append(route))
    drag(gm, (18, 2), (18, 8))
    gm.page.get_by_role("button", name="Fog", exact=True).click()
    for corner in ((20.5, 0.5), (29.5, 20.5)):
        gm.page.mouse.click(**on_screen(gm, *corner))
    expect(token(gm, "Lurker")).not_to_contain_class("is-hidden")
    held.pop().continue_()
    expect(token(gm, "Lurker")).to_contain_class("is-hidden")
    expect(gm.page.locator(".walls")).to_have_attribute("d", "M18.0 2.0L18.0 8.0")
    gm.follow("Start the fight")
    gm.press("Start the fight")
    gm.page.wait_for_url(table)
    if token(gm, "Lurker").and_(gm.page.locator(".is-up")).count():
        gm.press("End turn")
    tv = someone(storage_state=gm.page.context.storage_state())
    tv.page.goto(f"{table}tv/")
    ann.sees("Tank’s turn")
    stands_at(tv, "Tank", 7.5, 10.5)
    assert "Lurker" not in ann.page.content() + tv.page.content()

    # Her drag outlasts a move of the GM's, and so does her zoom.
    fingers = Fingers(ann)
    ann.press("Show the whole map")
    whole = zoom_of(ann)
    fingers.press((13, 10), (17, 10))
    fingers.slide((12.5, 10), (17.5, 10))
    fingers.lift()
    zoomed = zoom_of(ann)
    assert zoomed != whole
    fingers.press((7.5, 10.5))
    fingers.slide((10.5, 10.5))
    expect(ann.page.locator(".overlay").nth(1)).to_have_text("3 m, 1 action")
    ann.page.evaluate("document.getElementById('tracker').classList.add('old')")
    gm.press("Put")
    drag(gm, (22.5, 10.5), (23.5, 10.5))
    stands_at(gm, "Lurker", 23.5, 10.5)
    expect(ann.page.locator("#tracker.old")).to_have_count(0)
    fingers.slide((11.5, 10.5))
    fingers.lift()
    for each in (ann, gm, tv):
        stands_at(each, "Tank", 11.5, 10.5)
    assert zoom_of(ann) == zoomed

    # A tap and a tap into the fog is refused, and the keyboard takes her one square on.
    for place in ((11.5, 10.5), (21.5, 10.5)):
        ann.page.touchscreen.tap(**on_screen(ann, *place))
    ann.sees("That part of the map is still covered.")
    expect(token(ann, "Tank")).to_have_css("transform", "matrix(1, 0, 0, 1, 11.5, 10.5)")
    token(ann, "Tank").press("ArrowDown")
    expect(ann.page.get_by_role("status").filter(has_text="1 m, free")).to_be_attached()
    ann.page.keyboard.press("Enter")
    stands_at(ann, "Tank", 11.5, 11.5)
    expect(token(ann, "Tank")).to_be_focused()

    # She points, the fog lifts, and a tap on the enemy aims at it.
    fingers.press((15.5, 5.5))
    expect(tv.page.locator(".ripple").first).to_be_attached()
    fingers.lift()
    gm.press("Draw")
    gm.press("Uncover all")
    stands_at(tv, "Lurker", 23.5, 10.5)
    token(ann, "Lurker").tap()
    expect(token(ann, "Lurker")).to_contain_class("is-aimed-at")
    assert violations(ann.page) + violations(gm.page) + violations(tv.page) == []

    # A swipe that the map has no use for scrolls the page.
    ann.press("Show the whole map")
    fingers.press((15, 18))
    fingers.slide((15, 4))
    fingers.lift()
    assert ann.page.evaluate("scrollY") > 0


STEPPER = """
from campaign.characters.services import revisions
from campaign.combat.models import Fight
from campaign.combat.services import tracker
from campaign.crews.models import Campaign
from tests.table import KILLER
gm, ann = Campaign.objects.get(pk={}).members.all()
psion = dict(class_save="logic", hit_rolls=[4], powers=["telestep"], witch_mark="floaty")
psion["class"] = "psion"
revisions.create(name="Seer", build=KILLER | psion, player=ann, by=gm, from_paper=(70_000, 0))
fight = tracker.prepare(kind=Fight, name="Practice", by=gm)
for move in ("blank-map", "start"):
    tracker.make_move(combat=fight, move=move, answers=dict(), by=gm)
"""


def test_a_power_takes_its_place_from_a_tap_on_the_map(site, gm, someone):
    campaign = gm.page.url.split("/")[-2]
    ann = someone(PHONE, has_touch=True).sign_up(gm.invite(), "ann")
    site.manage("shell", "--no-imports", "-c", STEPPER.format(campaign))
    ann.tab("Table")
    ann.follow("TeleStep")
    ann.sees("Tap the place.")
    ann.page.touchscreen.tap(**on_screen(ann, 10.5, 12.5))
    expect(ann.page.get_by_label("metres from the left")).to_have_value("10.5")
    assert violations(ann.page) == []
    ann.press("Choose the place on the map")
    ann.page.touchscreen.tap(**on_screen(ann, 9.5, 8.5))
    expect(ann.page.get_by_label("metres from the left")).to_have_value("9.5")
    ann.press("Use a power")
    stands_at(ann, "Seer", 9.5, 8.5)
