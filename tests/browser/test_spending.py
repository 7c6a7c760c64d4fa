"""Keys and old pages that could spend money, and the ending form's live preview."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


@pytest.fixture
def rich(gm):
    """The GM of a crew with 20,000 gp in its purse."""
    gm.grant("The crew purse", Money=20_000)
    gm.home = gm.page.url
    return gm


def posts_of(person):
    """Collects the forms that the person sends, but not htmx's previews."""
    sent = []
    person.page.on(
        "request",
        lambda request: (
            request.method == "POST" and request.is_navigation_request() and sent.append(request)
        ),
    )
    return sent


def test_enter_in_a_wares_quantity_quotes_and_buys_nothing(rich):
    rich.page.goto(rich.home + "shop/ranged-weapon/pistol-high-calibre/")
    rich.fill("Quantity", 3)
    rich.page.keyboard.press("Enter")
    rich.sees("300 gp", "will have 19,700 gp left", within="#quote")
    rich.page.get_by_role("button", name="Buy", exact=True).dblclick()
    rich.sees("That leaves 19,700 gp")
    rich.page.goto(rich.home + "crew/")
    rich.sees("19,700 gp")


def test_enter_in_a_field_hires_nobody_and_gives_nothing(rich):
    sent = posts_of(rich)
    for path, label in (("retainers/new/", "Name"), ("give/", "Amount")):
        rich.page.goto(rich.home + path)
        rich.fill(label, 5)
        rich.page.keyboard.press("Enter")
        rich.page.keyboard.press("Tab")
    assert sent == []


def test_the_ending_form_names_who_is_left_out_and_pays_them_once_ticked(gm):
    gm.open_session("A Heist")
    session = gm.page.url
    gm.recruit("Ace")
    gm.page.goto(session)
    gm.follow("End the session")
    gm.fill("Loot in gp", 450)
    gm.fill("Hours played", 1)
    gm.sees("Left out: Ace", within="#preview")
    expect(gm.page.get_by_label("Loot share")).to_be_hidden()
    gm.page.get_by_role("checkbox", name="Ace").check()
    expect(gm.page.locator("#preview tr", has_text="Ace")).to_contain_text("450 gp")
    gm.press("End and pay out")
    gm.sees("The payout", "450 gp")
