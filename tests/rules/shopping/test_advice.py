"""What a ware would change, and why it is advised. Expected figures are worked from the books."""

from rules.game import Modifier, Situation
from rules.goods import Held
from rules.machinations.character.shopping_advice import Adviser as MachinationsAdviser
from rules.machinations.character.ware_comparisons import (
    Protection,
    bare_attack,
    damage_dealt,
    damage_with,
    strike_with,
)
from rules.machinations.equipment.finished_items import finished_ware
from rules.machinations.equipment.goods import Goods
from rules.machinations.equipment.wares import BOOK_WARES
from rules.mother.shopping_advice import Adviser as MotherAdviser
from rules.nameless.shopping_advice import Adviser as NamelessAdviser
from rules.registry import GAMES
from rules.shopping.advice import ForSale, Need
from tests.table import BUILDS

ADVISERS = {
    "machinations": MachinationsAdviser,
    "mother": MotherAdviser,
    "nameless": NamelessAdviser,
}


def ware(key, game="machinations"):
    listing = next(each for each in GAMES[game].listings if each.key == key)
    quote = GAMES[game].quote(listing.goods, ())
    return ForSale(key, quote.name, quote.goods, listing.price, quote.slot)


def held(key, game="machinations", equipped=True, **more):
    found = ware(key, game)
    return Held(found.name, found.goods, equipped, **more)


def adviser(*items, game="machinations", modifiers=(), **build):
    situation = Situation(items=items, modifiers=modifiers)
    return ADVISERS[game](GAMES[game], BUILDS[game] | build, situation)


def changes(comparison):
    """Each change as its two figures, and 1 for better or -1 for worse."""
    return {
        label: (before, after, (gain > 0) - (gain < 0))
        for label, before, after, gain in comparison.changes
    }


def test_a_gun_is_compared_with_the_best_gun_and_counts_weapon_expert():
    guns = [held(f"ranged-weapon/pistol-{size}-calibre") for size in ("small", "high")]
    expert = adviser(*guns, skills={"weapon-expert:pistol": 2})
    found = expert.compare(ware("ranged-weapon/rifle-shotgun-high-calibre"))
    bonus = adviser().sheet.strikes[0].attack.value
    assert found.against == "High Calibre Pistol"
    assert changes(found) == {
        "To hit": (f"{bonus + 2:+}", f"{bonus:+}", -1),
        "Damage": ("d8", "d10", 1),
        "Range": ("Medium", "Long", 1),
    }


def test_a_suit_replaces_the_suit_and_not_the_layer_under_it():
    worn = adviser(held("armour/medium"), held("armour/ultralight"))
    assert changes(worn.compare(ware("armour/ultra-heavy"))) == {
        "Armour": ("d4+1", "d10+1", 1),
        "Close Defence": ("12", "10", -1),
        "Ranged Defence": ("12", "10", -1),
        "Reflexes": ("5", "3", -1),
    }


def test_the_quick_reckoning_of_protection_agrees_with_a_whole_sheet():
    worn = adviser(*map(held, ["armour/heavy", "armour/ultralight", "forcefield/light-deflector"]))
    keys = ["armour/juggernaut", "armour/ultralight", "forcefield/heavy-absorption"]
    for each in map(ware, [*keys, "design/fauxdry-modular-combat-armour"]):
        old = Protection.of_item(worn.worn[each.slot], (), BOOK_WARES)
        new = Protection.of_item(held(each.key), (), BOOK_WARES)
        whole = Protection.of_sheet(worn.carrying(each).sheet)
        assert Protection.of_sheet(worn.sheet).swapping(old, new) == whole, each.key


def test_the_quick_reckoning_of_damage_agrees_with_a_whole_strike():
    modifiers = [Modifier("Drill", "close_damage", 2), Modifier("Drill", "ranged_attack", 1)]
    sheet = adviser(modifiers=modifiers, skills={"weapon-expert:pistol": 2}).sheet
    relics = ["force-blade", "gravity-pistol", "healing-gun"]
    keys = ["design/acs-gigantor-revolver", "close-weapon/large-deadly"]
    for each in map(held, [*keys, *(f"exotech/{key}" for key in relics)]):
        weapon = finished_ware(Goods.read(each.goods, BOOK_WARES))
        strike = strike_with(sheet, each)
        quick = damage_with(weapon, *bare_attack(sheet, strike.ranged, weapon.expertise))
        assert quick == damage_dealt(strike), each.name


