"""Homebrew on the pages and in the API of Mother and Nameless."""

import json

import pytest

from campaign.archive.character_file import export_character
from campaign.characters.services import revisions
from campaign.games.nameless.services import growth
from campaign.homebrew.pack_file import file_of
from campaign.homebrew.selectors.editing import originals
from campaign.homebrew.services import editions, entries, pack_imports, publishing
from campaign.market.services import trade
from campaign.market.services.shop import Shop
from campaign.market.services.shopper import Shopper
from rules.errors import Conflict, Invalid
from tests.campaign.addresses import API
from tests.campaign.archive.moving import export, moved, send
from tests.campaign.homebrew.inventing import invent
from tests.tab import Tab
from tests.table import Table, api_of, browser_of, fresh, said, xp

EFFECTS = {"mother": ("+1 Accuracy", "Accuracy"), "nameless": ("+1 Armor", "Armor")}


@pytest.fixture
def mother(db):
    return Table("mother")


@pytest.fixture
def nameless(db):
    return Table("nameless")


def revise(character, by, **build):
    revisions.revise(character=character, build=fresh(character).build | build, by=by)


def hide(table, catalogue, *keys):
    editions.hide(catalogue=catalogue, hidden=keys, shown=(), by=table.gm)


def brought(character, old, new):
    """Take a character from one table to another."""
    file = export_character(character=character, by=old.gm)
    waiting = api_of(new.ann).post(f"{API}campaigns/{new.campaign.pk}/characters/import/", file)
    api_of(new.gm).post(f"{API}newcomers/{waiting.json()['id']}/accept/", {})
    return fresh(new.campaign).characters.latest("pk")


def page(member, url, **query):
    response = browser_of(member).get(url, query, follow=True)
    assert response.status_code == 200
    return said(response)


@pytest.mark.parametrize("game", EFFECTS)
def test_every_kind_is_made_by_api_by_form_and_as_a_copy_and_goes_in_a_pack(db, game):
    table = Table(game)
    effects, total = EFFECTS[game]
    api = api_of(table.gm)
    for kind, shape in table.campaign.rules.homebrew_kinds.items():
        if kind == "table":
            continue
        sent = {"kind": kind, "name": f"Sent {kind}", "effects": effects}
        assert api.post(f"{API}campaigns/{table.campaign.pk}/homebrew/", sent).status_code == 201
        original = next(iter(originals(table.gm, shape)))
        tab = Tab(table.gm, f"{table.url('new-own-entry', kind)}?copy={original}")
        typed = {"name": f"Typed {kind}", "effects": effects}
        assert total in tab.preview("Add it", typed).replace(effects, ""), kind
        assert "no total called" in tab.press("Add it", typed | {"effects": "+1 Nerve"})
        assert tab.press("Add it", {"effects": effects}) == f"Added Typed {kind}."
    keys = [each.key for each in table.campaign.own_entries.all()]
    pack = publishing.publish(name="All", entries=keys, by=table.gm)
    other = Table(game, prefix="other-")
    pack_imports.import_pack(file=json.dumps(file_of(pack)).encode(), by=other.gm)
    assert {each.key for each in other.campaign.own_entries.all()} == {*keys}


def test_mothers_secrets_reach_a_player_only_as_a_gift_which_the_builder_keeps(mother):
    asset = invent(mother, "asset", "Zeta Blood", is_secret=True, effects="+2 Speed", most=0)
    gun = invent(mother, "weapon", "Zeta Gun", is_secret=True)
    mother.grant(mother.ace, xp=200)
    for route in (["mother:builder"], ["mother:advance", mother.ace], ["shop"]):
        assert "Zeta" not in page(mother.ann, mother.url(*route))
    assert "Zeta Blood" in page(mother.gm, mother.url("mother:advance", mother.ace))
    for kind in ("weapon", "ammunition"):
        with pytest.raises(Conflict, match="not on offer"):
            trade.buy(buyer=mother.ace, goods={"kind": kind, "base": gun.key}, by=mother.ann)
    gift = {"liabilities": ["slow", "weak"], "assets": [asset.key]}
    with pytest.raises(Invalid, match=f"^“{asset.key}” is not on offer"):
        revise(mother.ace, mother.ann, **gift)
    revise(mother.ace, mother.gm, **gift)
    hide(mother, "liabilities", "weak")
    tab = Tab(mother.ann, mother.url("mother:builder", mother.ace))
    assert tab.press("Save", {"accuracy": 3, "physique": 1}) == "Saved."
    assert fresh(mother.ace).sheet.totals["speed"].value == 8 - 4 + 2
    assert fresh(mother.ace).build["liabilities"] == ["slow", "weak"]
    with pytest.raises(Invalid, match=r"\(no. 2\) is not on offer"):
        revise(mother.ace, mother.ann, advances=[asset.key])


