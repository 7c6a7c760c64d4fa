from itertools import count
from random import Random

from rules.dice import KeptDice, choose, roller


def test_a_die_shows_every_face_and_no_other():
    roll = roller(Random(1))
    assert {roll(6) for _ in range(200)} == {1, 2, 3, 4, 5, 6}


def test_choosing_rolls_a_die_with_a_side_for_each_option():
    assert choose("abc", lambda sides: 1) == "a"
    assert choose("abc", lambda sides: sides) == "c"


def test_kept_dice_are_rolled_once_for_each_label_and_kind_of_die():
    faces = count(1)
    kept = {}
    dice = KeptDice(lambda sides: next(faces), kept)
    assert dice.once("strength", 6, 3) == [1, 2, 3]
    assert dice.once("wisdom", 6, 3) == [4, 5, 6]
    assert dice.once("strength", 8) == [7]
    assert KeptDice(lambda sides: 6, kept).once("strength", 6, 3) == [1, 2, 3]
