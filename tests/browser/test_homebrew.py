import pytest

from tests.browser.accessibility import violations
from tests.browser.person import PHONE
from tests.browser.site import Site
from tests.browser.test_export import download
from tests.browser.test_fights import roll

pytestmark = pytest.mark.slow

LEVELS = "Level\tXP\tHP\tAttack\tSkills\tPowers\n1\t0\t10\t+1\t1\t1\n2\t500\t+4\t+2\t1\t2"


def invent(gm, kind, typed, shows):
    gm.page.goto(gm.homebrew)
    if not gm.page.get_by_role("link", name=kind, exact=True).is_visible():
        gm.unfold("Invent something")
    gm.tap(gm.page.get_by_role("link", name=kind, exact=True))
    for label, value in typed.items():
        gm.fill(label, value)
    gm.sees(shows, within="#preview")


def figures(file):
    sheet = file["character"]["sheet"]
    totals = [each["value"] for each in (sheet["max_hit_points"], sheet["saves"]["charm"])]
    [ship] = file["items"]
    return totals, file["character"]["purse"], file["character"]["xp"], ship["debt"]["remaining"]


def test_a_class_a_trait_a_power_and_a_hull_are_played_and_moved(gm, someone, tmp_path):
    gm.homebrew = f"{gm.page.url}homebrew/"
    corsair = {"Name": "Corsair", "Level table": LEVELS, "What it adds to that save": 3}
    invent(gm, "Class", corsair, "Level 2 at 500 XP")
    gm.press("Add it")
    invent(gm, "Race trait", {"Name": "Moon-Touched"}, "Moon-Touched")
    gm.choose("Add an effect", "+1 Charm")
    gm.page.keyboard.type("+2")
    gm.sees("Charm\t5\t7", within="#preview")
    assert violations(gm.page) == []
    gm.press("Add it")
    invent(gm, "Psi power", {"Name": "Keelhaul", "Effects": "2d6+20 damage"}, "2d6 + 20 psychic")
    gm.press("Add it")
    invent(gm, "Hull", {"Name": "Sloop", "Price in gp": "3,000"}, "3,000 gp")
    gm.press("Add it")

    ann = someone(PHONE).sign_up(gm.invite(), "ann")
    ann.start_building("Anne", "Corsair")
    ann.tick("Charm")
    ann.unfold("Rolled anything else")
    ann.choose("Witch-mark", "Roll 98: Throwing the Horns")
    ann.press("Next")
    ann.tick("Moon-Touched")
    ann.press("Powers")
    ann.tick("Keelhaul")
    ann.press("Finish")
    ann.press("Join the crew")
    gm.grant("Anne", XP=500)
    ann.tab("Shop")
    ann.fill("Search the shop", "sloop")
    ann.follow("Sloop")
    ann.unfold("Take a loan")
    ann.press("Buy on a loan")
    ann.sees("Sloop is yours, while you keep up the payments.")

    for person in (ann, gm):
        person.tab("Table")
        person.press("Use real dice")
    gm.follow("The bestiary")
    gm.press("Fight: Clone Mercenary")
    gm.press("Add enemies")
    gm.follow("Start the fight")
    gm.press("Start the fight")
    roll(gm, (20, 20), (20, 1))
    ann.sees("Anne’s turn")
    ann.tap(ann.page.get_by_role("button", name="Keelhaul"))
    roll(ann, (6, 3), (6, 4))
    gm.sees("27\ndamage", within=".latest-results")
    gm.press("End the fight")
    gm.sees("Clone Mercenary: 1 × 1 HD cannon fodder")

    # 10 + 4 hit points. Charm is half of 10, with 3 for the class and 2 for the trait.
    ann.tab("Sheet")
    ann.press("More")
    before = download(ann, "Export", tmp_path / "anne.json")
    assert figures(before) == ([14, 10], "450.00", 500, 5_700_00)
    gm.page.goto(gm.homebrew)
    gm.follow("Packs", "Make a pack")
    gm.fill("Name", "Corsairs")
    gm.press("Make it")
    download(gm, "Download", tmp_path / "pack.json")

    with Site(tmp_path / "second").running() as second:
        host = someone().sign_up(second.setup_link, "host", "Create the site owner")
        host.fill("Campaign name", "Elsewhere")
        host.press("Start as the GM")
        host.page.goto(f"{host.page.url}homebrew/packs/")
        host.page.get_by_label("File").set_input_files(tmp_path / "pack.json")
        host.press("Look it over")
        host.press("Import it")
        host.sees("Took 4 things from Corsairs.")
        host.tab("Crew")
        host.follow("Bring one from another campaign")
        host.page.get_by_label("File").set_input_files(tmp_path / "anne.json")
        host.press("Look it over")
        host.sees("Level 2 Corsair", "5,700 gp still to pay", "Keelhaul")
        assert violations(host.page) == []
        host.press("Accept it")
        host.press("More")
        after = download(host, "Export", tmp_path / "again.json")
        host.page.close()
    assert figures(after) == figures(before)
    assert after["character"]["sheet"] | {"dice": ""} == before["character"]["sheet"] | {"dice": ""}
