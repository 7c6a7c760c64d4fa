import pytest

from rules.errors import Invalid
from tests.rules.machinations.characters import GAME


def quote(kind, base, **more):
    return GAME.quote({"kind": kind, "base": base} | more, ())


def test_everything_on_the_shelves_is_quoted_at_its_listed_price():
    priced = [listing for listing in GAME.listings if listing.price]
    assert len(priced) == 12 + 9 + 8 + 6 + 52 - 4 + 20 + 4 + 4 + 22
    for listing in priced:
        assert GAME.quote(listing.goods, ()).price.value == listing.price


def test_seven_pints_at_a_tenth_of_a_gp_cost_exactly_seventy_hundredths():
    assert quote("gear", "pint-of-quaff").price_of(7).value == 70


@pytest.mark.parametrize(
    ("quality", "price"),
    [("shoddy", 20), ("standard", 40), ("good", 80), ("flash", 200), ("top-of-the-line", 400)],
)
def test_quality_multiplies_the_price_of_gear(quality, price):
    assert quote("gear", "art-supplies", quality=quality).price.value == price * 100


@pytest.mark.parametrize(
    ("courier", "parcel", "price"),
    [("courier-interstellar", "1,500", 750_00), ("courier-local", "0.01", 1)],
)
def test_a_courier_charges_a_share_of_the_parcel_and_is_never_free(courier, parcel, price):
    quoted = quote("gear", courier, parcel_value=parcel)
    assert (quoted.price.value, quoted.final) == (price, True)


@pytest.mark.parametrize(
    "goods",
    [
        {"kind": "Gear", "base": " Space-Suit", "quality": "FLASH"},
        {"kind": "gear", "base": "courier-system", "parcel_value": "12.50"},
        {"kind": "ranged-weapon", "base": "pistol-high-calibre", "damage_type": "Impact"},
    ],
)
def test_stored_goods_give_the_same_quote_again(goods):
    quoted = GAME.quote(goods, ())
    assert GAME.quote(quoted.goods, ()) == quoted


def test_a_weapon_shows_the_damage_type_that_was_chosen():
    assert quote("close-weapon", "small-simple", damage_type="slashing").facts[-1] == "Slashing"
    assert quote("close-weapon", "small-simple").facts == ["d4 damage", "One-handed", "Impact"]


@pytest.mark.parametrize(
    ("kind", "base", "equippable", "slot"),
    [
        ("armour", "ultralight", True, "layer"),
        ("armour", "very-light", True, "suit"),
        ("armour", "juggernaut", True, "suit"),
        ("forcefield", "light-deflector", True, "forcefield"),
        ("forcefield", "light-absorption", True, "forcefield"),
        ("close-weapon", "small-simple", True, ""),
        ("gear", "backpack", False, ""),
    ],
)
def test_one_suit_one_layer_and_one_forcefield_are_worn_at_a_time(kind, base, equippable, slot):
    quoted = quote(kind, base)
    assert (quoted.equippable, quoted.slot) == (equippable, slot)


@pytest.mark.parametrize(
    ("kind", "base", "more", "fields"),
    [
        ("planet", "small", {}, ["kind"]),
        ("armour", "backpack", {}, ["base"]),
        ("gear", "backpack", {"quality": "divine"}, ["quality"]),
        (
            "armour",
            "heavy",
            {"quality": "good", "damage_type": "impact"},
            ["quality", "damage_type"],
        ),
        ("close-weapon", "small-simple", {"damage_type": "energy"}, ["damage_type"]),
        ("gear", "courier-local", {}, ["parcel_value"]),
        ("gear", "backpack", {"parcel_value": 5}, ["parcel_value"]),
    ],
)
def test_what_the_shop_cannot_sell_is_refused_by_field(kind, base, more, fields):
    with pytest.raises(Invalid) as refusal:
        quote(kind, base, **more)
    assert [fault.field for fault in refusal.value.faults] == fields


@pytest.mark.parametrize(
    ("design", "saves"),
    [
        ({}, (7, 5, 7)),
        ({"save_points": {"Reflexes": 3, "power": 1}}, (5, 8, 6)),
        ({"save_points": {"power": 0}}, (5, 5, 5)),
        ({"save_points": {"toughness": 4}, "options": {"improved-save": 1}}, (10, 5, 5)),
    ],
)
def test_a_builder_shares_out_a_frigates_four_save_points_for_nothing(design, saves):
    frigate = quote("ship", "frigate-transport", **design)
    assert "Toughness {}, Reflexes {}, Power {}".format(*saves) in ", ".join(frigate.facts)
    usual = quote("ship", "frigate-transport", options=design.get("options", {}))
    assert frigate.price == usual.price
    assert ("save_points" in frigate.goods) == bool(design)


@pytest.mark.parametrize(
    ("kind", "base", "points", "why"),
    [
        ("ship", "fighter-hopper", {"power": 2, "reflexes": 2}, "has 3 save points.*shares out 4"),
        ("vehicle", "oversize", {"power": 7}, "has 6 save points"),
        ("ship", "fighter-hopper", {"logic": 1}, "go to toughness, reflexes, power"),
        ("ship", "fighter-hopper", {"power": -1}, "at least 0"),
        ("armour", "heavy", {"power": 1}, "Only a ship or a vehicle"),
    ],
)
def test_save_points_have_limits(kind, base, points, why):
    with pytest.raises(Invalid, match=why):
        quote(kind, base, save_points=points)