def test_mothers_old_tabs_are_told_what_has_been_withdrawn(mother):
    mother.grant(mother.ace, xp=64)
    builder = Tab(mother.ann, mother.url("mother:builder"))
    advances = Tab(mother.ann, mother.url("mother:advance", mother.ace))
    hide(mother, "assets", "fast")
    typed = {"name": "Zed", "liabilities": ["slow", "weak"], "fast": 1}
    assert "no longer on offer" in builder.press("Join the crew", typed)
    assert builder.press("Join the crew", {"lucky": 1}) == "Zed has joined the crew."
    assert "no longer on offer" in advances.press("Buy Fast")
    assert xp(mother.ace) == 64


def test_a_character_is_rolled_from_the_one_liability_that_is_left(mother):
    last = invent(mother, "liability", "Doomed")
    hide(
        mother,
        "liabilities",
        *[each.key for each in mother.campaign.rules.content.liabilities][:20],
    )
    browser_of(mother.ann).post(mother.url("mother:roll"))
    made = mother.campaign.characters.latest("pk")
    assert (made.build["liabilities"], made.build["assets"]) == ([last.key], [])
    other = Table("mother", prefix="other-")
    assert brought(made, mother, other).sheet.outline["Doomed"] == "held"


def test_a_weapon_keeps_its_price_and_its_magazines_through_an_edit(mother):
    gun = invent(mother, "weapon", "Nailgun", price=7)
    mother.grant(mother.ace, xp=20)
    item = mother.buy(mother.ace, {"kind": "weapon", "base": gun.key})
    mother.buy(mother.ace, {"kind": "ammunition", "base": gun.key}, quantity=2)
    entries.edit(entry=gun, changes={"price": 50, "capacity": 0}, by=mother.gm)
    revise(mother.ace, mother.gm, liabilities=["weak"])
    assert (xp(mother.ace), fresh(item).value) == (20 - 7 - 2, 7)
    assert "Nailgun Magazine" in page(mother.ann, mother.url("character", mother.ace))
    assert "Nailgun Magazine" not in page(mother.bob, mother.url("shop"), q="nailgun")


@pytest.mark.parametrize(
    ("kind", "changes", "cost"),
    [
        ("skill", {"base": 9, "raises": 9, "starts_at": "charm", "asks": "Topic"}, 5),
        ("ability", {"base": 9, "raises": 9, "asks": "Aspect"}, 20),
        ("hose", {"points": 9, "most": 2, "creation_only": True, "shared": True}, -8),
        ("endowment", {"points": 9, "asks": "Colour"}, 5),
    ],
)
def test_nothing_that_was_bought_with_dp_is_repriced(nameless, kind, changes, cost):
    own = invent(nameless, kind, "Mine")
    growth.develop(character=nameless.ace, picks=[{"key": own.key}], by=nameless.gm)
    for name, value in changes.items():
        with pytest.raises(Invalid, match="is in use"):
            entries.edit(entry=own, changes={name: value}, by=nameless.gm)
    entries.edit(entry=own, changes={"name": "New", "effects": "+9 Intellect"}, by=nameless.gm)
    entries.set_offer(entry=own, is_retired=True, by=nameless.gm)
    growth.develop(character=nameless.ace, picks=[{"key": "brawl"}], by=nameless.ann)
    assert (xp(nameless.ace), fresh(nameless.ace.purse).balance) == (23 - cost - 2, 300_00)
    assert fresh(nameless.ace).sheet.me.value("intellect") == 3 + 9
    with pytest.raises(Invalid, match="not on offer"):
        growth.develop(character=nameless.ace, picks=[{"key": own.key}], by=nameless.ann)


