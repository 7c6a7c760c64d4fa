"""Names that could not be read, and amounts in the wrong coin."""

import pytest

from tests.table import KILLER, PISTOL, Table, api_of, browser_of, purse, said

UNREADABLE = [
    ("\u200b\u200d", "only invisible characters"),
    ("\u3164 \ufeff", "only invisible characters"),
    ("\x1b[31mRed", "Control characters"),
    ("Red\x9b0m", "Control characters"),
]


@pytest.mark.parametrize(("name", "cause"), UNREADABLE)
def test_a_page_refuses_a_name_that_cannot_be_read(table, name, cause):
    gm = browser_of(table.gm)
    assert cause in said(gm.post("/", {"name": name, "game": "machinations"}))
    assert cause in said(gm.post(table.url("new-note"), {"title": name, "kind": "note"}))


@pytest.mark.parametrize(("name", "cause"), UNREADABLE)
def test_the_api_refuses_a_name_that_cannot_be_read(table, name, cause):
    gm = api_of(table.gm)
    here = f"/api/v1/campaigns/{table.campaign.pk}"
    for url, sent, field in [
        ("/api/v1/campaigns/", {"name": name, "game": "machinations"}, "name"),
        (f"{here}/sessions/", {"title": name}, "title"),
        (f"{here}/characters/", {"name": name, "build": KILLER}, "name"),
        (f"{here}/characters/", {"name": "Cy", "build": {"race": {"name": name}}}, "build"),
        (f"/api/v1/characters/{table.ace.pk}/purchases/", PISTOL | {"name": name}, "name"),
    ]:
        refused = gm.post(url, sent)
        assert refused.status_code == 400
        assert cause in refused.json()[field][0]


@pytest.mark.parametrize("name", ["Łucja 🚀", "👩\u200d🚀", "می\u200cخواهم"])
def test_a_name_may_have_invisible_characters_among_visible_ones(table, name):
    made = api_of(table.gm).post("/api/v1/campaigns/", {"name": name, "game": "machinations"})
    assert made.json()["name"] == name


@pytest.mark.parametrize(
    ("game", "own", "other", "start"),
    [("machinations", "gp", "GC", 750), ("nameless", "crowns", "gp", 300)],
)
def test_an_amount_in_another_games_coin_is_refused(db, game, own, other, start):
    table = Table(game)
    form = {"to": table.ace.pk, "sign": 1, "reason": "A tip"}
    gm = browser_of(table.gm)
    cause = f"counted in {table.campaign.coin.unit}"
    assert cause in said(gm.post(table.url("grant"), form | {"money": f"50 {other}"}))
    assert "not money" in said(gm.post(table.url("grant"), form | {"xp": f"50 {own}"}))
    gm.post(table.url("grant"), form | {"money": f"50 {own}"})
    assert purse(table.ace) == start + 50

    awards = f"/api/v1/sessions/{table.open().pk}/awards/"
    refused = api_of(table.gm).post(awards, {"kind": "loot", "amount": f"50 {other}"})
    assert cause in refused.json()["amount"][0]
