"""One tap on a sheet rolls, and a card shows how it went. Every Machinations save here is 5."""

import re

import pytest

from campaign.characters.services import health
from campaign.combat.templatetags.combat import split_at_dice
from tests.campaign.combat.moves import ACE, runner
from tests.table import Table, api_of, browser_of

HTMX = {"HX-Request": "true"}


def tap(table, url, faces):
    """Roll in one tap with these real dice, and return the page that it leads to."""
    browser = browser_of(table.ann)
    browser.post(table.url("real-dice-on"))
    sent = {"one-tap": "", "once": f"{url} {faces}", "face": faces}
    headers = HTMX | {"Referer": table.ace.get_absolute_url()}
    return browser.post(url, sent, headers=headers, follow=True).text


def card_on(page):
    """Return a roll card's dice, its colour and its verdict."""
    dice = re.findall(r'aria-label="(\d+ on a d\d+)"', page)
    return dice, *re.search(r'class="outcome (\w*)">.*?"huge">(.*?)<', page).groups()


@pytest.mark.parametrize(
    ("roll", "face", "shown", "passed"),
    [
        ("save:will", "5", (["5 on a d20"], "passed", "Success"), True),
        ("save:will", "6", (["6 on a d20"], "failed", "Failure"), False),
        ("skill:climb", "1", (["1 on a d6"], "passed", "Success"), True),
        ("skill:climb", "2", (["2 on a d6"], "failed", "Failure"), False),
        ("stat:social_reaction", "15", (["15 on a d20"], "", "No change"), None),
    ],
)
def test_one_tap_shows_the_die_and_the_verdict_on_the_sheet(table, roll, face, shown, passed):
    page = tap(table, table.url("machinations:sheet-roll", table.ace, roll), face)
    assert card_on(page) == shown
    assert 'id="sheet"' in page
    [line] = (
        api_of(table.bob).get(f"/api/v1/campaigns/{table.campaign.pk}/rolls/").json()["results"]
    )
    assert line["passed"] is passed


def test_a_typed_roll_neither_passes_nor_fails_and_its_label_stays_text(table):
    ann = browser_of(table.ann)
    ann.post(table.url("real-dice-on"))
    sent = {"expression": "d20+d4", "label": "<i>luck", "face": "20 3"}
    page = ann.post(table.url("table"), sent, follow=True).text
    assert card_on(page) == (["20 on a d20", "3 on a d4"], "", "23")
    assert "<i>luck" not in page


def test_one_tap_in_mother_is_against_15(db):
    table = Table("mother")
    url = table.url("mother:task", table.ace) + "?ability=intellect"
    assert card_on(tap(table, url, "7 7"))[1:] == ("passed", "Success")  # Intellect is 1.
    assert card_on(tap(table, url, "7 6"))[1:] == ("failed", "Failure")


def test_one_tap_in_nameless_leads_to_where_the_roll_can_be_changed(db):
    table = Table("nameless")
    page = tap(table, table.url("nameless:check", table.ace) + "?rating=power", "6 1")
    assert card_on(page) == (["6 on a d6", "1 on a d6"], "failed", "Fumble")
    assert table.campaign.checks.get().get_absolute_url() in page


def test_a_refused_tap_keeps_the_sheet_and_says_why(table):
    health.change_pools(character=table.ace, changes={"hit-points": -99}, by=table.gm)
    page = tap(table, table.url("machinations:sheet-roll", table.ace, "skill:climb"), "1")
    assert 'id="sheet"' in page
    assert re.search('toast error">Ace is dead', page)
    assert not table.campaign.lines.exclude(passed=None)


def test_a_preview_rolls_nothing(table):
    url = table.url("machinations:sheet-roll", table.ace, "save:will")
    page = browser_of(table.ann).post(url, {"modifier": 5}, headers=HTMX)
    assert "1/2 (50.0%)" in page.text
    assert not table.campaign.lines.exists()


@pytest.mark.parametrize(("dice", "mark"), [((20, 1, 1), "passed"), ((1,), "failed")])
def test_the_log_tells_a_hit_from_a_miss(table, dice, mark):
    do = runner(table)
    do(None, "add-enemies", block="security-guard", name="Guard")
    do(None, "start", 20, 19, 1)
    do(ACE, "attack", *dice, target="Guard")
    page = browser_of(table.bob).get(table.url("table")).text
    assert set(re.findall(r'class="mark (\w+)"[^>]*></b>Ace attacks', page)) == {mark}


@pytest.mark.parametrize(
    ("line", "folded"),
    [
        ("Guard takes 8 (d8 6, Wisdom +2).", [" (d8 6, Wisdom +2)"]),
        ("A hit, for 4 damage (2 × 1d6: 4).", [" (2 × 1d6: 4)"]),
        ("Wren fires: 1 (Beams 2, [0−−+] -1) against 2.", [" (Beams 2, [0−−+] -1)"]),
        ("Ace attacks Unit (R2d2) with Pistol (d6 damage).", []),
    ],
)
def test_the_log_folds_away_raw_dice_and_nothing_else(line, folded):
    assert split_at_dice(line)[1::2] == folded
