"""A campaign's homebrew is on its pages, and on no other campaign's."""

import pytest

from campaign.core.export.sections import all_sections
from campaign.games.machinations.services import races
from rules.errors import Invalid
from rules.registry import GAMES
from tests.campaign.homebrew.inventing import invent
from tests.rules.inventing import ENTRIES, build_with
from tests.table import ABILITIES, Table, api_of, browser_of


@pytest.fixture
def tables(db):
    """Make two campaigns of a game: one with homebrew, whose `keys` go by name, and one without."""

    def make(game):
        own = Table(game)
        own.keys = {
            fields["name"]: invent(own, kind, **fields).key for kind, fields in ENTRIES[game]
        }
        return own, Table(game, prefix="plain-")

    return make


def page(table, *route, **query):
    response = browser_of(table.gm).get(table.url(*route), query, follow=True)
    assert response.status_code == 200
    return response.text


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_the_reference_and_search_list_them(tables, game):
    own, plain = tables(game)
    for entry in own.campaign.own_entries.all():
        catalogue, name = entry.shape.catalogues[0], entry.name
        assert name in page(own, "reference", catalogue)
        assert name not in page(plain, "reference", catalogue)
        for table, is_found in ((own, True), (plain, False)):
            found = api_of(table.gm).get(f"/api/v1/campaigns/{table.campaign.pk}/search/?q={name}")
            assert (name in found.text) == is_found


@pytest.mark.parametrize("game", GAMES)
def test_a_character_with_them_joins_only_that_campaign(tables, game):
    own, plain = tables(game)
    build = build_with(game, own.keys.values())
    sheet = page(own, "character", own.recruit("Zed", **build))
    assert [name for name in own.keys if name not in sheet] == []
    with pytest.raises(Invalid):
        plain.recruit("Zed", **build)


def test_the_machinations_builder_offers_them_and_makes_a_character(tables):
    own, plain = tables("machinations")
    pirate, swashbuckling, barnacled, keelhaul = own.keys.values()
    browser = browser_of(own.gm)
    scores = {f"ability.{ability}": 10 for ability in ABILITIES}
    for step, offered, answers in (
        ("who", "Pirate", {"class": pirate, "method": "typed"}),
        ("abilities", "Will", scores | {"class_save": "will", "witch_mark": "floaty"}),
        ("race", "Barnacled", {f"trait.{barnacled}": 1}),
        ("skills", "Swashbuckling", {f"skill.{swashbuckling}": 2}),
        ("powers", "Keelhaul", {f"power.{keelhaul}": 1}),
        ("finish", "Pirate", {"name": "Zed", "once": "a" * 32}),
    ):
        assert offered in page(own, "machinations:builder", step)
        browser.post(own.url("machinations:builder", step), answers)
    zed = own.campaign.characters.get(name="Zed")
    assert zed.sheet.rank(swashbuckling) == 3
    said = browser.post(own.url("machinations:sheet-roll", zed, f"power:{keelhaul}"), {"save": 5})
    assert said.status_code == 302
    assert own.campaign.characters.get(name="Zed").spent["psi-points"] == 1
    assert "Pirate" not in page(plain, "machinations:builder", "who")


def test_a_saved_race_and_an_enemy_can_have_a_new_trait(tables):
    own, plain = tables("machinations")
    barnacled = own.keys["Barnacled"]
    races.save(name="Hullfolk", traits={barnacled: 1}, by=own.gm)
    assert "Barnacled" in page(own, "machinations:races")
    with pytest.raises(Invalid, match=f"no trait called “{barnacled}”"):
        races.save(name="Hullfolk", traits={barnacled: 1}, by=plain.gm)
    goon = {"name": "Deckhand", "grade": "goon", "hit_dice": 1, "damage_type": "impact"}
    goon |= {"armour": 0, f"traits.{barnacled}": 1}
    browser_of(own.gm).post(own.url("machinations:new-custom-enemy", "goon"), goon)
    bestiary = page(own, "machinations:bestiary")
    assert "Barnacled" in bestiary
    assert "Swashbuckling" in bestiary
    for table in (own, plain):
        editor = table.url("machinations:new-custom-enemy", "goon")
        traits = browser_of(table.gm).get(editor, {"list": "traits"}).text
        assert ("Barnacled" in traits) == (table is own)


def test_the_importer_checks_against_the_campaigns_game(tables):
    own, plain = tables("machinations")
    barnacled = own.keys["Barnacled"]
    check = all_sections()["races"].field_checks["traits"]
    check({barnacled: 1}, own.campaign)
    with pytest.raises(Invalid, match=f"no “{barnacled}”"):
        check({barnacled: 1}, plain.campaign)


def test_mothers_builder_and_advances_offer_them(tables):
    own, plain = tables("mother")
    assert "Loud Sleeper" in page(own, "mother:builder")
    assert "Loud Sleeper" not in page(plain, "mother:builder")
    own.grant(own.ace, xp=64)
    sent = {"key": own.keys["Cat Person"], "based_on": own.ace.current.number}
    browser_of(own.ann).post(own.url("mother:advance", own.ace), sent)
    assert own.campaign.characters.get(name="Ace").build["advances"] == [own.keys["Cat Person"]]
    assert "Cat Person" not in page(plain, "mother:advance", plain.ace)


def test_the_nameless_builder_and_settings_offer_them(tables):
    own, plain = tables("nameless")
    for table, is_offered in ((own, True), (plain, False)):
        tab = browser_of(table.gm).post(table.url("nameless:builder"), {"tab": "abilities"})
        assert ("Petrify" in tab.text) == is_offered
        assert ("Petrify" in page(table, "settings")) == is_offered
