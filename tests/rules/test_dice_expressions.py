from contextlib import suppress
from random import Random

import pytest

from rules.dice import DieWanted, RealDice, roller
from rules.dice_notation import read
from rules.errors import Invalid
from tests.rules.dice import loaded


def roll_expression(typed, roll):
    return read(typed).roll(roll)


@pytest.mark.parametrize(
    ("typed", "faces", "total", "story"),
    [
        ("2d6+1d4+2", (3, 5, 4), 14, "[3 5] + [4] + 2"),
        (" 2D6 − 1 ", (3, 5), 7, "[3 5] − 1"),
        ("2 d 6", (3, 5), 8, "[3 5]"),
        ("4d6kh3", (2, 6, 2, 5), 13, "[2 6 (2) 5]"),
        ("4d6dl1", (1, 6, 2, 5), 13, "[(1) 6 2 5]"),
        ("2d20kl", (17, 4), 4, "[(17) 4]"),
        ("3d6dh", (1, 6, 2), 3, "[1 (6) 2]"),
        ("d66", (4, 2), 42, "[42]"),
        ("d%", (100,), 100, "[100]"),
        ("4dF+1", (1, 2, 3, 3), 2, "[− 0 + +] + 1"),
        ("-d4+10", (3,), 7, "− [3] + 10"),
        ("4d6 kh 3", (2, 6, 2, 5), 13, "[2 6 (2) 5]"),
        ("d6 x 100", (4,), 400, "[4] × 100"),
        ("D6×1,000", (4,), 4000, "[4] × 1,000"),
        ("2d6*10", (3, 5), 80, "[3 5] × 10"),
        ("1d6+2*2", (3,), 7, "[3] + 2 × 2"),
        ("(1d6+2)*2", (3,), 10, "([3] + 2) × 2"),
        ("10-(d4-1)", (3,), 8, "10 − ([3] − 1)"),
        ("3d6/2", (1, 2, 4), 3, "[1 2 4] ÷ 2, rounded down"),
        ("2d6+-1", (3, 5), 7, "[3 5] + − 1"),
        ("4d6d1", (1, 4, 5, 6), 15, "[(1) 4 5 6]"),
        ("4d6-L", (1, 4, 5, 6), 15, "[(1) 4 5 6]"),
        ("4d6 - h + 1", (1, 4, 5, 6), 11, "[1 4 5 (6)] + 1"),
        ("2d6!", (6, 2, 6, 1), 15, "[6! 6! 1 2]"),
        ("2d6x", (6, 2, 1), 9, "[6! 1 2]"),
        ("d10!>=9", (9, 10, 8), 27, "[9! 10! 8]"),
        ("2d6r1", (1, 4, 1, 3), 7, "[(1) (1) 3 4]"),
        ("2d6ro1", (1, 4, 1), 5, "[(1) 1 4]"),
        ("d6r1r2", (2, 1, 2, 5), 5, "[(2) (1) (2) 5]"),
        ("d6ro<=2", (2, 5), 5, "[(2) 5]"),
        ("4d6r1kh3", (1, 4, 5, 6, 2), 15, "[(1) (2) 4 5 6]"),
        ("/r 1d20", (17,), 17, "[17]"),
        ("!roll [[1d20+1]]", (17,), 18, "[17] + 1"),
        ("2d6[fire] + 1d4 [cold]", (3, 5, 4), 12, "[3 5] + [4]"),
    ],
)
def test_an_expression(typed, faces, total, story):
    assert roll_expression(typed, roll := loaded(*faces)) == (total, story)
    assert not roll.left


@pytest.mark.parametrize(
    ("typed", "dice", "label"),
    [
        ("1d20 + 5 stealth", "1d20 + 5", "stealth"),
        ("/roll 2d6  damage to the Door", "2d6", "damage to the Door"),
        ("d20 reflexes", "d20", "reflexes"),
        ("d20 for Łucja’s x-ray", "d20", "Łucja’s x-ray"),
        ("d6 x 100 gp", "d6 x 100", "gp"),
        ("d20 # drop kick, +2 next time", "d20", "drop kick, +2 next time"),
        ("4d6d1", "4d6d1", ""),
    ],
)
def test_trailing_words_are_the_label(typed, dice, label):
    assert (read(typed).dice, read(typed).label) == (dice, label)


