"""How often one attacks, with what damage, and what sight, injuries and a grip do to it.

A plain character has +0 to hit. A Security Guard has 9 hit points, d4 armour and saves of 5.
"""

import json
from fractions import Fraction

import pytest

from rules.errors import Conflict, Invalid
from rules.machinations.content.conditions import INJURY_TABLE
from tests.rules.fighting import Fight
from tests.rules.machinations.characters import GAME, changes, faults
from tests.rules.machinations.duels import GUN, SWORD, cast, casting, duel


def attacks_in_a_turn(fight, who):
    """It misses for as long as it is allowed to attack."""
    count = 0
    began = fight.round
    while who in fight.up and fight.round == began and "attack" in fight.moves(who):
        fight.do(who, "attack", 1)
        count += 1
    return count


def to_hit(fight, **answers):
    return fight.outlook("Ace", "attack", **answers).totals[0][1].value


@pytest.mark.parametrize(
    ("traits", "house_rules", "count"),
    [
        ({}, [], 1),
        ({"extra-action": 1}, [], 2),
        ({"tail": 3}, [], 2),
        ({}, ["two-attacks"], 2),
        ({"extra-action": 1}, ["two-attacks"], 3),
    ],
)
def test_a_character_attacks_once_and_once_more_for_an_extra_action(traits, house_rules, count):
    fight = duel(traits=traits)
    fight.roster.house_rules = house_rules
    assert attacks_in_a_turn(fight, "Ace") == count


@pytest.mark.parametrize(("enemy", "count"), [("security-guard", 1), ("eight-armed-kid", 4)])
def test_an_enemy_attacks_as_often_as_its_block_says_and_can_still_move(enemy, count):
    fight = duel(enemy=enemy)
    for _ in range(2):
        fight.do("Ace", "end-turn")
        assert attacks_in_a_turn(fight, "Foe") == count
        with pytest.raises(Conflict, match="no attack left"):
            fight.do("Foe", "attack")
        fight.do("Foe", "defend")
        assert fight.up == ["Ace"]


def test_being_sped_up_allows_one_more_attack():
    fight = duel()
    fight.do("Foe", "give", condition="sped-up")
    fight.do("Ace", "end-turn")
    assert attacks_in_a_turn(fight, "Foe") == 2


def test_waiting_does_not_bring_the_attack_back():
    fight = duel(traits={"extra-action": 1})
    fight.do("Ace", "set", actions=5)
    assert attacks_in_a_turn(fight, "Ace") == 2
    fight.do("Ace", "wait")
    assert "attack" not in fight.moves("Ace", player="Ace")


def test_the_gm_can_give_an_attack_back():
    fight = duel()
    fight.do("Ace", "attack", 1)
    fight.do("Ace", "set", **{"attacks-left": 1})
    assert attacks_in_a_turn(fight, "Ace") == 1


def test_the_gm_can_give_an_attack_to_one_who_has_made_more_than_it_now_has():
    fight = duel()
    fight.do("Ace", "give", condition="sped-up")
    fight.do("Ace", "set", actions=4)
    assert attacks_in_a_turn(fight, "Ace") == 2
    fight.do("Ace", "lift", conditions=["sped-up"])
    fight.do("Ace", "set", **{"attacks-left": 1})
    assert attacks_in_a_turn(fight, "Ace") == 1


def test_a_breath_is_the_turns_attack():
    fight = duel(traits={"fear-attack": 1})
    fight.do("Ace", "fear-attack", 20, targets=["Foe"])
    assert "attack" not in fight.moves("Ace")


@pytest.mark.parametrize(("house_rules", "shots"), [([], 3), (["two-attacks"], 4)])
def test_hail_of_bullets_adds_one_shot_to_the_turn(house_rules, shots):
    fight = duel(GUN, traits={"extra-action": 1})
    fight.roster.house_rules = house_rules
    fight.do("Ace", "attack", 1, 1, manoeuvre="hail-of-bullets")
    with pytest.raises(Invalid, match="once a turn"):
        fight.do("Ace", "attack", manoeuvre="hail-of-bullets")
    assert 2 + attacks_in_a_turn(fight, "Ace") == shots


