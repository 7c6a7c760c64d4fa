import pytest

from rules.dice import DieWanted, RealDice
from rules.errors import Invalid
from rules.expressions import roll_expression
from tests.rules.dice import loaded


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
    ],
)
def test_an_expression(typed, faces, total, story):
    assert roll_expression(typed, loaded(*faces)) == (total, story)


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
        ("2d6*2", "“\\*2” is not dice"),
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
