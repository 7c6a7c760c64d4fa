"""Rolls from the sheet. Every score is 10, so a save is 5 and an attack is at +0."""

from fractions import Fraction

import pytest
from icepool import d20

from rules.game import Situation
from rules.goods import Held
from rules.machinations.rolls.sheet_rolls import rolls_of
from tests.rules.dice import loaded
from tests.rules.machinations.characters import GAME, build, sheet

REACTION = "stat:social_reaction"


def carrying(goods, **choices):
    return GAME.sheet(build(**choices), Situation(items=[Held("It", goods, equipped=True)]))


def move_and_answers(character, key, dice, ticked, wounds, sent):
    move = rolls_of(character, dice, wounds)[key]
    if ticked:
        offered = next(ask.options for ask in move.asks if ask.name == "edges")
        sent["edges"] = [next(o.key for o in offered if words in o.label) for words in ticked]
    return move, move.read(sent)


def rolled(character, key, *faces, ticked=(), wounds=0, **sent):
    move, answers = move_and_answers(character, key, dice := loaded(*faces), ticked, wounds, sent)
    said = move.do(**answers).text
    assert not dice.left
    return said


def odds(character, key, *ticked, wounds=0, **sent):
    move, answers = move_and_answers(character, key, loaded(), ticked, wounds, sent)
    return move.outlook(**answers).odds


def test_a_bonus_against_poison_counts_only_when_it_is_ticked():
    hardy = sheet(traits={"poison-resistant": 1, "fur": 1})
    assert rolled(hardy, "save:toughness", 10) == "Toughness save: 10 against 5. Failure."
    assert rolled(hardy, "save:toughness", 10, ticked=["poison"]) == (
        "Toughness save (Poison Resistant): 10 against 10. Success."
    )


def test_camouflage_helps_the_unclothed_and_armour_in_its_own_terrain():
    suit = {"kind": "armour", "base": "light", "options": {"camouflage": 2}}
    hidden = carrying(suit | {"choices": {"camouflage": ["desert"]}}, traits={"camouflage": 1})
    ticks = [[], ["in desert terrain"], ["its chosen terrain"], ["unclothed"]]
    assert [odds(hidden, "skill:stealth", *each) * 6 for each in ticks] == [1, 2, 2, 3]


@pytest.mark.parametrize(
    ("character", "occasion"),
    [
        (sheet(traits={"avatar": 1}), "bonded machine"),
        (sheet(traits={"pack-mentality": 1}), "to help"),
        (sheet(traits={"herd-mentality": 1}), "to help"),
        (sheet("psion", witch_mark="ribbit"), "swimming"),
        (sheet("psion", witch_mark="extra-leg"), "balance"),
        (sheet(equipped=["netjack"]), "jacked"),
    ],
)
def test_some_bonuses_help_with_any_kind_of_roll(character, occasion):
    assert odds(character, "skill:tinker", occasion) == Fraction(2, 6)
    assert odds(character, "save:reflexes", occasion) == Fraction(6, 20)
    assert odds(character, "attack:0", occasion) == Fraction(9, 20)


def test_the_blind_shoot_at_minus_five_until_it_is_unticked():
    blind = sheet(conditions=["blinded"], equipped=["pistol-small-calibre"])
    assert [odds(blind, "attack:0") * 20, odds(blind, "attack:0", edges=[]) * 20] == [3, 8]


def test_each_helper_adds_one_to_logic_and_power_saves_only():
    helped = [key for key, m in rolls_of(sheet(), loaded()).items() if m.asks[-1].name == "helpers"]
    assert helped == ["save:logic", "save:power"]
    assert odds(sheet(), "save:power", helpers=3) == Fraction(8, 20)


def test_a_colony_is_at_minus_one_for_every_ten_hit_points_lost():
    swarm = sheet(traits={"colony": 1}, skills={"climb": 2})
    assert [odds(swarm, "save:will", wounds=lost) * 20 for lost in (9, 10, 25)] == [5, 4, 3]
    assert odds(swarm, "skill:climb", wounds=10) == Fraction(2, 6)
    assert odds(swarm, "attack:0", wounds=10) == Fraction(7, 20)
    assert odds(sheet(), "save:will", wounds=25) == Fraction(5, 20)


def test_hellens_knife_in_the_back_does_2d6_and_1d4_and_2():
    hellen = sheet(level=2, skills={"sneak-attack": 1, "ambush": 2}, equipped=["small-simple"])
    said = rolled(hellen, "attack:0", 15, 3, 6, 5, ticked=["Sneak Attack", "Ambush"])
    assert said.endswith("for 16 (d4 3, d6 +6, d6 +5, Sneak Attack +2) damage.")


@pytest.mark.parametrize(
    ("weapon", "skill", "name"),
    [
        ("medium-simple", "power-attack", "Power Attack"),
        ("pistol-medium-calibre", "deadly-shot", "Deadly Shot"),
    ],
)
def test_a_heavy_blow_trades_five_to_hit_less_the_rank_for_five_damage(weapon, skill, name):
    said = rolled(sheet(skills={skill: 1}, equipped=[weapon]), "attack:0", 17, 4, ticked=[name])
    assert said.endswith(f"17 − 4 against 12. A hit, for 9 (d6 4, {name} +5) damage.")


def test_tentacles_add_one_to_hit_and_to_damage_with_one_tick():
    said = rolled(sheet(traits={"tentacles": 1}), "attack:0", 12, 2, ticked=["grappling"])
    assert said.endswith("12 + 1 against 12. A hit, for 3 (d2 2, Tentacles +1) damage.")


def test_autofire_keeps_the_best_of_its_dice():
    gun = {"kind": "ranged-weapon", "base": "carbine-medium-calibre", "options": {"autofire": 2}}
    assert rolled(carrying(gun), "attack:0", 15, 2, 5, 3).endswith("for 5 (d6 5) damage.")