def gun_of(*types, **options):
    options = {"damage-type": len(types)} | options
    return GUN | {"options": options, "choices": {"damage-type": [*types]}}


def damage_to_the_boiling(gun, **answers):
    """8 on the die, at someone who takes half from heat and double from cold."""
    fight = Fight()
    fight.person("Ace", gun)
    fight.person("Bolt", traits={"boiling": 1})
    fight.gm("start", 20, 1)
    fight.do("Ace", "attack", 19, 8, **answers)
    return 8 - fight.life("Bolt")


@pytest.mark.parametrize(
    ("gun", "answers", "damage"),
    [
        (GUN, {}, 8),
        (gun_of("heat"), {}, 4),
        (gun_of("heat", "energy"), {}, 8),
        (gun_of("heat", "cold"), {}, 16),
        (gun_of("heat", "cold", **{"damage-selector": 2}), {}, 4),
        (gun_of("heat", "cold", **{"damage-selector": 2}), {"mode": "cold"}, 16),
        (gun_of("heat", **{"damage-selector": 2}), {"mode": "energy"}, 8),
        (gun_of("heat", "cold", "volt", "light"), {}, 4),
        (gun_of("heat", "cold", "volt", "light"), {"mode": "volt"}, 8),
    ],
)
def test_a_bought_type_replaces_the_free_one_and_a_selector_picks(gun, answers, damage):
    assert damage_to_the_boiling(gun, **answers) == damage


@pytest.mark.parametrize(
    ("types", "gp"), [(("heat", "energy"), 400), (("heat", "cold", "volt"), 1000)]
)
def test_more_than_two_types_pay_for_a_selector(types, gp):
    """100 gp, times 1 + (1 + 2), or 1 + (1 + 2 + 3) + three modes."""
    assert GAME.quote(gun_of(*types), ()).price.value == 100 * gp


def test_a_selector_shocks_only_when_it_is_set_to_volt():
    gun = gun_of("heat", "volt", shocking=1, **{"damage-selector": 2})
    assert "shock" not in duel(gun).do("Ace", "attack", 19, 4, 1, mode="heat")
    assert "Stunned" in duel(gun).do("Ace", "attack", 19, 4, 1, 20, mode="volt")


@pytest.mark.parametrize(("faces", "life"), [((5,), 8), ((6, 19, 3), 5)])
def test_moving_out_of_a_melee_takes_a_reflexes_save_or_a_free_attack(faces, life):
    fight = duel()
    fight.do("Ace", "attack", 1)
    assert fight.outlook("Ace", "move").odds == Fraction(5, 20)
    fight.do("Ace", "move", *faces, position="half-cover")
    assert (fight.life("Ace"), fight["Ace"].conditions) == (life, {"half-cover": 1})
    assert attacks_in_a_turn(fight, "Foe") == 1  # The free one did not count.


def test_nobody_stops_one_who_walks_away_from_the_stunned():
    fight = duel()
    fight.do("Ace", "attack", 1)
    fight.do("Foe", "give", condition="stunned")
    assert "Ace moves" in fight.do("Ace", "move")


def test_the_comatose_take_no_turns_and_are_helpless():
    fight = duel(conditions=["comatose"])
    assert fight.up == ["Foe"]
    assert fight.outlook("Foe", "attack").odds == Fraction(19, 20)
    assert "Comatose" in fight.scene().labels(fight["Ace"])


INJURIES = {  # By the d20, from the book's table.
    1: {"comeliness": -1},
    2: {"comeliness": -1, "looks": -1},
    3: {"max_hit_points": -1},
    4: {"reflexes": -1},
    5: {"dexterity": -1},
    6: {"strength": -1},
    7: {"constitution": -1},
    8: {"dexterity": -2},
    9: {"dexterity": -4, "close_attack": -1},
    10: {"speed": -3},
    11: {"speed": -5},
    12: {"ranged_attack": -2, "logic": -1},
    16: {"intelligence": -1},
    17: {"wisdom": -1},
    18: {"charisma": -1},
}


