"""A craft's picture in the paint shop, the shipyard, the shop, the tracker and an export."""

import re

import pytest

from campaign.starships.fate_picture import fate_picture
from campaign.starships.models import FateShip
from campaign.starships.picture import ShipPicture
from campaign.starships.services import damage
from campaign.starships.services.paint import repaint
from tests.campaign.archive.moving import export, imported, send
from tests.campaign.combat.moves import runner
from tests.campaign.drawn.test_pages import faces_in
from tests.table import FIGHTER, browser_of, fresh

HTMX = {"HX-Request": "true"}


@pytest.fixture
def ship(table):
    table.grant(table.ace, coins=2_000)
    return table.buy(table.ace, FIGHTER).ship


def picture_in(text):
    return ShipPicture.from_code(re.search(r"/pictures/ships/([^\"]+)\.svg", text)[1])


def colours(picture):
    return picture.paint, picture.trim


def test_a_preview_paints_nothing_and_a_blank_colour_follows_the_design(table, ship):
    ann, url = browser_of(table.ann), table.url("paint-ship", ship)
    preview = ann.post(url, {"paint": "violet", "trim": ""}, headers=HTMX)
    assert colours(picture_in(preview.text)) == ("violet", "crimson")
    assert colours(fresh(ship)) == ("", "")
    page = ann.post(url, {"paint": "violet", "trim": "lime"}, follow=True)
    assert colours(picture_in(page.text)) == ("violet", "lime")
    page = ann.post(url, {"paint": "", "trim": ""}, follow=True)
    assert colours(picture_in(page.text)) == ("cream", "crimson")


def test_a_colour_off_the_palette_or_another_players_ship_is_refused(table, ship):
    url = table.url("paint-ship", ship)
    page = browser_of(table.ann).post(url, {"paint": "#000", "trim": "lime"})
    assert "Select a valid choice" in page.text
    browser_of(table.bob).post(url, {"paint": "violet", "trim": "lime"})
    assert colours(fresh(ship)) == ("", "")


def test_colours_survive_an_export_and_an_unknown_one_is_refused(table, ship):
    repaint(ship=ship, paint="violet", trim="", by=table.ann)
    file = export(table.gm)
    assert colours(imported(file).campaign.ships.get()) == ("violet", "")
    file["ships"][0]["trim"] = '"><script>'
    assert send(file).status_code == 400


def test_the_ships_page_shows_its_damage_and_then_its_wreck(table, ship):
    def marks():
        return picture_in(browser_of(table.bob).get(ship.get_absolute_url()).text).marks

    damage.change_hit_points(ship=ship, change=-7, by=table.gm)  # Half of 14.
    assert marks() == {"scorch": 3}
    damage.change_hit_points(ship=ship, change=-17, by=table.gm)
    assert marks() == {"scorch": 5, "wreck": 1}


@pytest.mark.parametrize(
    ("typed", "marks"),
    [
        ({"option.warp-drive": "1"}, {"warp-drive": 1}),
        ({"option.faster": "9"}, {"faster": 4}),
        ({"option.faster": "lots"}, {}),
        (
            {"option.faster": "1", "weapon.0": '{"kind": "gear", "base": "climbing-rope"}'},
            {"faster": 1},
        ),
        ({"weapon.0": '{"kind": "ranged-weapon", "base": "banana"}'}, {}),
    ],
)
def test_the_shipyard_redraws_even_a_design_that_it_refuses(table, typed, marks):
    url = table.url("machinations:design", "ship")
    sent = {"base": "frigate-transport", "quantity": 1} | typed
    answer = browser_of(table.ann).post(url, sent, headers=HTMX).text
    picture = picture_in(answer.partition('id="preview" hx-swap-oob')[2])
    assert (picture.hull, picture.marks, picture.guns) == ("frigate-transport", marks, ())


def test_a_refit_is_drawn_in_the_ships_own_colours_and_a_gun_has_no_picture(table, ship):
    repaint(ship=ship, paint="violet", trim="lime", by=table.ann)
    ann = browser_of(table.ann)
    refit = ann.get(table.url("machinations:upgrade", ship))
    assert colours(picture_in(refit.text)) == ("violet", "lime")
    assert "/pictures/ships/" not in ann.get(table.url("machinations:design", "ranged-weapon")).text


def test_a_ready_made_craft_is_pictured_in_the_shop(table):
    page = browser_of(table.ann).get(table.url("ware", "design", "nsa-hilde-apc"))
    picture = picture_in(page.text)
    assert (picture.marks["armour-plating"], picture.marks["aquatic"]) == (3, 1)
    assert picture.guns == (("heavy", 12, 2, False),)


def test_the_tracker_shows_the_crews_colours_and_none_of_an_enemys_options(table, ship):
    repaint(ship=ship, paint="violet", trim="lime", by=table.ann)
    do = runner(table)
    do(None, "launch")
    do(None, "add-craft", goods="cympulse-light-trader", name="Raider")
    faces = faces_in(do.fight, table.ann)
    ours, theirs = (picture_in(faces[name].url) for name in (str(ship), "Raider"))
    assert (colours(ours), ours.marks) == (("violet", "lime"), {"square": 1})
    assert (theirs.hull, theirs.marks) == ("frigate-transport", {"square": 1})
    assert theirs.guns[0] == ("carbine", 6, 4, False)


def test_a_fate_starship_is_drawn_from_its_hull_skills_and_stunts():
    skills = [{"key": key, "rank": 4} for key in ("beams", "shields", "tactics")]
    design = {"hull": 5, "skills": skills, "stunts": ["superluminal", "dependable"]}
    picture = fate_picture(FateShip(pk=1, design=design))
    assert picture.hull == "cruiser-heavy-transport"
    assert picture.marks == {"shields-deflector": 2, "warp-drive": 1}
    assert picture.guns == (("rifle", 12, 6, False),)
    assert ShipPicture.from_code(picture.code) == picture