def test_the_healing_gun_heals_a_plain_d4():
    medic = sheet(wisdom=18, equipped=["healing-gun"])
    assert rolled(medic, "attack:0", 20, 3).endswith("It heals 3 (d4 3).")


@pytest.mark.parametrize(
    ("score", "face", "mood"),
    [
        (14, 17, "Warmer"),
        (14, 16, "No change"),
        (14, 6, "No change"),
        (14, 5, "Cooler"),
        (18, 1, "A disaster"),
        (3, 20, "Warmer"),
    ],
)
def test_a_social_reaction_is_warm_over_twenty_and_cool_under_ten(score, face, mood):
    assert rolled(sheet(charisma=score, comeliness=score), REACTION, face).endswith(f"{mood}.")


def test_the_odds_of_a_warm_reaction():
    assert odds(sheet(charisma=14, comeliness=14), REACTION) == (d20 + 4 > 20).probability(True)


@pytest.mark.parametrize(
    ("trait", "pick", "key", "chance"),
    [
        ("linguist", "languages", "skill:languages", Fraction(2, 6)),
        ("linguist", "xenopsych", "skill:xenopsych", Fraction(1, 6)),
        ("tourist", "exotech", "skill:exotech", Fraction(1, 6)),
        ("engineered", "strength", "save:power", Fraction(6, 20)),
    ],
)
def test_what_a_trait_lets_a_player_choose_reaches_the_roll(trait, pick, key, chance):
    assert odds(sheet(traits={trait: 1}, picks={trait: pick}), key) == chance


def psion(power, level=9, **choices):
    return sheet("psion", level, powers=[power], **choices)


def test_a_level_4_psion_heals_a_level_5_killer_for_a_d6_and_nine():
    said = rolled(psion("moderate-heal", 4), "power:moderate-heal", 2, patient=5)
    assert "It heals 11 " in said


@pytest.mark.parametrize(
    ("power", "faces", "result"),
    [
        ("hold-fast", [3, 6], "holds for 9 "),
        ("luck", [6], "gives 15 "),
        ("moment-of-zen", [4], "adds 4 "),
        ("psi-growth", [5], "heals 5 "),
        ("telekinetic-wall", [12] * 9, "has 108 "),
        ("earthshaker", [6] * 7, "take 44 "),
        ("stormcaller", [12, 1, 2, 3], "lasts 18 "),
        ("timestop", [6], "restarts: 6 "),
        ("telekinetic-bonds", [], "lasts 18 turns"),
        ("transcendental-meditation", [5], "Will save passes"),
        ("tulpa", [4, 3, 6], "takes 7 (2d4 7) months. The caster’s Logic save fails"),
    ],
)
def test_a_power_rolls_its_own_dice_and_ravaging_intellect_adds_only_to_harm(power, faces, result):
    caster = psion(power, skills={"ravaging-intellect": 2})
    assert result in rolled(caster, f"power:{power}", *faces)


def test_penetrating_insight_of_three_lowers_a_will_save_of_six_to_three():
    caster = psion("bearing", skills={"penetrating-insight": 3})
    assert odds(caster, "power:bearing", save=6) == Fraction(17, 20)
    assert rolled(caster, "power:bearing", 3, save=6).endswith("3 against 3. They resist.")


@pytest.mark.parametrize(
    ("power", "metres"),
    [("mindbolt", 40), ("glow", 19), ("confusion", 11), ("earthshaker", 24), ("light-heal", None)],
)
def test_distant_mind_adds_two_metres_a_rank_to_powers_with_a_range(power, metres):
    move = rolls_of(psion(power, skills={"distant-mind": 3}), loaded())[f"power:{power}"]
    notes = [note for note in move.outlook(**move.read({})).notes if "Distant Mind" in note]
    assert notes == ([f"{metres} m with Distant Mind"] if metres else [])


@pytest.mark.parametrize(("size", "metres"), [("small", 22), ("medium", 12), ("large", 7)])
def test_a_thrown_weapon_is_also_a_ranged_attack_that_strength_carries_further(size, metres):
    blade = {"kind": "close-weapon", "base": f"{size}-simple", "options": {"thrown": 1}}
    swung, _, throw = carrying(blade, strength=14, dexterity=16, wisdom=8).strikes
    assert (swung.ranged, swung.attack.value, swung.damage.bonus.value) == (False, 2, 2)
    assert (throw.ranged, throw.attack.value, throw.damage.bonus.value) == (True, 3, -1)
    assert f", {metres} m" in throw.note


def test_a_dart_flies_strength_in_metres_and_two_more_for_each_further_pick():
    assert sheet(traits={"dart": 3}, strength=13).strikes[0].note.startswith("17 m")


def test_a_fire_elementals_blows_are_heat():
    assert sheet(traits={"fire": 1}).strikes[0].types == ("heat",)


def test_a_static_charge_adds_a_d6_to_bare_hands_and_if_ticked_to_a_weapon():
    blade = {"kind": "close-weapon", "base": "small-simple"}
    psion = carrying(blade, class_="psion", witch_mark="charge")
    assert "for 7 " in rolled(psion, "attack:2", 15, 2, 5)
    assert "for 2 " in rolled(psion, "attack:0", 15, 2)
    assert "for 7 " in rolled(psion, "attack:0", 15, 2, 5, ticked=["metal"])


@pytest.mark.parametrize(("charisma", "uses"), [(15, 3), (4, 1)])
def test_the_sheet_counts_how_often_a_pack_helps(charisma, uses):
    reminders = dict(sheet(traits={"pack-mentality": 1}, charisma=charisma).reminders)
    assert reminders["Pack Mentality"].endswith(f"×{uses}")
