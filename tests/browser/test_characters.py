import re
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from rules.machinations.content.powers import POWERS
from tests.browser.person import PHONE

pytestmark = pytest.mark.slow

SHEET_WITHOUT_KEYS = """() => document.getElementById("sheet").outerHTML
  .replaceAll(/(name="(?:csrfmiddlewaretoken|once)") value="[^"]+"/g, "$1")
  .replaceAll(' class=""', "")"""


def shows(person, **figures):
    for name, value in figures.items():
        name = name.replace("_", " ")
        figure = person.page.locator(".figure", has_text=re.compile(f"^{name}: ")).first
        expect(figure).to_have_text(f"{name}: {value}")


def pool(person, key):
    return person.page.locator(f".gauge.{key} .big")


def choose_for_a_level(person, level, skill, power):
    person.tab("Home")
    person.sees(f"Level {level}: choices waiting")
    person.follow("Choose now")
    person.sees(f"Gained with level {level}", "1 skill point left")
    person.fill("Search skills", skill)
    person.press(f"More {skill}")
    person.sees("0 skill points left")
    person.press("Next")
    person.sees(f"{level} Power Points left")
    person.press("Go to Mindbolt")
    expect(person.page.get_by_role("checkbox", name="Mindbolt")).to_be_disabled()
    person.press("All")
    person.tick(power)
    person.press("Save")
    person.sees("Saved.")
    person.follow("Powers")
    person.sees(power)
    person.follow("Stats")


def test_a_four_trait_psion_is_built_and_levelled_twice(gm, someone):
    me = someone(PHONE).sign_up(gm.invite(), "p")
    me.start_building("Mirage", "Psion", charisma=14, wisdom=16)
    me.tick("Will")
    me.page.get_by_text("Rolled anything else with real dice?").click()
    me.fill("Hit-point rolls, level by level", "6")
    me.page.get_by_role("combobox", name="Witch-mark").select_option("fanged")
    me.press("Next")
    assert me.page.locator(".pick:visible").count() == 10  # The first group, of 149 traits.
    me.choose("Show the traits that suit a kind of alien", "Amphibian")
    expect(me.page.locator(".pick:visible b")).to_have_text(["Swimming", "Water Breathing"])
    me.fill("Search traits", "ARMOR chitins")
    expect(me.page.locator(".pick:visible b")).to_have_text(["Chitin"])
    for trait in ("Beautiful", "Cold Blooded", "Combat Reflexes"):
        me.tick(trait)
    me.sees("3 of 3 free slots used")
    me.tick("Confident")
    me.sees("Charisma 14 → 10", "Will 11 → 13", within=".pick:has([name='trait.confident'])")
    me.sees("Beautiful", "Cold Blooded", "Combat Reflexes", "Confident", within=".tray")
    # A fourth trait costs 4 Charisma. Will is half of 16, +2 Psion, +2 Confident, +1 Cold Blooded.
    shows(me, Charisma=10, Comeliness=11, Will=13)

    me.tab("Shop")
    me.tab("Home")
    me.follow("Carry on")
    expect(me.page.get_by_role("checkbox", name="Confident")).to_be_checked()
    shows(me, Will=13)

    # Wisdom's +3 makes 2 + 3 skill points, and 1 + 3 each of Power Points and Psi Points.
    me.press("Skills")
    me.sees("5 skill points left")
    me.press("Psi")
    me.fill("Intuition", 6)
    me.sees("1 skill point over", "Against the rules")
    me.press("Less Intuition")
    me.press("Next")
    me.sees("4 Power Points left")
    for power in ("Glow", "Luck", "Mindbolt", "Sleep"):
        me.tick(power)
    me.press("Next")
    me.press("Join the crew")
    me.sees("Mirage has joined the crew.")
    me.follow("Bio")
    me.sees("Witch-mark: Fanged")
    me.follow("Stats")
    shows(me, Hit_Points=6, Psi_Points=4)

    gm.open_session("First Contact")
    gm.follow("End the session")
    gm.fill("Hours played", 0)
    gm.press("Add a row: Bonus XP")
    gm.fill("XP", 1750)
    gm.press("End and pay out")
    gm.sees("Reached level 2")
    choose_for_a_level(me, 2, "Intuition", "Levitate")
    gm.grant("Mirage", XP=1750)
    choose_for_a_level(me, 3, "Stealth", "Flight")

    shows(me, Psi_Points=6, Intuition=6, Stealth=2, Will=13)
    expect(me.page.get_by_role("link", name="Choose now")).to_have_count(0)
    me.page.get_by_role("button", name="Will: 13").click()
    me.sees("Confident", "Cold Blooded", within=":popover-open")
    me.page.keyboard.press("Escape")
    me.follow("Powers", "Use Flight")
    me.press("Use it")
    expect(pool(me, "psi-points")).to_have_text("3")


