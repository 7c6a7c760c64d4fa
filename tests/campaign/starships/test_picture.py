"""A craft's picture: what it shows, and its address."""

import json
from dataclasses import replace
from random import Random
from xml.etree import ElementTree

import pytest

from campaign.starships.drawing import draw
from campaign.starships.picture import ShipPicture
from rules.machinations.equipment.craft_criticals import CRITICALS
from rules.machinations.equipment.design_limits import faults
from rules.machinations.equipment.goods import Goods
from rules.machinations.equipment.hulls import SHIPS, VEHICLES
from rules.machinations.equipment.options import CRAFT_SAVES, LOCOMOTION, OPTIONS
from rules.machinations.equipment.weapons_and_armour import CLOSE_WEAPONS, RANGED_WEAPONS

HULLS = [{"kind": "ship", "base": each.key} for each in SHIPS]
HULLS += [{"kind": "vehicle", "base": each.key} for each in VEHICLES]
FRIGATE = {"kind": "ship", "base": "frigate-transport"}  # 18 hit points
CANNON = {"kind": "ranged-weapon", "base": "heavy-weapon-high-calibre"}
WEAPONS = [{"kind": "ranged-weapon", "base": each.key} for each in RANGED_WEAPONS]
WEAPONS += [{"kind": "close-weapon", "base": each.key} for each in CLOSE_WEAPONS]
each_hull = pytest.mark.parametrize("hull", HULLS, ids=lambda hull: hull["base"])


def picture_url(goods, **looks):
    return ShipPicture.of(Goods.model_validate(goods), **looks).url


def pictured(goods, *args, **more):
    return ShipPicture.of(Goods.model_validate(goods), *args, **more)


def shapes(goods, *args, **more):
    """The drawing with its flags and colours held still, so that only real parts can differ."""
    picture = pictured(goods, *args, **more)
    return draw(replace(picture, serial=0, paint="sky", trim="rust"))


def changed_a_little(goods, random):
    """The design with one more pick, one more gun, or another choice."""
    option = random.choice(list(OPTIONS[goods["kind"]]))
    options = goods.get("options", {})
    gun = random.choice(WEAPONS) | random.choice([{}, {"scale": 1}, {"options": {"vicious": 1}}])
    changes = [{"options": options | {option.key: options.get(option.key, 0) + 1}}] * 4
    changes += [{"weapons": [*goods.get("weapons", [])[-11:], gun]}]
    changes += [{"choices": {"improved-save": [random.choice(CRAFT_SAVES)]}}]
    changes += [{"locomotion": random.choice(LOCOMOTION)}]
    return goods | random.choice(changes)


@each_hull
def test_two_different_designs_never_look_the_same(hull):
    random = Random(hull["base"])
    goods, drawings = hull, {}
    while len(drawings) < 80:
        design = Goods.model_validate(changed_a_little(goods, random))
        if not list(faults(design)):
            goods = design.as_json()
            picture = ShipPicture.of(design)
            assert ShipPicture.from_code(picture.code) == picture
            drawings[json.dumps(goods, sort_keys=True)] = draw(picture)
    assert len({*drawings.values()}) == 80
    assert {ElementTree.fromstring(each).get("width") for each in drawings.values()} == {"400"}


@each_hull
def test_every_option_has_a_part_of_its_own(hull):
    designs = [hull, *(hull | {"options": {each.key: 1}} for each in OPTIONS[hull["kind"]])]
    assert len({shapes(each) for each in designs}) == len(designs)


@each_hull
def test_each_of_twelve_guns_shows_and_shows_when_it_is_destroyed(hull):
    armed = [shapes(hull | {"weapons": [CANNON] * count}) for count in range(13)]
    hit = [
        shapes(hull | {"weapons": [CANNON] * 12}, {f"weapon-destroyed:{at}": 1}) for at in range(12)
    ]
    assert len({*armed, *hit}) == 25


def test_every_size_of_gun_looks_different():
    guns = [*WEAPONS[:12], CANNON | {"scale": 1}, CANNON | {"scale": 2}, WEAPONS[-1]]
    assert len({shapes(FRIGATE | {"weapons": [gun]}) for gun in guns}) == 15


def test_each_way_of_travel_shows_once_and_twice():
    car = {"kind": "vehicle", "base": "group-transport"}
    once = [car | {"locomotion": mode} for mode in LOCOMOTION]
    more = [
        each | {"options": {"travel-mode": 1}, "choices": {"travel-mode": [mode]}}
        for each in once
        for mode in LOCOMOTION
    ]
    assert len({shapes(each) for each in once + more}) == 12


def test_each_lasting_critical_and_a_wreck_look_different():
    ship = FRIGATE | {"options": {"warp-drive": 1, "shields-deflector": 1}, "weapons": [CANNON]}
    keys = [
        each.key.replace("weapon-destroyed", "weapon-destroyed:0")
        for each in CRITICALS
        if each.lasts
    ]
    drawings = [
        shapes(ship),
        shapes(ship, is_wreck=True),
        *(shapes(ship, {key: 1}) for key in keys),
    ]
    assert len({*drawings}) == 2 + 16


@pytest.mark.parametrize(("lost", "scorches"), [(0, 0), (1, 1), (9, 3), (18, 5), (27, 5)])
def test_there_is_a_scorch_for_each_fifth_of_its_hit_points_lost(lost, scorches):
    assert pictured(FRIGATE, {"hit-points": lost}).marks.get("scorch", 0) == scorches


def test_a_name_is_in_neither_the_address_nor_the_picture():
    named = FRIGATE | {"name": "<script>", "weapons": [CANNON | {"name": "Old Betsy"}]}
    assert picture_url(named) == picture_url(FRIGATE | {"weapons": [CANNON]})


def test_a_picture_needs_no_sign_in_and_no_database(client):
    response = client.get(picture_url(FRIGATE, paint="olive", trim="pink"))
    assert (response.status_code, response["Content-Type"]) == (200, "image/svg+xml")
    assert 'fill="#8a9446"' in response.text
    assert 'width="400" height="200"' in response.text


@pytest.mark.parametrize(
    "code",
    [
        "junk",
        "saucer.sky.rust.1",
        "oversize.mauve.rust.1",
        "oversize.sky.rust.01",
        "oversize.sky.rust.1.warp-drive_1",
        "oversize.sky.rust.1.solid_21",
        "oversize.sky.rust.1.solid_1.solid_1",
        "oversize.sky.rust.1.solid_1.fire_1",
        "oversize.sky.rust.1.heavy_7_1",
        "oversize.sky.rust.1" + ".heavy_8_1" * 13,
        "oversize.sky.rust.1" + ".solid_1" * 400,
    ],
    ids=lambda code: code[:40],
)
def test_a_code_that_describes_no_craft_is_not_found(client, code):
    assert (
        client.get("/pictures/ships/oversize.sky.rust.1.solid_1.heavy_8_1.svg").status_code == 200
    )
    assert client.get(f"/pictures/ships/{code}.svg").status_code == 404
