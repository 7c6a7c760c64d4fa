"""Venom, thorns, engulfing and Supercharge. The plain figures are those of `test_fights`."""

from fractions import Fraction

import pytest

from tests.rules.fighting import Fight
from tests.rules.machinations.duels import BLASTER, FISTS, GUN, SWORD, duel

PSION = {"class": "psion", "class_save": "will", "hit_rolls": [6]}  # 6 hit points


@pytest.mark.parametrize(
    ("mark", "faces", "lost"),
    [
        ("wire", (), 1),
        ("walk-with-me", (), 1),
        ("willing-to-sacrifice", (), 1),
        ("norman", (4, 1), 3),  # No save: its d4, less the guard's armour.
    ],
)
def test_a_prickly_witch_mark_answers_a_close_hit_but_not_a_shot(mark, faces, lost):
    fight = duel(witch_mark=mark, **PSION)
    fight.do("Foe", "attack", 15, 1, arm=BLASTER)
    assert fight.life("Foe") == 9
    fight.do("Foe", "attack", 15, 1, *faces, arm=FISTS)
    assert fight.life("Foe") == 9 - lost


@pytest.mark.parametrize(("traits", "gain"), [({}, 1), ({"regeneration": 1}, 2)])
def test_evergreen_regenerates_in_a_fight(traits, gain):
    fight = duel(witch_mark="evergreen", traits=traits, **PSION)
    fight.do("Foe", "attack", 15, 4, arm=BLASTER)
    fight.do("Ace", "end-turn")
    assert fight.life("Ace") == 6 - 4 + gain


def test_small_wings_halve_a_fall():
    fight = duel(witch_mark="now-with", **PSION)
    fight.gm("fall", 1, 2, metres=12, targets=["Ace"])  # As 6 m: 2d6.
    assert fight.life("Ace") == 3


def test_only_jaspers_sting_is_venomous():
    fight = duel(witch_mark="jasper", **PSION)
    fight.allow_two_attacks()
    fight.do("Ace", "attack", 13, 3, 1, 6, 5, arm="0")  # 3 - 1, a failed save, and 5 more.
    fight.do("Ace", "attack", 13, 2, 1, arm="1")
    assert fight.life("Foe") == 9 - 2 - 5 - 1


def test_a_bonus_against_poison_counts_against_venom():
    fight = duel(enemy="lurking-death", traits={"poison-resistant": 1})
    fight.do("Foe", "attack", 12, 2, 12)  # 7 + 5 passes.
    assert fight.life("Ace") == 8 - 2


def test_poisonous_flesh_harms_a_biter():
    fight = duel(enemy="grun-hound", traits={"poisonous": 1})
    before = fight.life("Foe")
    fight.do("Foe", "attack", 15, 1, 20, 6)
    assert fight.life("Foe") == before - 6


def test_a_poisoned_weapon_costs_a_hit_point_and_lasts_for_one_hit():
    fight = duel(SWORD, traits={"poisonous": 1})
    fight.do("Ace", "smear")
    fight.do("Ace", "attack", 13, 2, 1, 6, 4)  # 2 - 1, a failed save, and 4 more.
    fight.do("Ace", "attack", 13, 2, 1)
    assert (fight.life("Ace"), fight.life("Foe")) == (7, 9 - 5 - 1)


def test_wrestling_leaves_the_poison_on_a_weapon():
    fight = duel(SWORD, traits={"poisonous": 1})
    fight.do("Ace", "smear")
    fight.do("Ace", "attack", 13, manoeuvre="wrestle")
    assert (fight["Ace"].has("poisoned-weapon"), fight.life("Foe")) == (1, 9)


def test_the_engulfed_are_hit_without_a_roll_and_share_their_wounds():
    fight = Fight()
    fight.person("Ace", traits={"engulf": 1})
    fight.person("Bolt", SWORD)
    fight.gm("add-enemies", block="security-guard", name="Foe")
    fight.gm("start", 20, 10, 1)
    fight.allow_two_attacks()
    fight.do("Ace", "attack", 13, manoeuvre="engulf")
    assert fight.outlook("Ace", "attack").odds == 1
    fight.do("Ace", "attack", 2, 1)
    fight.do("Bolt", "attack", 14, 5, 3)  # Only the guard has armour.
    assert (fight.life("Foe"), fight.life("Ace")) == (9 - 1 - 2, 8 - 5)
    fight.do("Foe", "struggle", 5)
    assert fight.outlook("Ace", "attack").odds == Fraction(9, 20)  # With +1 for ganging up.


@pytest.mark.parametrize(("face", "is_kept"), [(1, True), (2, False)])
def test_a_supercharged_d8_deals_2d8_once_and_a_failure_burns_it_out(face, is_kept):
    scholar = PSION | {"class": "scholar", "skills": {"supercharge": 1}}
    fight = duel(GUN, **scholar)
    fight.allow_two_attacks()
    fight.do("Ace", "supercharge", face)
    fight.do("Ace", "attack", 14, 2, 1)  # Not until the next round.
    fight.do("Foe", "end-turn")
    fight.do("Ace", "attack", 14, 3, 4, 1)
    assert (fight.life("Foe"), "Gun" in fight.items("Ace")) == (9 - 1 - 6, is_kept)
    assert "d8+d8" not in fight.outlook("Ace", "attack").notes[0]
