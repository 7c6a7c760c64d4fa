import json

import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.campaign.archive.moving import FIXTURE

pytestmark = pytest.mark.slow


def download(person, link, to):
    with person.page.expect_download() as started:
        person.page.get_by_role("link", name=link, exact=True).click()
    started.value.save_as(to)
    return json.loads(to.read_text())


def test_from_an_export_to_an_import_to_a_claimed_character(gm, someone, tmp_path):
    ann = someone().sign_up(gm.invite(), "ann")
    ann.recruit("Tank")
    gm.grant("Tank", XP=123)

    gm.tab("Home")
    gm.follow("Settings")
    file = tmp_path / "export.json"
    assert download(gm, "Export the campaign", file)["format"] == 1
    gm.page.goto("/")
    gm.follow("Import a campaign")
    gm.page.get_by_label("Export file").set_input_files(file)
    gm.press("Import")
    gm.sees("The Long Con is imported", "Unclaimed seats", "Tank")
    gm.page.get_by_role("button", name="Make a link").click()
    link = gm.page.get_by_label("Link for ann").input_value()

    annie = someone(PHONE).sign_up(link, "annie")
    annie.tab("Sheet")
    annie.press("More")
    kept = download(annie, "Export", tmp_path / "tank.json")["character"]
    assert (kept["name"], kept["xp"], kept["purse"]) == ("Tank", 123, "750.00")
    gm.page.reload()
    gm.sees("everyone is aboard")


def test_a_large_import_shows_its_progress_and_then_opens(owner, tmp_path):
    export = json.loads(FIXTURE.read_text())
    lines = export["activity"]
    lines += [lines[0] | {"id": len(lines) + n} for n in range(1, 10_001)]
    (file := tmp_path / "long.json").write_text(json.dumps(export))
    owner.follow("Import a campaign")
    owner.page.get_by_label("Export file").set_input_files(file)
    owner.press("Import")
    expect(owner.page.get_by_role("progressbar")).to_be_visible()
    owner.sees("is imported", "Unclaimed seats")
