import pytest

from tests.browser.accessibility import violations

pytestmark = pytest.mark.slow


def test_picks_are_kept_whether_or_not_their_list_was_opened(gm):
    gm.page.goto(f"{gm.page.url}bestiary/new/goon/")
    gm.fill("Name", "Dock Witch")
    gm.unfold("Psi powers")
    gm.fill("Search powers", "sleep")
    gm.tick("Sleep")
    gm.sees("Sleep", within="#preview")
    assert violations(gm.page) == []
    gm.press("Save to the bestiary")

    gm.follow("Edit: Dock Witch")
    gm.unfold("Traits")
    gm.fill("Search traits", "hearing")
    gm.fill("Acute Hearing", 1)
    gm.sees("Acute Hearing", "Sleep", within="#preview")
    gm.press("Save to the bestiary")
    gm.sees("Acute Hearing", "Sleep", within="article:has-text('Dock Witch')")

    gm.press("Fight: Dock Witch")
    gm.press("Add enemies")
    gm.sees("Dock Witch", within="#tracker")
