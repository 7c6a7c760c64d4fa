import pytest

from rules.errors import Invalid
from rules.machinations.equipment.craft import CraftSheet
from rules.machinations.equipment.goods import Goods
from rules.machinations.equipment.sample_designs import SAMPLES
from tests.rules.machinations.characters import GAME


def goods(text, **more):
    kind, base, *picks = text.split()
    options = {key: int(n or 1) for key, _, n in (pick.partition("*") for pick in picks)}
    return {"kind": kind, "base": base, "options": options} | more


def price(built, *house_rules):
    return GAME.quote(built, house_rules).price.value / 100


def gun(base, scale):
    return {"weapons": [{"kind": "ranged-weapon", "base": base, "scale": scale}]}


CYMPULSE = goods(
    "ship frigate-transport armour-plating cargo-storage automatic-systems*8",
    **gun("carbine-medium-calibre", 4),
)
HILDE = goods(
    "vehicle group-transport armour-plating*3 automatic-systems shields-deflector*3 solid "
    "travel-mode",
    **gun("heavy-weapon-high-calibre", 2),
)
ZIPPY = goods(
    "ship fighter-hopper cant-land faster foil-hull shields-deflector*3 quarters",
    **gun("pistol-small-calibre", 1),
)
BUILDS = [
    (900, goods("armour heavy reinforced power-assist")),
    (65, goods("armour ultralight active-camouflage camouflage*5")),
    (510, goods("armour medium camouflage gunner life-support")),
    (32_500, goods("armour juggernaut battle-computer power-assist*3 power-enhancement*3")),
    (7, goods("close-weapon small-simple armour-defeating double vicious")),
    (17, goods("close-weapon small-martial concealable damage-type shocking")),
    (80, goods("close-weapon small-deadly armour-defeating*3 vicious*3")),
    (6.25, goods("close-weapon medium-simple thrown")),
    (120, goods("close-weapon medium-martial armour-defeating vicious*3")),
    (180, goods("close-weapon medium-deadly armour-defeating damage-type concealable")),
    (70, goods("close-weapon large-simple damage-type shocking")),
    (350, goods("close-weapon large-martial concealable double")),
    (1_300, goods("close-weapon large-deadly armour-defeating*6")),
    (675, goods("ranged-weapon pistol-high-calibre vicious*2 reduced-capacity")),
    (700, goods("ranged-weapon carbine-medium-calibre autofire*3")),
    (
        2_625,
        goods("ranged-weapon rifle-shotgun-high-calibre explosive*2 reduced-capacity*7 vicious"),
    ),
    (
        1_900,
        goods(
            "ranged-weapon heavy-weapon-small-calibre autofire damage-type overload "
            "extra-capacity*8"
        ),
    ),
    (3_000, goods("vehicle personal-transport faster killer-paint-job-street overthrust")),
    (3_500, goods("vehicle group-transport armour-plating shields-deflector")),
    (11_950, HILDE),
    (
        8_700,
        goods(
            "vehicle cargo-transport armour-plating automatic-systems cargo-storage*4 "
            "improved-save*2 solid"
        ),
    ),
    (8_425, ZIPPY),
    (41_400, CYMPULSE),
]
KNIFE = {"kind": "close-weapon", "base": "small-deadly"}  # 5 gp
RIFLE = {"kind": "ranged-weapon", "base": "rifle-shotgun-small-calibre"}  # 100 gp


@pytest.mark.parametrize(("expected", "built"), BUILDS)
def test_each_of_the_books_builds_costs_what_its_parts_come_to(expected, built):
    assert price(built) == expected


def test_the_samples_are_those_builds_and_seven_misprints_are_noted():
    assert len(BUILDS) == 23
    assert [sample.price / 100 for sample in SAMPLES] == [cost for cost, _ in BUILDS[1:]]
    assert sum("The book prints" in sample.features[-1] for sample in SAMPLES) == 7


def test_the_house_rules_change_the_price():
    assert [price(each, "automatic-gunnery") for each in (CYMPULSE, HILDE)] == [40_400, 11_850]
    assert price(ZIPPY, "cumulative-shields") == 8_425 + 2_000 * 1.5