def test_the_sheet_is_played_from_without_a_reload(gm):
    gm.start_building("Tank", "Killer", constitution=18)
    gm.page.get_by_text("Rolled anything else with real dice?").click()
    gm.fill("Hit-point rolls, level by level", "8")
    gm.press("Finish")
    gm.press("Join the crew")
    gm.follow("Go shopping", "Ranged weapons", "High Calibre Pistol")
    gm.fill("Quantity", 2)
    gm.sees("200 gp", "will have 550 gp left", within="#quote")
    gm.press("Buy")
    gm.tab("Home")
    gm.follow("Sheet")
    gm.page.evaluate("window.sameDocument = true")

    gm.fill("How many Hit Points", 5)
    gm.press("Lose Hit Points")
    expect(pool(gm, "hit-points")).to_have_text("7")
    gm.press("Rest")
    gm.page.get_by_role("combobox", name="Care").select_option("hospital")
    gm.press("Rest now")
    expect(pool(gm, "hit-points")).to_have_text("10")
    expect(pool(gm, "hit-points")).to_be_in_viewport()

    gm.press("Add a condition")
    gm.page.get_by_role("combobox", name="Condition").select_option(label="Cygnan Measles")
    gm.press("Add it")
    shows(gm, Toughness=7)
    gm.press("Remove Cygnan Measles")
    shows(gm, Toughness=9)

    attack = gm.page.get_by_role("rowheader", name="High Calibre Pistol")
    gm.press("Put away High Calibre Pistol")
    expect(attack).to_have_count(0)
    gm.press("Equip High Calibre Pistol")
    expect(attack).to_have_count(1)
    assert gm.page.evaluate("window.sameDocument")


def test_a_tap_replaces_only_what_changed_and_leaves_the_sheet_as_a_reload_would(gm):
    gm.recruit("Tank")
    gm.tab("Crew")
    gm.follow("Tank")
    page = gm.page
    charm = page.get_by_role("button", name="Roll Charm", exact=True)

    gm.fill("How many Hit Points", 5)
    gm.press("Lose Hit Points")
    expect(pool(gm, "hit-points")).to_have_text("3")
    expect(page.get_by_label("How many Hit Points")).to_have_value("1")
    expect(page.get_by_label("Lose Hit Points")).to_be_focused()
    gm.press("Add a condition")
    page.get_by_role("combobox", name="Condition").select_option(label="Cygnan Measles")
    gm.press("Add it")
    expect(page.get_by_label("Remove Cygnan Measles")).to_be_visible()
    expect(page.locator(":popover-open")).to_have_count(0)

    # A button that stayed rolls with the new form's key, so its second roll is no repeat.
    charm.evaluate("(it) => (it.isOld = true)")
    for _ in range(2):
        page.wait_for_timeout(500)  # Sooner would be a double tap.
        charm.click()
        page.locator(".roll-card").get_by_label("Dismiss").click()
    assert charm.evaluate("(it) => it.isOld")

    tapped = page.evaluate(SHEET_WITHOUT_KEYS)
    page.reload()
    assert tapped == page.evaluate(SHEET_WITHOUT_KEYS)


def test_a_house_rule_shows_its_effect_before_it_is_saved(gm):
    gm.start_building("Dancer", "Killer", dexterity=16)
    gm.press("Finish")
    gm.press("Join the crew")
    sheet = gm.page.url
    gm.tab("Home")
    gm.follow("Settings")
    gm.tick("Close Attack uses Dexterity")
    gm.sees("Close Attack", "3", within="#impact")
    gm.press("Save")
    gm.page.goto(sheet)
    shows(gm, Close_Attack="+3")


def test_a_portrait_is_uploaded_and_shown(demo):
    Image.new("RGB", (900, 600), "teal").save(picture := BytesIO(), "JPEG")
    demo.follow("Sheet")
    demo.page.goto(f"{demo.page.url}portrait/")
    upload = {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": picture.getvalue()}
    demo.page.locator("[type=file]").set_input_files(upload)
    demo.press("Upload")
    expect(demo.page.locator(".sheet-head img")).to_have_js_property("naturalWidth", 512)


def test_a_level_ten_psion_prints_on_two_pages(gm):
    """Every Power Point goes on the cheapest powers, which makes the longest list there can be."""
    gm.start_building("Oracle", "Psion", intelligence=18, wisdom=18, charisma=18)
    gm.page.get_by_text("Rolled anything else with real dice?").click()
    gm.page.get_by_role("combobox", name="Witch-mark").select_option("fanged")
    gm.press("Race")
    for trait in ("Beautiful", "Cold Blooded", "Combat Reflexes", "Confident", "Chitin"):
        gm.tick(trait)
    gm.press("Finish")
    gm.press("Join the crew")
    sheet = gm.page.url
    gm.grant("Oracle", XP=336_000)
    gm.page.goto(f"{sheet}build/skills/")
    gm.press("Spend the rest for me")
    gm.press("Psi")
    gm.fill("Psychic Training", 0)  # The dice may have chosen it, and it adds Power Points.
    gm.press("Powers")
    # 9 + 2 + 3 + ... + 9 + 9 = 62 points buy all 17 first-level powers, all 10 second and 8 third.
    cheapest = [name for _, name in sorted((power.level, power.name) for power in POWERS)]
    gm.press("All")
    for name in cheapest[:35]:
        gm.tick(name)
    gm.sees("1 Power Point left")
    gm.press("Finish")
    gm.press("Save")
    gm.press("More")
    gm.follow("Print")
    gm.sees("Level 10", *cheapest[:35])
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", gm.page.pdf(format=paper))) in (1, 2)
