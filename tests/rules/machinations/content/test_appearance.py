import re
from random import Random

import pytest

from rules.dice import roller
from rules.machinations.content.appearance import APPEARANCE_TABLES, roll_appearance
from rules.machinations.content.names import roll_name

SENTENCES = re.compile(r"Has [a-z, -]+\. Known for [a-z, -]+\.")


def dice(*faces):
    """The given faces, then ones."""
    left = iter(faces)
    return lambda sides: next(left, 1)


def test_tables_have_the_printed_dice_and_spans():
    assert [(table.sides, [span[-1] for span, _ in table.rows]) for table in APPEARANCE_TABLES] == [
        (20, [*range(1, 14), 18, 20]),
        (20, [1, 6, 7, 8, 15, 16, 17, 18, 19, 20]),
        (12, [2, 8, 10, 11, 12]),
        (20, [1, 2, 8, 11, 13, 15, 16, 19, 20]),
        (20, [1, 2, 3, 6, 7, 12, 14, 16, 18, 19, 20]),
        (20, [2, 4, 7, 12, 13, 15, 17, 20]),
        (20, list(range(1, 21))),
    ]


def test_rolls_become_two_sentences():
    skin = (20, 2, 9)
    eyes = (9, 12, 11)
    ears = (7,)
    hair = (18, 4)
    features = (1, 19)
    assert roll_appearance(dice(*skin, *eyes, *ears, *hair, *features)) == (
        "Has orange skin with black stripes, three glowing gold eyes, finned ears and four "
        "tendrils for hair. Known for a forked tongue."
    )


@pytest.mark.parametrize(
    ("faces", "skin"),
    [
        ((2, 14, 5, 4), "blue-green skin"),
        ((2, 18, 1, 1), "red-orange skin"),
        ((2, 19, 7), "metallic purple skin"),
        ((19, 1, 1, 1), "red skin with orange spots"),
    ],
)
def test_colours_blend_and_never_repeat(faces, skin):
    assert roll_appearance(dice(*faces)).startswith(f"Has {skin}, ")


def test_one_of_a_thing_is_singular():
    assert roll_appearance(dice(9, 1, 1, 7, 18, 1, 1, 2, 1)) == (
        "Has human-looking skin, one compound eye, finned ears and one tendril for hair. "
        "Known for one little horn."
    )


def test_a_second_feature_is_not_a_second_nose():
    looks = roll_appearance(dice(9, 3, 3, 8, 8, 2, 10, 9))
    assert looks.endswith("Known for no nose and shaggy wrists and shins.")


@pytest.mark.parametrize("face", range(1, 21))
def test_stuck_dice_still_finish(face):
    assert SENTENCES.fullmatch(roll_appearance(lambda sides: min(face, sides)))


def test_random_looks_leave_nothing_unfilled():
    roll = roller(Random(1))
    assert all(SENTENCES.fullmatch(roll_appearance(roll)) for _ in range(2000))


def test_a_look_full_of_long_colours_is_under_300_characters():
    skin = (7, 19, 2, 19, 2)
    eyes = (9, 17, 19, 2, 19, 2)
    ears = (2,)
    hair = (14, 19, 2)
    features = (2, 18, 6, 19, 2)
    looks = roll_appearance(dice(*skin, *eyes, *ears, *hair, *features))
    assert looks.count("metallic") == 6
    assert len(looks) < 300


def test_names_are_two_words_and_seldom_repeat():
    roll = roller(Random(1))
    names = {roll_name(roll) for _ in range(3000)}
    assert len(names) > 2800
    assert all(re.fullmatch(r"[A-Z][a-z]+ [A-Z][a-z]+", name) for name in names)
