import re

from tests.table import PISTOL, Table, api_of, browser_of, fresh, said


def fields(page):
    return dict(re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', page.text))


def with_real_dice(table, member):
    (browser := browser_of(member)).post(table.url("real-dice-on"))
    return browser


def test_a_roll_is_made_on_the_server_and_everyone_reads_it(table):
    url = f"/api/v1/campaigns/{table.campaign.pk}/rolls/"
    made = api_of(table.ann).post(url, {"expression": "10d2+100"})
    assert made.status_code == 201
    assert 110 <= made.json()["total"] <= 120
    assert api_of(table.bob).get(url).json()["results"] == [made.json()]
    assert made.json()["text"] in said(browser_of(table.bob).get(table.url("table")))


def test_a_refusal_names_the_limit_and_keeps_what_was_typed(table):
    page = browser_of(table.ann).post(table.url("table"), {"expression": "9999d6"})
    assert "from 1 to 100 dice" in page.text
    assert 'value="9999d6"' in page.text
    assert not table.campaign.lines.exists()


def test_only_the_gm_rolls_in_secret(table):
    url = f"/api/v1/campaigns/{table.campaign.pk}/rolls/"
    secret = {"expression": "d6", "secret": True}
    assert api_of(table.ann).post(url, secret).status_code == 403
    assert api_of(table.gm).post(url, secret).status_code == 201
    browser_of(table.gm).post(
        table.url("machinations:sheet-roll", table.ace, "skill:search"), secret
    )
    assert [api_of(each).get(url).json()["count"] for each in (table.gm, table.ann)] == [2, 0]


def test_a_secret_check_has_no_page_for_players(db):
    table = Table("nameless")
    url = browser_of(table.gm).post(table.url("nameless:check", table.ace), {"secret": "on"}).url
    assert [browser_of(each).get(url).status_code for each in (table.gm, table.ann)] == [200, 404]
    for page in ("table", "activity", "campaign"):
        assert "tried Power" not in browser_of(table.ann).get(table.url(page)).text


def test_a_sheet_shows_the_odds_before_it_rolls(table):
    ann = browser_of(table.ann)
    url = table.url("machinations:sheet-roll", table.ace, "save:toughness")
    assert url in ann.get(table.ace.get_absolute_url()).text
    assert "7/20" in ann.get(url).text
    assert "9/20" in ann.post(url, {"modifier": "+2"}, headers={"HX-Request": "true"}).text
    assert not table.campaign.lines.exists()


def test_real_dice_are_asked_for_one_by_one(table):
    table.buy(table.ace, PISTOL)
    ann = with_real_dice(table, table.ann)
    url = table.url("machinations:sheet-roll", table.ace, "attack:0")
    page = ann.post(url, {"modifier": 1, "defence": 12})
    for face, then in [("12", "Roll a d8"), ("9", "A d8 has no 9"), ("six", "only the number")]:
        assert then in (page := ann.post(url, fields(page) | {"face": face})).text
    assert "12 + 1 against 12. A hit, for 6 (d8 6) damage" in said(
        ann.post(url, fields(page) | {"face": "6"})
    )
    assert table.campaign.lines.get().is_typed


def test_the_app_can_roll_the_rest(table):
    ann = with_real_dice(table, table.ann)
    page = ann.post(table.url("table"), {"expression": "d20+2d2", "face": "17"})
    ann.post(table.url("table"), fields(page) | {"roll-the-rest": 1})
    assert 19 <= table.campaign.lines.get().total <= 21


def test_the_other_games_rolls_take_real_dice_and_change_nothing_until_they_have_them(db):
    table = Table("mother")
    ann = with_real_dice(table, table.ann)
    url = table.url("mother:recover", table.ace)
    ann.post(table.url("mother:hurt", table.ace), {"amount": 3, "kind": "acid"})
    page = ann.post(url, {"sides": 6})
    assert fresh(table.ace).spent == {"endurance": 3}
    ann.post(url, fields(page) | {"face": 2})
    assert fresh(table.ace).spent == {"endurance": 1, "recovered": 1}


def test_the_api_names_the_next_real_die(table):
    url = f"/api/v1/campaigns/{table.campaign.pk}/rolls/"
    answers = [
        api_of(table.ann).post(url, {"expression": "d6+d8", "dice": d}) for d in ([4], [4, 8])
    ]
    assert (answers[0].json(), answers[1].json()["total"]) == ({"dice": ["Roll a d8."]}, 12)


def test_typed_dice_explode_with_real_dice_and_keep_their_label(table):
    url = f"/api/v1/campaigns/{table.campaign.pk}/rolls/"
    ann = api_of(table.ann)
    sent = {"expression": "/r 2d6! x 10 <b>salvage", "dice": [6, 2]}
    assert "is not dice" in ann.post(url, sent).text
    sent["expression"] = "/r 2d6! x 10 salvage"
    assert "for the 6 that exploded" in ann.post(url, sent).text
    made = ann.post(url, sent | {"dice": [6, 2, 3]}).json()
    assert made["text"].endswith("rolled 2d6! x 10 for salvage: [6! 3 2] × 10 = 110")
    assert table.campaign.lines.count() == 1