@pytest.mark.parametrize("face", range(1, 21))
def test_each_injury_does_what_the_book_says_on_the_sheet_and_to_a_shot(face):
    injury = INJURY_TABLE.roll(lambda sides: face).key
    changed = changes(conditions=[injury])
    assert INJURIES[face].items() <= changed.items() if face in INJURIES else not changed
    if injury != "comatose":  # A Dexterity of 8 or 9 is at -1, and one of 6 at -2.
        shot = {5: -1, 8: -1, 9: -3, 12: -2, 14: -5}.get(face, 0)
        assert to_hit(duel(GUN, conditions=[injury])) == shot


@pytest.mark.parametrize(
    ("build", "answers", "bonus"),
    [
        ({"conditions": ["blinded"]}, {}, -5),
        ({"conditions": ["blinded", "blinded"]}, {}, -5),
        ({"conditions": ["blinded"], "traits": {"electrosense": 1}}, {}, 0),
        ({"conditions": ["blinded"], "traits": {"echo-location": 1}}, {}, -5),
        ({"conditions": ["blinded"], "traits": {"echo-location": 1}}, {"near": True}, 0),
        ({"conditions": ["blinded"], "traits": {"echo-location": 1}}, {"arm": "1"}, 0),
        ({"conditions": ["blinded", "deafened"], "traits": {"echo-location": 1}}, {"arm": "1"}, -5),
        ({"conditions": ["blinded"], "traits": {"night-vision": 1}}, {}, -5),
    ],
)
def test_the_blinded_attack_at_minus_five_unless_another_sense_guides_them(build, answers, bonus):
    fight = duel(GUN, **build)
    fight.gm("visibility", visibility=-2)
    assert to_hit(fight, **answers) == bonus


@pytest.mark.parametrize(
    ("trait", "visibility", "answers", "bonus"),
    [
        ("strong", -2, {}, -2),
        ("night-vision", -1, {}, 0),
        ("night-vision", -2, {}, 0),
        ("night-vision", -5, {}, -5),
        ("night-vision", "mist", {}, -1),
        ("night-vision", "fog", {}, -2),
        ("infrared-vision", -5, {}, -5),
        ("infrared-vision", -5, {"near": True}, 0),
        ("echo-location", "fog", {"near": True}, 0),
    ],
)
def test_a_sense_lifts_the_penalty_for_what_it_sees_through(trait, visibility, answers, bonus):
    fight = duel(GUN, traits={trait: 1})
    fight.gm("visibility", visibility=visibility)
    assert to_hit(fight, **answers) == bonus


@pytest.mark.parametrize("trait", ["tentacles", "coils"])
def test_a_grappler_has_plus_one_to_seize_and_to_crush(trait):
    fight = duel(traits={trait: 1, "extra-action": 1})
    assert (to_hit(fight), to_hit(fight, manoeuvre="wrestle")) == (0, 1)
    fight.do("Ace", "attack", 12, manoeuvre="wrestle")  # 13 beats 12.
    fight.do("Ace", "attack", 12, 2, 1)
    assert fight.life("Foe") == 7  # 9 - (2 + 1 - 1)


@pytest.mark.parametrize(
    ("goods", "cuts"),
    [
        (SWORD | {"damage_type": "slashing"}, True),
        (SWORD | {"damage_type": "penetrating"}, True),
        ({"kind": "exotech", "base": "force-blade"}, True),
        (SWORD | {"name": "Club", "damage_type": "impact"}, False),
    ],
)
def test_bleeding_cut_takes_a_blade(goods, cuts):
    fight = duel(goods)
    if cuts:
        assert fight.outlook("Ace", "attack", manoeuvre="bleeding-cut").odds == Fraction(3, 20)
    else:
        with pytest.raises(Invalid, match="Club does impact damage"):
            fight.outlook("Ace", "attack", manoeuvre="bleeding-cut")