def test_dice_that_never_stop_are_refused_after_400_more():
    rolled = []
    with pytest.raises(Invalid, match="400 further dice"):
        roll_expression("d6!", lambda sides: rolled.append(sides) or 6)
    assert len(rolled) == 401


def test_a_total_that_the_log_cannot_hold_is_refused():
    with pytest.raises(Invalid, match="at most 1,000,000,000"):
        roll_expression("d2*1000000*1000000", loaded(1))


def test_the_deepest_nesting_that_fits_is_read():
    assert roll_expression("(" * 49 + "d6" + ")" * 49, loaded(4)).total == 4
    assert roll_expression("-" * 98 + "d6", loaded(4)).total == 4


def test_any_jumble_is_rolled_or_refused():
    random = Random(1)
    rolled = 0
    pieces = [*"dd66120+-*/x!()rokhlF%<>=[]# ,", "d6", "2d20", "4dF", "d66", "kh", "ro", "é"]
    for _ in range(3000):
        typed = random.choice(pieces[-7:-3]) + "".join(
            random.choices(pieces, k=random.randint(1, 5))
        )
        with suppress(Invalid):
            rolled += isinstance(roll_expression(typed, roller(random)).total, int)
    assert rolled > 100


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("", "from 1 to 100 dice"),
        ("7", "from 1 to 100 dice"),
        ("60d6+41d6", "from 1 to 100 dice"),
        ("99999999999999d6", "from 1 to 100 dice"),
        ("d1001", "2 to 1,000 sides"),
        ("d0", "2 to 1,000 sides"),
        ("d6+1000001", "at most 1,000,000"),
        ("d6+" * 40, "at most 100 characters"),
        ("2d6 3", "“3” is not dice"),
        ("(2d6", "is not dice"),
        ("5d10>7", "“>7” is not dice"),
        ("/gmroll d20", "is not dice"),
        ("4d6mi2", "“mi2” is not dice"),
        ("d6/0", "divide by 0"),
        ("d6r<=6", "every face"),
        ("d2r1r2", "every face"),
        ("d6!>=1", "every face"),
        ("4d6!!kh3", "one !"),
        ("d6r7", "no face"),
        ("2d6ro<2", "<= or >="),
        ("2d6 fire + 1d4 cold", "after all the dice"),
        ("d20 + 5 stealth - 2", "after all the dice"),
        ("4d6 drop lowest", "4d6d1"),
        ("d20 with advantage", "2d20kh"),
        ("6d10 t7", "after all the dice"),
        ("d6+", "“\\+” is not dice"),
        ("d²", "is not dice"),
        ("2d6kh3", "no more than it rolls"),
    ],
)
def test_a_refusal_rolls_nothing(typed, why):
    with pytest.raises(Invalid, match=why):
        roll_expression(typed, loaded())


def test_real_dice_ask_for_what_is_missing_or_wrong():
    with pytest.raises(DieWanted, match="Roll a d6 for the units"):
        roll_expression("d66", RealDice([4]))
    with pytest.raises(DieWanted, match="A d4 has no 5") as wanted:
        roll_expression("d6+d4", RealDice([5, 5, 1]))
    assert wanted.value.faces == [5]
    assert roll_expression("d6+d4", RealDice([5], rest=loaded(2))).total == 7
    with pytest.raises(DieWanted, match="Roll a d6 for the 6 that exploded"):
        roll_expression("2d6!", RealDice([6, 2]))
    with pytest.raises(DieWanted, match="Roll a d6 for a reroll of the 1"):
        roll_expression("2d6r1", RealDice([3, 1]))
