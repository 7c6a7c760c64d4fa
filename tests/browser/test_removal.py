import pytest

from tests.browser.accessibility import violations
from tests.browser.person import PHONE
from tests.table import PASSWORD

pytestmark = pytest.mark.slow


def is_usable(person):
    page = person.page
    fits = page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    return fits and not violations(page)


def test_a_campaign_is_archived_brought_back_left_and_deleted(owner, someone):
    owner.fill("Campaign name", "The Last Hurrah")
    owner.press("Start as the GM")
    ann = someone(PHONE).sign_up(owner.invite(), "ann")
    owner.tab("Home")
    owner.follow("Settings")
    owner.press("Archive the campaign")
    owner.sees("This campaign is archived")
    assert is_usable(owner)

    ann.follow("Your campaigns")
    ann.sees("Archived")
    ann.follow("The Last Hurrah")
    ann.tab("Table")
    ann.press("d20")
    ann.sees("nothing in it can change")
    owner.press("Bring it back")
    owner.sees("back in play")

    ann.follow("Account of", "Delete account")
    ann.sees("You leave The Last Hurrah")
    assert is_usable(ann)
    ann.fill("Your password", PASSWORD)
    ann.press("Delete my account")
    ann.sees("Your account is deleted")

    owner.tab("Home")
    owner.sees("left the campaign")
    owner.follow("Settings", "Delete the campaign")
    assert is_usable(owner)
    owner.fill("Type its name", "The Last Hurrah")
    owner.press("Delete it")
    owner.sees("The Last Hurrah is deleted")
    assert not owner.page.get_by_role("link", name="The Last Hurrah").count()
    assert is_usable(owner)
    owner.press("Undo the deletion: The Last Hurrah")
    owner.follow("The Last Hurrah")
    owner.sees("The campaign is back")


@pytest.mark.database
def test_the_owner_downloads_the_last_good_backup(owner):
    owner.follow("Account of")
    owner.press("Back up now")
    owner.sees("The site is backed up", "The last good backup was made")
    assert is_usable(owner)
    with owner.page.expect_download() as started:
        owner.page.get_by_role("link", name="Download it").click()
    assert started.value.path().read_bytes().startswith((b"SQLite format 3", b"PGDMP"))


def test_the_api_docs_work_under_their_policy_and_a_page_runs_no_inline_script(owner):
    owner.page.goto("/api/v1/docs/")
    owner.sees("/api/v1/campaigns/")
    assert owner.errors == []
    owner.page.goto("/")
    owner.page.evaluate("""document.body.append(
        Object.assign(document.createElement("script"), {text: "window.injected = true"}))""")
    assert owner.page.evaluate("window.injected") is None
    assert "Content Security Policy" in owner.errors.pop()
