"""A campaign's own equipment, in the rules alone."""

from random import Random

import pytest

from rules.dice import roller
from rules.errors import Invalid
from rules.fights.roster import Roster
from rules.game import Situation
from rules.goods import Held
from rules.homebrew.changes import Addition, Changes
from rules.machinations.character.random_characters import random_kit
from rules.machinations.equipment import capacity
from rules.machinations.equipment.craft import CraftSheet
from rules.machinations.equipment.goods import Goods
from rules.machinations.homebrew import equipment
from rules.parsing import parse
from tests.rules.dice import loaded
from tests.rules.fighting import Fight
from tests.rules.machinations.characters import GAME, attacks, build

A, B, C = (f"homebrew-{letter * 10}" for letter in "abc")
PISTOL = {"kind": "ranged-weapon", "base": "pistol-medium-calibre"}  # 50 gp, d6, Close, 16
FRIGATE = {"kind": "ship", "base": "frigate-transport"}  # 10,000 gp


def defined(kind, **details):
    return parse(GAME.homebrew_kinds[kind], {"name": "Thing"} | details)


def game_with(*definitions, hidden=(), unlisted=()):
    """The entries have the keys A, B and C, in order."""
    own = zip((A, B, C), definitions, strict=False)
    return GAME.with_changes(Changes([Addition(k, d, k not in unlisted) for k, d in own], hidden))


def gp(game, goods):
    return game.quote(goods, ()).price.value / 100


def wearing(game, *goods, equipped=True, wear=()):
    items = [Held(game.quote(each, ()).name, each, equipped, wear=dict(wear)) for each in goods]
    return game.sheet(build(), Situation(items=items))


def craft(game, goods, wear=()):
    game.quote(goods, ())
    return CraftSheet(Goods.read(goods, game.content.wares), dict(wear))


@pytest.mark.parametrize("shape", equipment.KINDS)
def test_a_name_is_enough(shape):
    definition = defined(shape.kind)
    quote = game_with(definition).quote(definition.sample_goods(A), ())
    assert quote.price.value > 0
    assert not quote.unlisted


@pytest.mark.parametrize("shape", equipment.KINDS)
def test_every_book_entry_can_be_copied_with_its_figures(shape):
    for catalogue in shape.catalogues:
        for entry in GAME.catalogues[catalogue]:
            copy = parse(shape, shape.copy_of(entry, GAME.content)).tidied(GAME.content)
            made = copy.entry(A, GAME.content)
            assert copy.belongs_in(catalogue)
            if shape.kind == "customisation":
                assert (made.rate, made.rising) == (entry.rate, entry.rising)
            elif entry.price:
                assert made.facts == entry.facts


def test_a_gun_takes_the_books_options_and_its_own():
    game = game_with(
        defined("ranged-weapon", price="120", damage="1D8", to_hit=1, damage_bonus=2, ammo_save=12),
        defined(
            "customisation",
            percent=50,
            most=2,
            effects="+1 to hit, damage +1; -2 ammo save\n+1 range band, +1 Charm\nhums",
        ),
    )
    gun = {"kind": "ranged-weapon", "base": A, "name": "Gun", "options": {B: 2, "vicious": 1}}
    assert gp(game, gun) == 120 * (1 + 2 * 0.5 + 3)
    assert gp(game, gun | {"kind": "reload"}) == 600 / 20
    assert game.quote(gun, ()).facts == [
        *("d10+4 damage", "+3 to hit", "Long range (200 m)", "Ammo Save 8", "Energy"),
        *("Thing ×2", "+1 Charm ×2", "hums"),
    ]
    sheet = wearing(game, gun)
    assert attacks(sheet)["Gun"] == (attacks(sheet)["Unarmed"][0] + 3, "d10+4")
    assert sheet.as_json()["saves"]["charm"]["value"] == 5 + 2
    assert sheet.reminders.count(("Gun", "hums")) == 1


def test_effects_count_only_while_equipped_and_a_second_weapon_adds_nothing():
    game = game_with(defined("close-weapon", effects="+2 Charm"))
    knife = {"kind": "close-weapon", "base": A}
    in_a_suit = {"kind": "armour", "base": "light", "weapons": [knife]}
    sheets = [wearing(game, knife, equipped=False), wearing(game, knife, knife)]
    sheets.append(wearing(game, in_a_suit))
    assert [each.as_json()["saves"]["charm"]["value"] for each in sheets] == [5, 7, 7]


