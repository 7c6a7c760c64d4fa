"""Choosing a map, and what each viewer is sent of it."""

import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.combat.services import tracker, undoing
from campaign.live import bus
from campaign.maps import services
from campaign.maps.deck_plans import map_of_ship
from campaign.maps.models import MapPicture
from rules.maps.routes import route
from rules.maps.shapes import ANYWHERE
from tests.campaign.archive.moving import export
from tests.campaign.archive.test_bad_files import refusal, spoiled
from tests.campaign.combat.moves import ACE, runner
from tests.campaign.pictures import picture
from tests.table import FIGHTER, PISTOL, Table, api_of, browser_of, fresh, said

RED = (255, 0, 0)


def red_picture():
    Image.new("RGB", (400, 200), RED).save(file := BytesIO(), "PNG")
    return file.getvalue()


def is_red(response, x):
    """Say whether the picture is red so many pixels from its left, give or take compression."""
    red, *_ = Image.open(BytesIO(response.content)).getpixel((x, 100))
    return red > 200


def picture_url(page):
    return re.search(r'href="([^"]+/map/\w+\.webp)"', page.text)[1]


@pytest.fixture
def do(table):
    """A running fight on a red picture of 40 by 20 m, with a Lurker in the fog on the right."""
    do = runner(table)
    services.use_picture(fight=do.fight, picture=BytesIO(red_picture()), width=40, by=table.gm)
    do(None, "add-enemies", block="security-guard", name="Lurker")
    do("Lurker", "place", x=31.37, y=7.77)
    do(None, "draw-label", x=30, y=3, text="Vault")
    do(None, "draw-label", x=3, y=3, text="Lobby")
    do(None, "draw-wall", x=15, y=2, to_x=33.33, to_y=2)
    do(None, "draw-cover", x=27.77, y=15, to_x=29, to_y=16)
    do(None, "cover-area", x=20)
    do(None, "start", 20, 15, 10)
    return do


def test_nothing_under_the_fog_reaches_a_player_or_a_tv(table, do):
    fight = f"/api/v1/fights/{do.fight.pk}/"
    secrets = ["Lurker", "Vault", "31.37", "33.33", "27.77"]
    for answer in (browser_of(table.gm).get(table.url("table")), api_of(table.gm).get(fight)):
        assert all(each in answer.text for each in secrets)
    secrets.append(fresh(do.fight).state["map"]["picture"])
    for answer in (
        browser_of(table.ann).get(table.url("table")),
        browser_of(table.gm).get(table.url("tv")),
        browser_of(table.gm).get(table.url("tv"), headers={"HX-Request": "true"}),
        api_of(table.ann).get(fight),
        api_of(table.ann).get(f"{fight}map/"),
    ):
        assert "Lobby" in answer.text
        assert [each for each in secrets if each in answer.text] == []


def test_search_finds_a_label_for_whoever_can_see_it(table, do):
    def finds(member, words):
        return (
            "On the map of Brawl" in browser_of(member).get(table.url("search"), {"q": words}).text
        )

    assert [finds(table.ann, "lobby"), finds(table.ann, "vault")] == [True, False]
    assert finds(table.gm, "vault")


def test_the_fog_is_painted_over_the_picture_on_the_server(table, do):
    ann = browser_of(table.ann)
    gm = browser_of(table.gm)
    whole = picture_url(gm.get(table.url("table")))
    masked = picture_url(ann.get(table.url("table")))
    assert is_red(gm.get(whole), 300)
    assert ann.get(whole).status_code == 404
    for answer in (
        ann.get(masked),
        gm.get(picture_url(gm.get(table.url("tv")))),
        api_of(table.ann).get(f"/api/v1/fights/{do.fight.pk}/map/picture/"),
    ):
        assert [is_red(answer, x) for x in (0, 195, 201, 399)] == [True, True, False, False]

    do(None, "uncover-area")
    lifted = picture_url(ann.get(table.url("table")))
    assert is_red(ann.get(lifted), 300)
    undoing.undo(combat=do.fight, by=table.gm)
    assert ann.get(lifted).status_code == 404


def test_a_players_bar_for_an_enemy_says_no_more_than_words_do(table, do):
    do(None, "uncover-area")
    do("Lurker", "life", way="lose", points=1)
    page = browser_of(table.ann).get(table.url("table")).text
    token = page[page.index('data-name="Lurker"') :].split("</g></g>")[0]
    assert "<title>Lurker, an enemy, hurt</title>" in token
    assert 'stroke-dasharray="75 200"' in token
    assert "data-place" not in token


def test_only_a_gm_sees_a_ripple_in_the_fog(table, do, monkeypatch):
    sent = []
    monkeypatch.setattr(bus, "publish", sent.append)
    for x in (5, 30, 45):
        browser_of(table.gm).post(table.url("point-at-map", do.fight), {"x": x, "y": 5})
    ripples = [(each.message["data"]["x"], each.gm_only) for each in sent if each.message]
    assert ripples == [(5, False), (30, True)]


