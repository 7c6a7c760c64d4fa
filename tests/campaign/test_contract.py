"""What every game must do. A new game fails here until it has a row in `CASES`."""

import json
import re
from pathlib import Path
from typing import NamedTuple

import pytest
from django.conf import settings

from campaign.characters import hooks as character_hooks
from campaign.crews.hooks import OPTIONS_FORMS
from campaign.crews.models import Campaign
from campaign.ledger.audit import discrepancies
from campaign.market import hooks as market_hooks
from campaign.sessions import hooks as session_hooks
from rules.errors import Invalid
from rules.game import Modifier, Situation, coin_of
from rules.money import XP
from rules.registry import GAMES
from tests.table import BUILDS, Table, api_of, browser_of, fresh, xp, xp_each


class Case(NamedTuple):
    ending: dict
    earned: int
    """From a session with a bonus of 70 XP each."""
    addition: dict
    """To the plain build, which a player may make after playing."""
    retraction: dict
    price: str | int
    """Of a homebrew ware typed as 12."""


CASES = {
    "machinations": Case(
        {"hours": 0}, 70, {"skills": {"climb": 1}}, {"class_save": "will"}, "12.00"
    ),
    "nameless": Case({}, 75, {"advances": [[{"key": "armor"}]]}, {"qualities": {}}, "12.00"),
    "mother": Case({}, 70, {"advances": ["accuracy"]}, {"liabilities": ["weak"]}, 12),
}
every_game = pytest.mark.parametrize("key", GAMES)


@pytest.fixture(params=GAMES)
def table(request, db):
    table = Table(request.param)
    table.case = CASES[request.param]
    return table


@every_game
def test_it_declares_what_the_shared_pages_need(key):
    game = GAMES[key]
    in_sessions = session_hooks.GAMES[key]
    ware_form = market_hooks.GAMES[key].ware_form
    assert XP in game.currencies
    assert len(game.catalogues["rulings"]) > 10
    assert game.tables.keys() <= game.catalogues.keys()
    assert OPTIONS_FORMS[key].base_fields.keys() == game.options.model_fields.keys()
    assert in_sessions.ending_form.base_fields.keys() == game.ending.model_fields.keys()
    assert ware_form.base_fields.keys() == ware_form.headings.keys()
    assert "xp" in [form.kind for form in in_sessions.award_forms]
    assert (character_hooks.GAMES[key].highest_level > 1) == bool(game.levels)


def test_nobody_is_dead_who_has_lost_nothing(table):
    """`health.is_dead` counts on this, and does not ask the sheet."""
    assert not table.ace.sheet.is_dead({})


@every_game
def test_a_listing_costs_what_its_quote_does_and_its_goods_read_back(key):
    game = GAMES[key]
    for listing in (each for each in game.listings if each.price):
        quote = game.quote(listing.goods, ())
        assert quote.price.value == listing.price
        assert coin_of(game).show(listing.price) in listing.cost
        assert game.quote(json.loads(json.dumps(quote.goods)), ()).price == quote.price


@every_game
def test_junk_is_refused_with_a_reason(key):
    game = GAMES[key]
    for read in (
        lambda junk: game.complete(junk, Situation(), None),
        lambda junk: game.quote(junk, ()),
        lambda junk: game.award(junk, [], None),
    ):
        with pytest.raises(Invalid, match=r"\w+"):
            read({"kind": "flapjack"})


def totals(shown):
    if isinstance(shown, dict) and "parts" in shown and "value" in shown:
        yield shown
    elif isinstance(shown, dict | list):
        for each in shown.values() if isinstance(shown, dict) else shown:
            yield from totals(each)


def test_a_build_is_stable_and_every_total_is_the_sum_of_its_parts(table):
    api = api_of(table.ann)
    url = f"/api/v1/characters/{table.ace.pk}/"
    shown = api.get(url).json()
    assert shown["build"]["version"] == 1
    assert api.patch(url, {"build": shown["build"]}).json() == shown
    assert len(found := list(totals(shown["sheet"]))) > 8
    assert all(each["value"] == sum(part["value"] for part in each["parts"]) for each in found)


def test_the_gm_can_modify_every_target(table):
    game = table.campaign.rules
    ace = table.ace
    for target in game.targets:
        sheet = game.sheet(ace.build, Situation(modifiers=[Modifier("Fate", target, 3)]))
        assert sheet.as_json() != ace.sheet.as_json(), target