def test_homebrew_armour_takes_its_effects_off_with_it():
    boots = Held("Rocket Suit", ware("armour/light").goods, True)
    worn = adviser(boots, modifiers=[Modifier("Rocket Suit", "speed", 4)])
    assert changes(worn.compare(ware("armour/light"))) == {"Speed": ("14", "10", -1)}


def test_nothing_is_advised_that_something_put_away_matches():
    spares = [held(key, equipped=False) for key in ("armour/heavy", "close-weapon/large-deadly")]
    for key in ("armour/heavy", "armour/light", "close-weapon/large-deadly"):
        assert adviser().advise(ware(key)).need == Need.UPGRADE
        assert adviser(*spares).advise(ware(key)) is None


def test_gear_is_advised_by_skills_traits_and_what_is_missing():
    assert adviser().advise(ware("gear/climbing-rope")).need == Need.LUXURY
    climber = adviser(skills={"climb": 1})
    assert climber.advise(ware("gear/climbing-rope")).reason == "Goes with your Climb skill."
    assert adviser().advise(ware("gear/space-suit")).need == Need.USEFUL
    assert adviser(traits={"sealed-system": 1}).advise(ware("gear/space-suit")) is None
    assert adviser(held("gear/space-suit")).advise(ware("gear/space-suit")) is None


def test_an_empty_gun_needs_one_reload_more_than_the_two_spares():
    gun = held("ranged-weapon/pistol-high-calibre", wear={"empty:0": 1})
    [goods] = adviser(gun).reloads()
    reload = ForSale("reload", "Reload", goods, 500)
    assert adviser(gun).advise(reload).quantity == 3
    assert adviser(gun, Held("Reload", goods, quantity=3)).advise(reload) is None


def test_in_mother_the_odds_and_the_armor_are_the_books():
    marine = adviser(
        held("weapon/shotgun", "mother"), held("equipment/ballistic-armor", "mother"), game="mother"
    )
    # 9 for the target, 5 for the distance, 1 for the shot, and 2 if small or 5 if large.
    # With Accuracy 2, 2d12 must make 15 (55 ways in 144) or 18 (28 ways).
    assert changes(marine.compare(ware("weapon/sniper-rifle", "mother"))) == {
        "To hit (10 ft)": ("38%", "19%", -1),
        "Damage": ("2d12", "2d20", 1),
        "Range": ("48 ft", "100 ft", 1),
        "Piercing": ("no", "yes", 1),
    }
    assert changes(marine.compare(ware("equipment/acid-resistant-armor", "mother"))) == {
        "Halves acid": ("0/12", "7/12", 1),
        "Halves physical": ("7/12", "0/12", -1),
        "Physique rolls": ("-6", "-4", 1),
    }


def test_in_mother_the_unarmored_are_advised_no_armor():
    armor = ware("equipment/ballistic-armor", "mother")
    assert adviser(game="mother").advise(armor)
    assert adviser(game="mother", liabilities=["overweight"]).advise(armor) is None


def test_in_the_nameless_game_a_weapon_is_judged_by_its_check():
    zap = ForSale("homebrew/1", "Zap Gun", {"kind": "workings", "skill": "shoot", "damage": 2}, 1)
    pop = Held("Pop Gun", zap.goods | {"damage": 1})
    shooter = adviser(pop, game="nameless", picks=[{"key": "shoot", "points": 4}])
    # Shoot starts at Nimbleness, which is 3.
    assert changes(shooter.compare(zap)) == {"Attack": ("8", "9", 1), "Damage": ("+1", "+2", 1)}
    assert shooter.advise(zap).reason == "Goes with your Shoot 7."
    assert shooter.advise(zap._replace(goods=pop.goods)) is None