def test_a_close_weapons_size_decides_its_throw_and_its_place_on_a_gun():
    game = game_with(
        defined("close-weapon", size="Small", price="4"), defined("close-weapon", size="large")
    )
    small, large = ({"kind": "close-weapon", "base": key} for key in (A, B))
    thrown = [each | {"options": {"thrown": 1}} for each in (small, large)]
    assert [each.metres for each in wearing(game, *thrown).strikes[-2:]] == [20, 5]
    assert gp(game, PISTOL | {"weapons": [small]}) == 50 + 4 + 3
    with pytest.raises(Invalid, match="small or medium close weapon"):
        gp(game, PISTOL | {"weapons": [large]})


def test_armour_and_a_field_protect_and_can_be_boosted():
    game = game_with(
        defined("armour", protection=6, penalty=2, effects="+1 Stealth"),
        defined("forcefield", deflects=1, absorbs=20),
        defined("customisation", fits=["Armour", "forcefield"], effects="+1 Armour"),
    )
    suit = {"kind": "armour", "base": A, "options": {C: 1, "power-assist": 1}}
    field = {"kind": "forcefield", "base": B, "options": {C: 1}}
    sheet = wearing(game, suit, field, wear={"tuned:armour": 1, "tuned:field": 1})
    shown = sheet.as_json()
    assert shown["armour"] == "d8+2"
    assert (shown["close_defence"]["value"], shown["ranged_defence"]["value"]) == (11, 12)
    assert sheet.rank("stealth") == wearing(game).rank("stealth") + 1
    assert sheet.kit.absorbs == [("Custom Thing", 22)]


def test_an_implant_is_fitted_by_its_own_figures():
    game = game_with(
        defined("cybernetic", effects="+2 Strength", glitch_one_failed=7, needs=["Eye"])
    )
    implant = {"kind": "cybernetic", "base": A}
    eye = {"kind": "cybernetic", "base": "eye"}
    with pytest.raises(Invalid, match="needs a Cybernetic Eye first"):
        wearing(game).take(implant)
    fitted = wearing(game, eye).take(implant, roll=loaded(2, 19)).goods
    assert fitted["glitch"] == 7
    assert wearing(game, eye, fitted).as_json()["abilities"]["strength"]["value"] == 12
    with pytest.raises(Invalid, match="at most 1"):
        wearing(game, eye, fitted).take(implant)


def test_a_hull_and_a_customisation_make_a_craft():
    game = game_with(
        defined("hull", price="6,000 gp", scale=3, hit_dice=5, attack=1, effects="+1,500 tons"),
        defined(
            "customisation",
            fits="ship",
            percent=25,
            most=2,
            is_rising=True,
            effects="+1 Defence, +1 HD, +3 HP, +1 Toughness, +1 Speed, +1 attack, +10 cargo\n"
            "+1 armour die size, +1 Armour, +5 absorbed, -2 crew, +1 bay, +3 berths\nrattles",
        ),
        defined("ranged-weapon", price="30", damage_bonus=1, effects="Reminder: glows"),
    )
    gun = {"kind": "ranged-weapon", "base": C}
    ship = {"kind": "ship", "base": A, "options": {B: 2}, "weapons": [gun]}
    assert gp(game, ship) == 6000 + 1500 + 3000 + 600 + 3 * 30
    assert gp(game, {"kind": "repair", "base": A}) == 60
    sheet = craft(game, ship)
    assert sheet.features == [
        *("Scale 3", "38 HP", "Armour d8+2", "Defence 11", "Racing", "Crew 6"),  # 32 + 6 HP
        *("Toughness 9", "Reflexes 5", "Power 7", "Quarters: Basic", "1,520 tons of cargo"),
        *("Shields absorb 10", "rattles"),
    ]
    assert (capacity.bay_spaces(sheet), capacity.berths(sheet)) == (2, 16)
    assert sheet.strikes[0].figures == "+3 to hit, d6+1"
    assert sheet.strikes[0].note.endswith("glows")
    assert craft(game, ship, {"shields-down": 1}).absorbs == 0


def test_a_hull_is_a_ship_unless_it_is_a_vehicle():
    game = game_with(defined("hull"), defined("hull", sort="Vehicle"))
    own = [each.key for each in game.listings if each.entry.is_homebrew]
    assert own == [f"vehicle/{B}", f"ship/{A}"]


@pytest.mark.parametrize(
    ("fits", "effects", "said"),
    [
        ("ranged-weapon", "-2 damage die sizes", "from d4 to d20"),
        ("ranged-weapon", "-2 range", "from Point Blank"),
        ("ranged-weapon", "+5 Ammo Save", "makes it 21"),
        ("ship", "-4 Hit Dice", "at least one Hit Die"),
        ("ship", "-18 Hit Points", "one hit point"),
        ("ship", "-2 armour die sizes", "no armour left"),
        ("ship", "+5 armour die sizes", "stops at d12"),
        ("ship", "+3 speed steps", "Speed runs from"),
        ("ship", "-11 crew", "more crew than there are"),
    ],
)
def test_a_figure_cannot_leave_its_scale(fits, effects, said):
    game = game_with(defined("customisation", fits=fits, effects=effects))
    with pytest.raises(Invalid, match=said):
        gp(game, (FRIGATE if fits == "ship" else PISTOL) | {"options": {A: 1}})