@pytest.mark.parametrize(
    ("expected", "built"),
    [
        (25, goods("ranged-weapon pistol-high-calibre reduced-capacity*7 inaccurate*3")),
        (10 * (1 + 6 + 3), goods("close-weapon medium-martial damage-type*3")),
        (75, goods("forcefield medium-deflector visible")),
        (100 * 1.7 + 105, goods("armour medium", weapons=[KNIFE, RIFLE])),
        (110 + 5 + 3, goods("ranged-weapon pistol-high-calibre integral", weapons=[KNIFE])),
        (2 * 100 + 5, goods("cybernetic inbuilt-weapon", weapons=[RIFLE])),
        (2_200 + 2 * 100, goods("ship fighter-hopper", weapons=[RIFLE])),
        (216, goods("beast beast riding attack", hit_dice=3)),
        (8, goods("beast beast", hit_dice=2)),
        (1.25, goods("reload pistol-small-calibre")),
        (33.75, goods("reload pistol-high-calibre vicious*2 reduced-capacity")),
        (0.31, goods("reload pistol-small-calibre reduced-capacity*3")),
        (500, goods("reload time-rifle")),
    ],
)
def test_floors_fittings_beasts_and_reloads(expected, built):
    assert price(built) == expected


@pytest.mark.parametrize(
    ("built", "cause"),
    [
        (goods("armour medium power-assist"), "can only cancel a penalty"),
        (goods("armour medium reinforced*4"), "only 3 times"),
        (goods("armour medium high-speed-double high-speed-triple"), "cannot go together"),
        (goods("armour medium autofire"), "no option called"),
        (goods("exotech force-blade vicious"), "no option called"),
        (goods("close-weapon large-deadly vicious*2"), "stops at d20"),
        (goods("close-weapon small-simple shocking"), "Damage Type for each of: volt"),
        (goods("close-weapon small-simple damage-type igniting freezing"), "Damage Type for each"),
        (goods("close-weapon small-simple damage-type damage-selector"), "at least two modes"),
        (goods("ranged-weapon pistol-small-calibre extra-capacity*3"), "makes it 21"),
        (goods("ranged-weapon heavy-weapon-high-calibre long-range*2"), "line of sight"),
        (goods("ranged-weapon pistol-small-calibre", weapons=[RIFLE]), "small or medium close"),
        (goods("ship fighter-hopper armour-plating*5"), "stops at d12"),
        (goods("ship fighter-hopper foil-hull armour-plating"), "cannot go together"),
        (goods("ship fighter-hopper shields-deflector shields-absorption"), "cannot go together"),
        (goods("ship fighter-hopper faster*2"), "Stationary to Racing"),
        (goods("ship fighter-hopper automatic-systems*2"), "more crew than"),
        (goods("ship frigate-transport quarters*4"), "Luxury"),
        (goods("ship fighter-hopper", **gun("pistol-small-calibre", 3)), "up to Scale 2"),
        (
            goods("ship fighter-hopper improved-save", choices={"improved-save": ["will"]}),
            "chooses",
        ),
        (goods("beast beast riding", hit_dice=2), "3 Hit Dice"),
    ],
)
def test_a_design_past_a_limit_is_refused_with_the_cause(built, cause):
    with pytest.raises(Invalid, match=cause):
        price(built)


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("zippy-incorporated-fast-courier", (1, 14, "0", 13, "Racing", [5, 8, 5], 0)),
        ("cympulse-light-trader", (2, 18, "d6", 8, "Moderate", [7, 5, 7], 200_000)),
        ("nsa-hilde-apc", (0, 23, "d8", 13, "Moderate", [7, 5, 7], 0)),
        ("chubb-podular-transport-truck", (1, 27, "d4", 9, "Slow", [7, 5, 10], 6)),
    ],
)
def test_the_sample_craft_have_the_books_statistics(key, expected):
    """With hit points rounded up and the Chubb's Defence corrected, as M37 has it."""
    craft = CraftSheet(Goods.model_validate(SAMPLES[key].goods.as_json()))
    saves = [total.value for total in craft.saves.values()]
    figures = craft.crew.value, craft.hit_points.value, str(craft.armour), craft.defence.value
    assert (*figures, craft.speed, saves, craft.tons) == expected
