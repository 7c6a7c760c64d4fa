from random import Random

import pytest

from rules.dice import roller
from rules.errors import Invalid
from rules.game import Situation
from rules.goods import Held
from rules.machinations.equipment.sample_designs import SAMPLES
from rules.machinations.sessions.carousing import ROWS, carouse, table_of
from tests.rules.machinations.characters import GAME
from tests.table import KILLER, PISTOL


def fit(goods, build, situation, roll):
    return GAME.sheet(build, situation).take(goods, roll=roll)


def situation(*kit):
    return Situation(items=[Held("It", goods, equipped=True) for goods in kit])


def sheet(*kit):
    return GAME.sheet(KILLER, situation(*kit))


def implant(base, **more):
    return {"kind": "cybernetic", "base": base} | more


def dice(*faces):
    left = list(faces)
    return lambda sides: left.pop(0)


def test_armour_options_reach_the_sheet():
    plain = sheet().as_json()
    suited = sheet(SAMPLES["shai-han-honour-suit"].goods.as_json()).as_json()
    gains = [
        suited[key]["value"] - plain[key]["value"]
        for key in ("initiative", "close_damage", "close_defence")
    ]
    assert (gains, suited["saves"]["power"]["value"], suited["armour"]) == ([1, 3, 0], 5 + 3, "d12")


def test_a_gun_and_its_bayonet_each_get_their_own_line():
    options = {"targeter": 2, "vicious": 1, "extra-capacity": 6, "long-range": 1}
    blade = [{"kind": "close-weapon", "base": "small-simple"}]
    gun = {
        "kind": "ranged-weapon",
        "base": "pistol-high-calibre",
        "options": options,
        "weapons": blade,
    }
    shot, stab, unarmed = sheet(gun).strikes
    assert [each.attack.value - unarmed.attack.value for each in (shot, stab)] == [2, -1]
    assert (str(shot.damage), shot.note) == ("d10", "Energy, long range, Ammo Save 20")


def test_implants_and_their_glitch_reach_the_sheet():
    body = sheet(
        implant("arm-leg", glitch=8),
        implant("skin-armour", glitch=6, losses=[2]),
        implant("skin-armour"),
    )
    found = body.as_json()
    assert [found["abilities"][key]["value"] for key in ("strength", "dexterity")] == [11, 9]
    assert (found["max_hit_points"]["value"], found["armour"], found["glitch"]["value"]) == (
        17,
        "d4",
        14,
    )


@pytest.mark.parametrize(
    ("faces", "glitch", "losses"), [((1, 5), 2, []), ((20, 5, 3), 4, [3]), ((20, 6, 8), 10, [8])]
)
def test_glitch_follows_the_saves_and_each_ten_rolls_a_d8(faces, glitch, losses):
    """Will is 5, and 7 Glitch is there already."""
    before = situation(implant("ear", glitch=7))
    fitted = fit(implant("eye", glitch=0, losses=[1]), KILLER, before, dice(*faces)).goods
    assert (fitted["glitch"], fitted.get("losses", [])) == (glitch, losses)


def test_each_pick_of_the_trait_gives_one_basic_implant():
    cyborg = KILLER | {"traits": {"cybernetics": 1}}
    first = fit(implant("eye"), cyborg, situation(), None)
    assert first.goods.get("free")
    assert not fit(implant("ear"), cyborg, situation(first.goods), None).goods.get("free")
    assert not fit(implant("nanomeds"), cyborg, situation(), None).goods.get("free")


@pytest.mark.parametrize(
    ("base", "cause"), [("vision-mode", "needs a Cybernetic Eye"), ("heart", "at most 1")]
)
def test_an_implant_has_limits_and_prerequisites(base, cause):
    with pytest.raises(Invalid, match=cause):
        fit(implant(base), KILLER, situation(implant("heart")), None)


@pytest.mark.parametrize(
    ("faces", "effects"),
    [
        ((3, 8, 20, 2), {"hit_points": 2}),
        ((8, 9, 1), {"needs_the_gm": False}),
        ((11, 20), {"hangover": True}),
        ((21, 1, 3, 4), {"debt": 140_00}),
        ((24, 3, 7), {"debt": 700_00}),
        ((49, 2), {"loses": "weapon"}),
        ((63, 1, 3), {"winnings": 0}),
        ((70, 1, 5, 9), {"winnings": 90_00}),
        ((70, 1, 6, 4), {"winnings": 400_00}),
        ((83, 2, 5, 3, 8), {"venture": 800_00, "hook": "Backed a trader, due home in 7 months."}),
        ((88, 5), {"debt": 500_00, "doubles": True}),
    ],
)
def test_carousing_follows_the_books_dice(faces, effects):
    [outcome] = carouse(sheet(), dice(*faces))
    assert {name: getattr(outcome, name) for name in effects} == effects


def test_roll_twice_rerolls_itself_and_duplicates():
    boast, follower = carouse(sheet(), dice(97, 17, 100, 20, 71, 1, 3))
    assert ("pirates" in boast.hook, "robot" in follower.hook) == (True, True)


def test_every_row_tells_a_story_whatever_the_dice():
    roll = roller(Random(1))
    body = sheet()
    assert len(table_of(ROWS).rows) == 22
    assert all(each.story.endswith(".") for _ in range(3000) for each in carouse(body, roll))


def test_invisibility_adds_to_stealth():
    suit = {"kind": "armour", "base": "light", "options": {"invisibility": 1}}
    assert sheet(suit).as_json()["skills"]["stealth"]["value"] == 1 + 1


def test_nobody_pays_for_the_free_damage_type():
    gun = PISTOL | {"options": {"damage-type": 1}, "choices": {"damage-type": ["energy"]}}
    with pytest.raises(Invalid, match="already"):
        GAME.quote(gun, ())