def test_a_bot_lays_out_a_grid_places_someone_and_undoes_it(table):
    do = runner(table)
    gm = api_of(table.gm)
    fight = f"/api/v1/fights/{do.fight.pk}/"

    def position(answer):
        return answer.json()["combatants"][0]["position"]

    assert (position(gm.get(fight)), gm.get(f"{fight}map/").status_code) == (None, 404)
    assert gm.put(f"{fight}map/", {"width": 3, "height": 20}).status_code == 400
    assert gm.put(f"{fight}map/", {"width": 12.5, "height": 20}).json()["width"] == 12.5
    first = position(gm.get(fight))
    move = {"combatant": ACE, "move": "place", "answers": {"x": 11, "y": 2.5}}
    assert position(gm.post(f"{fight}moves/", move)) == {"x": 11, "y": 2.5}
    assert position(gm.post(f"{fight}undo/")) == first
    assert gm.delete(f"{fight}map/").status_code == 204
    assert (position(gm.get(fight)), gm.get(fight).json()["map"]) == (None, None)


def test_undo_brings_back_the_last_picture_and_the_fight_takes_them_all_with_it(table, do):
    gm = api_of(table.gm)
    address = f"/api/v1/fights/{do.fight.pk}/map/picture/"
    other = picture((90, 60))
    for _ in range(2):
        sent = gm.put(f"{address}?width=30&is_covered=true", other, content_type="image/jpeg")
        assert sent.json()["fog"] == [{"left": 0, "top": 0, "right": 30, "bottom": 20}]
        assert MapPicture.objects.count() == 2  # One that was undone goes at the next upload.
        undoing.undo(combat=do.fight, by=table.gm)
        assert is_red(gm.get(address), 300)
    tracker.delete(combat=do.fight, by=table.gm)
    assert not MapPicture.objects.exists()


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"not a picture", "not a whole JPEG"),
        (picture((900, 30)), "would be 1 m from top to bottom"),
        (picture((90, 60)), "no room for more pictures"),
    ],
    ids=["junk", "thin", "no room"],
)
def test_a_picture_that_cannot_be_used_changes_nothing(table, monkeypatch, content, why):
    monkeypatch.setattr(services, "MOST_MEGABYTES", 0)
    fight = runner(table).fight
    upload = {"upload-picture": SimpleUploadedFile("map.jpg", content), "upload-width": 30}
    page = browser_of(table.gm).post(table.url("choose-map", fight), {"form": "upload", **upload})
    assert why in said(page)
    assert (fresh(fight).state["map"], MapPicture.objects.count()) == (None, 0)


@pytest.mark.django_db
def test_a_game_in_feet_asks_in_feet_and_keeps_the_rules_that_were_not_changed():
    table = Table("nameless")
    fight = runner(table).fight
    gm = browser_of(table.gm)
    page = table.url("choose-map", fight)
    gm.post(page, {"form": "grid", "grid-width": 100, "grid-height": 50})
    shown = {"melee_reach": 6.6, "metres_a_turn": 32.8, "speed_percent": 100}
    sent = {f"{start}rules-{name}": n for name, n in shown.items() for start in ("", "initial-")}
    assert "Melee reach, in feet" in gm.get(page).text
    gm.post(page, sent | {"form": "rules", "rules-metres_a_turn": 50})
    stored = fresh(fight).state["map"]
    assert (stored["width"], stored["height"]) == (30.48, 15.24)
    assert (stored["rules"]["melee_reach"], stored["rules"]["metres_a_turn"]) == (2, 15.24)


@pytest.mark.parametrize("guns", [0, 1, 12])
def test_every_room_of_a_deck_plan_can_be_walked_to(table, guns):
    table.grant(None, coins=9_000)
    ship = table.buy(None, FIGHTER).ship
    ship.item.goods = ship.item.goods | {"weapons": [PISTOL] * guns}
    plan = map_of_ship(ship)
    names = {label.text for label in plan.labels}
    assert {"Airlock", "Engines", f"Turret {guns}" if guns else "Gun mount"} <= names
    for label in plan.labels:
        assert route(plan.starts[0], label.at, plan.walls, plan.bounds, ANYWHERE), label.text


@pytest.mark.parametrize(
    ("path", "value", "why"),
    [
        (["map", "width"], 9, "beyond the edge of the map"),
        (["map", "fog"], [[9, 0, 3, 3]], "needs a width and a height"),
        (["map", "picture"], "0" * 32, "The picture of Brawl’s map is missing"),
        (["map"], None, "Ace’s position is not on the fight’s map"),
        (["combatants", 0, "position"], [41, 1], "Ace’s position is not on the fight’s map"),
    ],
)
@pytest.mark.slow
def test_an_import_refuses_an_impossible_map(table, do, path, value, why):
    assert why in refusal(spoiled(export(table.gm), ["fights", 0, "state", *path], value))