def test_from_a_session_to_a_purchase_through_the_api(table):
    gm = api_of(table.gm)
    ann = api_of(table.ann)
    home = f"/api/v1/campaigns/{table.campaign.pk}/"
    made = ann.post(
        f"{home}characters/", {"name": "Zed", "build": BUILDS[table.campaign.game]}
    ).json()
    planned = gm.post(f"{home}sessions/", {"title": "One", "attending": [made["id"]]}).json()
    session = f"/api/v1/sessions/{planned['id']}/"
    assert gm.post(f"{session}open/").status_code == 200
    assert gm.post(f"{session}awards/", xp_each(70)).status_code == 201
    [line] = gm.post(f"{session}preview/", table.case.ending).json()["lines"]
    assert gm.post(f"{session}end/", table.case.ending).status_code == 202
    paid = table.work(table.campaign.sessions.get())
    assert paid.state == ("shore-leave" if table.campaign.rules.evaporates else "settled")
    character = f"/api/v1/characters/{made['id']}/"
    assert ann.get(character).json()["xp"] - made["xp"] == line["xp"] == table.case.earned

    goods = gm.post(f"{home}wares/", {"name": "Kazoo", "price": "12"}).json()["goods"]
    assert ann.post(f"{home}quotes/", goods).json()["price"] == table.case.price
    item = ann.post(f"{character}purchases/", goods).json()
    assert item["paid"] == ann.get(character).json()["inventory"][0]["paid"] == table.case.price
    assert ann.post(f"/api/v1/items/{item['id']}/return/").status_code == 200
    assert table.is_balanced


def test_after_play_a_player_adds_and_a_roll_back_refunds(table):
    table.play(xp_each(70))
    ace = fresh(table.ace)
    api = api_of(table.ann)
    before = xp(table.ace)
    url = f"/api/v1/characters/{ace.pk}/"
    assert api.patch(url, {"build": ace.build | table.case.retraction}).status_code == 400
    assert api.patch(url, {"build": ace.build | table.case.addition}).status_code == 200
    assert xp(ace) == before - fresh(ace).sheet.outlay.get(XP, 0)
    assert "→" in browser_of(table.bob).get(table.url("history", ace)).text
    browser_of(table.gm).post(table.url("revision", ace, 1), {"reason": "Oops"})
    assert (fresh(ace).build, xp(ace), table.is_balanced) == (ace.build, before, True)


def test_a_correction_posts_only_the_difference(table):
    before = xp(table.ace)
    session = table.play(xp_each(70))
    table.correct(session, add=[xp_each(60)], strike=[session.awards.get().pk])
    assert xp(table.ace) - before == table.case.earned - 10


def test_every_page_of_a_character_opens(table):
    browser = browser_of(table.ann)
    key = table.campaign.game
    for name in ("character", "print-character", "history", f"{key}:builder"):
        assert "Ace" in browser.get(table.url(name, table.ace), follow=True).text
    for name in (f"{key}:builder", "campaign", "crew", "shop", "reference"):
        assert browser.get(table.url(name), follow=True).status_code == 200


def test_a_player_can_rename_a_character_who_has_played(table):
    table.play()
    browser_of(table.ann).post(table.url("rename", table.ace), {"name": "Deuce"})
    assert {each.name for each in fresh(table.ace).accounts.values()} == {"Deuce"}


@pytest.mark.slow
def test_it_has_a_demo(table):
    page = browser_of(table.ann).post("/demo/", {"game": table.campaign.game}, follow=True)
    demo = Campaign.objects.last()
    assert (page.status_code, demo.game) == (200, table.campaign.game)
    assert demo.characters.count() >= 3
    assert demo.sessions.played().exists()
    assert demo.items.exists()
    assert not list(discrepancies(demo))


def test_no_shared_app_or_template_names_the_other_games():
    root = Path(settings.ASSETS_DIR)
    apps = ("players", "crews", "ledger", "characters", "market", "sessions", "dashboard")
    files = [path for app in apps for path in (root / "campaign" / app).rglob("*.py")]
    files += [path for path in (root / "templates").rglob("*.html") if path.parts[-3] != "games"]
    assert len(files) > 150
    assert [
        path for path in files if re.search(r"(?i)nameless|no name|mother", path.read_text())
    ] == []
