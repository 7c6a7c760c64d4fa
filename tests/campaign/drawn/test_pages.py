"""Faces and worlds on the pages, in the API and in an export."""

import re
from io import BytesIO

import pytest
from django.template.loader import render_to_string

from campaign.characters.services import portraits
from campaign.combat.selectors.board import FightBoard
from campaign.combat.selectors.scenes import scene_of
from campaign.combat.services import tracker
from campaign.galaxy.models import World
from campaign.galaxy.picture import WorldPicture
from campaign.galaxy.services import charting, travelling
from campaign.games.machinations.services import retainers
from campaign.pictures.faces import Face, face_of, seed_from
from campaign.story.services import contacts
from rules.machinations.enemies.book_enemies import ENEMIES
from rules.registry import GAMES
from tests.campaign.archive.moving import export, imported, send
from tests.campaign.combat.moves import runner
from tests.campaign.pictures import picture
from tests.table import Table, api_of, browser_of, fresh


def faces_in(fight, member):
    fight = fresh(fight)
    return {row.name: row.face for row in FightBoard(fight, scene_of(fight, member)).rows}


def test_a_player_picks_a_face_and_the_old_one_stays_on_offer(table):
    ann = browser_of(table.ann)
    url = table.url("edit-portrait", table.ace)
    offered = re.findall(r'name="seed" value="(\d+)"', ann.get(url).text)
    assert (len({*offered}), offered[0]) == (12, str(table.ace.face_seed))
    page = ann.post(f"{url}?seed={offered[0]}", {"seed": offered[5]}, follow=True).text
    assert fresh(table.ace).face_seed == int(offered[5])
    assert re.findall(r'name="seed" value="(\d+)"', page) == offered
    assert f"/human.{offered[5]}.0.outfit-armour.svg" in ann.get(table.ace.get_absolute_url()).text
    ann.post(url, {"seed": "-1"})
    browser_of(table.bob).post(url, {"seed": 1})
    assert fresh(table.ace).face_seed == int(offered[5])


def test_an_upload_wins_everywhere_until_it_is_removed(table):
    ann = browser_of(table.ann)
    url = table.url("edit-portrait", table.ace)
    do = runner(table)
    portraits.set_portrait(character=table.ace, picture=BytesIO(picture()), by=table.ann)
    ann.post(url, {"seed": 5})  # From a tab that was opened before the upload.
    assert "portrait.webp" in faces_in(do.fight, table.gm)["Ace"].url
    ann.post(url, {"remove": ""})
    assert faces_in(do.fight, table.gm)["Ace"].url == "/pictures/faces/human.5.0.outfit-armour.svg"


def test_the_api_sets_a_face_and_the_characters_export_has_it(table):
    url = f"/api/v1/characters/{table.ace.pk}/"
    ann = api_of(table.ann)
    assert ann.put(f"{url}face/", {"seed": 10**9}).status_code == 400
    assert "/human.42.0." in ann.put(f"{url}face/", {"seed": 42}).json()["portrait"]
    assert ann.get(f"{url}export/").json()["character"]["face_seed"] == 42


def test_faces_survive_an_export_and_an_older_file_gets_new_ones(table):
    def faces(campaign):
        rows = (campaign.characters, campaign.retainers, campaign.contacts)
        return [face_of(each) for manager in rows for each in manager.all()]

    retainers.hire(employer=None, key="medic", by=table.gm)
    contacts.add(name="Ada", by=table.gm)
    file = export(table.gm)
    assert faces(imported(file).campaign) == faces(table.campaign)
    file["retainers"][0]["face_seed"] = 10**9
    assert send(file).status_code == 400
    for row in (*file["characters"], *file["retainers"]):
        del row["face_seed"]
    assert len({each.seed for each in faces(imported(file).campaign)}) == 4


def test_enemies_and_retainers_look_in_a_fight_as_they_do_elsewhere(table):
    retainers.hire(employer=None, key="medic", name="Doc", by=table.gm)
    doc = table.campaign.retainers.get()
    do = runner(table)
    do(None, "add-enemies", block="grun-hound", count=3)
    do(None, "add-companions", companions=[f"retainer-{doc.pk}"])
    faces = faces_in(do.fight, table.gm)
    assert faces["Doc"] == face_of(doc)
    assert faces["Grun Hound 1"] == face_of(ENEMIES["grun-hound"])
    assert [faces[f"Grun Hound {number}"].copy for number in (1, 2, 3)] == [0, 1, 2]


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("game", "enemy"),
    [
        ("machinations", {"block": "princess-glorion-urlanth"}),
        ("mother", {"enemy": "standard"}),
        ("nameless", {"name": "Vampire"}),
    ],
)
def test_an_enemy_under_another_name_is_not_given_away_by_its_face(game, enemy):
    table = Table(game)
    do = runner(table)
    table.gm.roll = lambda sides: 1
    for answers in (enemy | {"name": "Ash"}, enemy):
        tracker.make_move(combat=do.fight, move="add-enemies", answers=answers, by=table.gm)
    do(fresh(do.fight).state["combatants"][-1]["id"], "set", name="Kane")  # Renamed with Edit.
    for name in ("Ash", "Kane"):
        assert faces_in(do.fight, table.gm)[name] == Face("human", seed_from(name))


@pytest.mark.django_db
@pytest.mark.parametrize("game", GAMES)
def test_a_character_has_the_same_face_in_a_fight(game):
    table = Table(game)
    assert faces_in(runner(table).fight, table.gm)["Ace"].url == face_of(table.ace).url


def test_a_worlds_picture_reads_its_stars_and_what_it_is_known_for():
    world = World(
        column=2,
        row=3,
        size="large",
        moons=40,
        types=["ice", "deathworld"],
        stars="Red supergiant, Blue dwarf and a cinder",
        feature="Rings so fine that they are on every postcard.",
    )
    suns = ("red-supergiant", "blue-dwarf", "white-star")
    assert WorldPicture.of(world) == WorldPicture(
        "large", 203, 6, ("deathworld", "ice"), suns, ("rings",)
    )


def test_a_player_sees_a_worlds_picture_only_once_it_is_revealed(table):
    sector = charting.create_sector(name="The Reach", seed="pulp", is_sample=True, by=table.gm)
    world = sector.worlds.first()
    address = WorldPicture.of(world).url
    ann = browser_of(table.ann)
    pages = [table.campaign.get_absolute_url(), sector.get_absolute_url()]
    assert not any("/pictures/worlds/" in ann.get(page).text for page in pages)
    assert not render_to_string("galaxy/portrait.html", {"world": world, "me": table.ann}).strip()
    assert address in browser_of(table.gm).get(sector.get_absolute_url()).text
    travelling.travel(world=world, by=table.gm)
    assert all(address in ann.get(page).text for page in pages)
    assert ann.get(address).status_code == 200
