"""Pages that were left open, or gone back to, while the campaign moved on."""

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def tabs(gm, someone):
    """The GM's two tabs on an open session, with Ace and Bolt attending."""
    gm.recruit("Ace", "Bolt")
    gm.open_session("A Heist")
    other = someone(storage_state=gm.page.context.storage_state())
    other.page.goto(gm.page.url)
    return gm, other


def row_of(person, name):
    return person.page.locator(".payout tr", has_text=name).inner_text()


def test_an_old_report_changes_only_what_was_typed_in_it(tabs):
    first, second = tabs
    first.follow("End the session")
    first.fill("Hours played", 2)
    first.press("Add a row: Kills")
    first.press("Add a row: Traps")
    first.page.get_by_role("combobox", name="Effect").last.select_option("death")
    first.fill("Loot in gp", 450)
    first.press("End and pay out")
    first.sees("Trap (death, disarm +0), 55 XP", "225 gp")

    second.page.reload()
    for tab in tabs:
        tab.follow("Correct the payout")
    first.fill("Hours played", 4)
    first.choose("Loot share", "None")
    first.press("Post the correction")
    second.choose("The adventure", "Win (+200 XP)")
    second.press("Post the correction")
    assert row_of(second, "Bolt").split()[-3:] == [str((400 + 200 + 55 + 45) // 2), "450", "gp"]


def test_an_old_attendance_page_changes_only_the_ticks_that_were_touched(tabs):
    first, second = tabs
    for tab in tabs:
        tab.follow("Change")
    first.page.get_by_label("Bolt").uncheck()
    first.press("Save")
    second.fill("Title", "A Caper")
    second.press("Save")
    second.sees("A Caper", "Ace")
    assert "Bolt" not in second.page.locator("main").inner_text()


def test_going_back_to_a_form_and_changing_it_is_a_new_request(gm):
    gm.grant("The crew purse", Money=100)
    gm.sees("was granted 100 gp")
    gm.page.go_back()
    gm.fill("Money", 25)
    gm.fill("Reason", "A tip")
    gm.press("Apply")
    gm.sees("was granted 100 gp", "was granted 25 gp")


def test_going_back_in_the_builder_shows_the_draft_as_it_is(gm):
    gm.start_building("Zed", "Killer")
    gm.press("Race")
    gm.tick("Chitin")
    gm.press("Human")
    gm.page.go_back()
    gm.press("Next")
    gm.sees("Adaptable", within="#live")
    assert "Chitin" not in gm.page.locator("#live").inner_text()