@pytest.mark.parametrize(
    ("kind", "details", "said"),
    [
        ("customisation", {"fits": []}, "Tick what it fits"),
        ("customisation", {"fits": ["ship", "armour"]}, "one for each"),
        ("customisation", {"fits": "armour", "effects": "+1 Defence"}, "no figure of armour"),
        ("customisation", {"fits": "close-weapon", "effects": "+1 ammo"}, "of close weapons"),
        ("customisation", {"fits": "ship", "effects": "+1 Charm"}, "no figure of a craft"),
        ("customisation", {"effects": "+1 to hit against robots"}, "always or never"),
        ("hull", {"speed": "racing", "effects": "+1 Speed"}, "Speed runs from"),
        ("hull", {"price": "0.50"}, "from 1 to 10,000,000 gp"),
        ("forcefield", {"deflects": 0}, "deflects, absorbs or does both"),
        ("ranged-weapon", {"damage": "2d6"}, "Damage"),
    ],
)
def test_what_cannot_work_is_refused(kind, details, said):
    with pytest.raises(Invalid, match=said):
        game_with(defined(kind, **details))


def test_each_phrase_of_the_menus_reads_back_the_same():
    for kind in ("customisation", "hull"):
        vocabulary = GAME.homebrew_kinds[kind].vocabulary(GAME.content)
        for heading in list(vocabulary.menu)[:2]:
            for phrase in vocabulary.menu[heading]:
                assert vocabulary.write(vocabulary.read(phrase)) == phrase


def test_two_campaigns_with_one_key_share_no_quote():
    goods = {"kind": "armour", "base": A}
    cheap, dear = (game_with(defined("armour", price=price)) for price in ("7", "900"))
    assert [gp(game, goods) for game in (cheap, dear, cheap)] == [7, 900, 7]
    with pytest.raises(Invalid, match="no armour called"):
        gp(GAME, goods)


def test_a_sample_design_goes_with_its_hidden_part():
    hidden = ["ranged-weapons/pistol-small-calibre", "vehicle-options/solid"]
    assert game_with(hidden=hidden).content.designs.unlisted == {
        "zippy-incorporated-fast-courier",
        "nsa-hilde-apc",
        "chubb-podular-transport-truck",
    }


def test_random_kit_has_only_what_is_on_offer():
    guns = [f"ranged-weapons/{each.key}" for each in GAME.catalogues["ranged-weapons"]]
    suits = [f"armour/{each.key}" for each in GAME.catalogues["armour"]]
    game = game_with(
        defined("ranged-weapon"),
        defined("armour"),
        hidden=[*guns, *suits, "gear/backpack"],
        unlisted=[B],
    )
    kit = random_kit(wearing(game), roller(Random(0)))
    assert kit[0] == {"kind": "ranged-weapon", "base": A}
    assert not [each for each in kit if each["kind"] == "armour" or each["base"] == "backpack"]


def test_a_retired_gun_fires_and_takes_its_own_reload():
    fight = Fight()
    fight.roster = Roster(game_with(defined("ranged-weapon", ammo_save=0), unlisted=[A]))
    gun = {"kind": "ranged-weapon", "base": A, "name": "Gun"}
    fight.person("Ace", gun, gun | {"kind": "reload", "name": "Reload"})
    fight.gm("add-enemies", block="security-guard")
    fight.gm("start", 20, 1)
    fight.do("Ace", "attack", 2)
    assert list(fight.items("Ace")) == ["Gun"]  # With an Ammo Save of 0, a shot is a magazine.


def test_the_gm_adds_a_craft_of_their_own_to_a_fight():
    fight = Fight()
    game = game_with(
        defined("hull", name="Wasp", hit_dice=3, effects="+2 HP, +4 absorbed, buzzes"),
        defined("ranged-weapon", name="Sting", damage="d20"),
    )
    fight.roster = Roster(game)
    fight.gm("add-craft", goods=A, gun=B, guns=2)
    profile = fight.scene().profile(fight["Wasp"])
    assert (profile.hit_points, profile.shield, profile.notes) == (13 + 2, 4, ["buzzes"])
    assert [str(each.damage) for each in profile.strikes] == ["d20", "d20"]