def test_the_caster_divides_a_mindbolt_once_it_is_rolled():
    fight = casting("mindbolt", count=2)
    cast(fight, "mindbolt", *[1] * 9, on=["Foe 1", "Foe 2"])
    assert (fight.up, fight.life("Foe 1")) == (["Ace"], 9)
    first, second = (f"share-{fight[name].id}" for name in ("Foe 1", "Foe 2"))
    with pytest.raises(Invalid, match="add up to 9"):
        fight.do("Ace", "divide", player="Ace", **{first: 9, second: 9})
    fight.do("Ace", "divide", player="Ace", **{first: 1, second: 8})
    assert (fight.life("Foe 1"), fight.life("Foe 2"), fight.up) == (8, 1, ["Bolt"])


@pytest.mark.parametrize(
    ("who", "move"), [("Ace", "end-turn"), ("Ace", "remove"), (None, "finish")]
)
def test_a_mindbolt_that_is_left_undivided_is_shared_evenly(who, move):
    fight = casting("mindbolt", count=2)
    cast(fight, "mindbolt", *[1] * 9, on=["Foe 1", "Foe 2"])
    fight.do(who, move)
    assert (fight.life("Foe 1"), fight.life("Foe 2")) == (4, 5)


def test_a_mindbolt_lands_when_its_caster_dies_before_dividing_it():
    fight = casting("mindbolt", count=2)
    cast(fight, "mindbolt", *[1] * 9, on=["Foe 1", "Foe 2"])
    fight.do("Ace", "set", out="dead")
    assert (fight.life("Foe 1"), fight.life("Foe 2")) == (4, 5)


def test_psi_growth_heals_plants_alone():
    fight = casting("psi-growth", traits={"flowering": 1})
    fight.gm("damage", amount=6, inward=True, targets=["Ace", "Foe"])
    before = fight.life("Ace")
    cast(fight, "psi-growth", 4, on=["Ace", "Foe"])
    assert (fight.life("Ace") - before, fight.life("Foe")) == (4, 3)


def test_sleep_shows_each_targets_odds_and_who_is_immune():
    fight = casting("sleep")
    fight.gm("add-enemies", 1, block="princess-glorion-urlanth", name="Princess")  # 10 Hit Dice

    def outlook(*targets):
        return fight.outlook("Ace", "power", power="sleep", targets=[*targets])

    assert (outlook("Foe").odds, outlook("Princess").odds) == (Fraction(15, 20), 0)
    both = outlook("Foe", "Princess")
    assert both.odds is None
    assert {"Foe: 75%.", "Princess: immune, being too strong for Sleep."} <= {*both.notes}


@pytest.mark.parametrize("power", ["sleep", "stun", "confusion"])
def test_a_craft_is_immune_to_a_power_that_works_on_a_creature(power):
    fight = casting(power)
    fight.gm("add-craft", 1, goods="fighter-hopper", name="Raider")
    assert fight.outlook("Ace", "power", power=power, targets=["Raider"]).odds == 0
    assert "Raider is no creature" in cast(fight, power, on=["Raider"])


@pytest.mark.parametrize("class_", ["psion", "scholar"])
def test_each_point_from_adaptable_can_buy_a_combat_skill(class_):
    one = {"power-attack": 1}
    two = {"power-attack": 1, "chink": 1}
    assert faults(class_, traits={"adaptable": 1}, skills=one) == []
    assert faults(class_, traits={"adaptable": 2}, skills=two) == []
    assert "Adaptable" in faults(class_, traits={"adaptable": 1}, skills=two)[0]
    assert "cannot buy" in faults(class_, skills=one)[0]


@pytest.mark.parametrize("skill", ["medicine", "mental-armour"])
def test_adaptable_opens_no_psi_or_scholastic_skill(skill):
    assert "cannot buy" in faults(traits={"adaptable": 1}, skills={skill: 1})[0]


def test_the_bonus_for_a_flank_is_a_number_in_json():
    fight = duel()
    [(_, to_hit), _] = fight.outlook("Ace", "attack", angle="flank").totals
    assert '{"label": "Flank or rear", "value": 1}' in json.dumps(to_hit.as_json())