def test_the_nameless_builder_keeps_a_secret_and_keeps_a_gift(nameless):
    secret = invent(nameless, "skill", "Zeta Lore", is_secret=True)
    hide(nameless, "hoses", "narcolepsy")
    url = nameless.url("nameless:builder")
    assert "Madame Fortescue" not in page(nameless.ann, url)
    browser = browser_of(nameless.ann)
    for sent in (
        {"tab": "skills"},
        *({button: secret.key} for button in ("add", "open", "confirm")),
        {"tab": "endowments"},
        {"open": "gifted"},
    ):
        assert "Zeta" not in browser.post(url, sent).text
    assert "Zeta" not in page(nameless.ann, nameless.url("nameless:check", nameless.ace))
    assert "Zeta Lore" in browser_of(nameless.gm).post(url, {"tab": "skills"}).text
    revise(nameless.ace, nameless.gm, picks=[{"key": secret.key, "free": True}])
    url = nameless.url("nameless:builder", nameless.ace)
    browser.post(url, {"add": "brawl"})
    assert said(browser.post(url, {"once": "a" * 32})) == "Saved."
    assert [each["key"] for each in fresh(nameless.ace).build["picks"]] == [secret.key, "brawl"]


def test_a_draft_says_which_of_its_picks_has_been_withdrawn(nameless):
    own = invent(nameless, "endowment", "Halo")
    browser = browser_of(nameless.ann)
    url = nameless.url("nameless:builder", nameless.ace)
    browser.post(url, {"add": own.key})
    entries.set_offer(entry=own, is_retired=True, by=nameless.gm)
    assert "Halo +1: That is not on offer" in browser.post(url, {"once": "a" * 32}).text
    assert xp(nameless.ace) == 23


def test_saving_the_settings_keeps_the_ban_on_what_is_hidden(nameless):
    Tab(nameless.gm, nameless.url("settings")).press("Save", {"banned": ["armor"]})
    hide(nameless, "endowments", "armor")
    tab = Tab(nameless.gm, nameless.url("settings"))
    assert tab.press("Save", {"development_points": 30}) == "Saved."
    assert fresh(nameless.campaign).options["banned"] == ["armor"]


def test_mothers_shop_follows_each_sheet_and_each_edit(mother):
    boots = invent(mother, "equipment", "Boots", effects="+2 Speed", price=7)
    revise(mother.bolt, mother.gm, liabilities=["costly"])

    def seen_by(character):
        shopper = Shopper(Shop(fresh(mother.campaign)), fresh(character))
        listing = shopper.listings[f"equipment/{boots.key}"]
        return listing.price, bool(shopper.adviser.advise(shopper.for_sale(listing)))

    assert [seen_by(mother.ace), seen_by(mother.bolt)] == [(7, True), (7 + 3, True)]
    mother.grant(mother.ace, xp=7)
    mother.buy(mother.ace, {"kind": "equipment", "base": boots.key})
    assert [seen_by(mother.ace), seen_by(mother.bolt)] == [(7, False), (7 + 3, True)]
    entries.edit(entry=boots, changes={"effects": "-2 Speed", "price": 8}, by=mother.gm)
    assert seen_by(mother.bolt) == (8 + 3, False)


def test_a_campaign_moves_with_what_it_rolled_and_what_it_bans(mother):
    invent(mother, "liability", "Doomed")
    rolled = mother.recruit("Zed", liabilities=["roll"])
    assert moved(mother.gm).campaign.characters.get(name="Zed").rolls == rolled.rolls
    nameless = Table("nameless", prefix="other-")
    halo = invent(nameless, "endowment", "Halo")
    Tab(nameless.gm, nameless.url("settings")).press("Save", {"banned": [halo.key]})
    assert moved(nameless.gm).campaign.options["banned"] == [halo.key]
    lacking = send(export(nameless.gm) | {"own_entries": []})
    assert "options › banned: There is no hose" in lacking.json()["campaign"][0]


def test_a_newcomer_keeps_its_dp_where_its_homebrew_is_dearer(nameless):
    halo = invent(nameless, "endowment", "Halo")
    pack = publishing.publish(name="Holy", entries=[halo.key], by=nameless.gm)
    other = Table("nameless", prefix="other-")
    pack_imports.import_pack(file=json.dumps(file_of(pack)).encode(), by=other.gm)
    entries.edit(entry=other.campaign.own_entries.get(), changes={"points": 9}, by=other.gm)
    growth.develop(character=nameless.ace, picks=[{"key": halo.key}], by=nameless.ann)
    arrived = brought(fresh(nameless.ace), nameless, other)
    growth.develop(character=arrived, picks=[{"key": "brawl"}], by=other.gm)
    assert xp(arrived) == 23 - 5 - 2
