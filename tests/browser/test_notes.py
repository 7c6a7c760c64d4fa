"""What only a browser shows of notes: completion, pasted pictures, drafts and a vault's preview."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.campaign.journal.test_vaults import VAULT, zipped
from tests.campaign.pictures import picture

pytestmark = pytest.mark.slow

PASTE = """(box, bytes) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([new Uint8Array(bytes)], "map.jpg"));
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def test_a_vault_is_imported_and_a_note_links_to_it_and_takes_a_picture(gm):
    page = gm.page
    gm.tab("Story")
    gm.follow("Import an Obsidian vault")
    vault = {"name": "vault.zip", "mimeType": "application/zip", "buffer": zipped(VAULT)}
    page.get_by_label("The vault, zipped").set_input_files(vault)
    gm.sees("Index (Places)", "rules.pdf")
    gm.press("Import")
    gm.sees("Imported 6 secret notes.")

    gm.follow("Write a note")
    gm.fill("Title", "Log")
    text = page.get_by_label("Text", exact=True)
    text.press_sequentially("[[ind")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_count(2)
    assert violations(page) == []
    text.press("ArrowDown")
    text.press("Enter")
    text.press_sequentially(" [[mas")
    page.get_by_role("option", name="The Mask").click()
    expect(text).to_have_value("[[Index (Places)]] [[The Mask]]")
    text.evaluate(PASTE, list(picture((90, 60))))
    expect(text).to_have_value(re.compile(r"\n!\[\[\w{32}\.webp\]\]"))
    gm.press("Save")
    expect(page.locator(".markdown img")).to_have_js_property("naturalWidth", 90)


def test_a_draft_survives_leaving_the_network_and_a_newer_version(gm):
    page = gm.page
    gm.tab("Story")
    gm.follow("Write a note")
    gm.fill("Title", "Log")
    gm.press("Save")
    gm.follow("Edit")
    editor = page.url
    gm.fill("Text", "An hour of work")
    page.context.set_offline(True)
    gm.press("Save")
    gm.sees("Not saved, because you are offline")
    page.context.set_offline(False)
    gm.tab("Story")
    gm.errors[:] = [each for each in gm.errors if not re.search("DISCONNECTED|htmx:send", each)]

    with page.context.browser.new_context(
        storage_state={"cookies": page.context.cookies()}
    ) as phone:
        other = phone.new_page()
        other.goto(editor)
        other.get_by_label("Text", exact=True).fill("Saved meanwhile")
        other.get_by_role("button", name="Save").click()
        expect(other.locator(".toast")).to_contain_text("Saved.")

    page.locator("[data-drafts] a").click()
    gm.sees("This is your unsaved draft", "has been saved since")
    gm.press("Save")
    gm.sees("Saved meanwhile", within="#saved")
    gm.press("Save")
    gm.sees("An hour of work", within="main article")
    page.wait_for_load_state()
    expect(page.locator("[data-drafts]")).to_be_hidden()
