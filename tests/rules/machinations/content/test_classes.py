import pytest

from rules.machinations.content.classes import CLASSES, MAX_LEVEL

# Level, XP, hit die, fixed hit points, attack, skill points, Power Points. Where the book prints
# a step per level, it is added to the row above.
TABLES = {
    "expert": [
        (1, 0, 6, 0, 0, 4, 0),
        (2, 1_500, 6, 0, 1, 3, 0),
        (3, 3_000, 6, 0, 1, 2, 0),
        (4, 6_000, 6, 0, 1, 2, 0),
        (5, 12_000, 6, 0, 1, 2, 0),
        (6, 24_000, 6, 0, 1, 2, 0),
        (7, 48_000, 6, 0, 1, 2, 0),
        (8, 96_000, 6, 0, 1, 2, 0),
        (9, 192_000, 6, 0, 1, 2, 0),
        (10, 288_000, 6, 0, 1, 2, 0),
        (11, 384_000, 0, 2, 1, 2, 0),
        (12, 480_000, 0, 2, 1, 2, 0),
        (13, 576_000, 0, 2, 1, 2, 0),
        (14, 672_000, 0, 2, 1, 2, 0),
        (15, 768_000, 0, 2, 1, 2, 0),
        (16, 864_000, 0, 2, 1, 2, 0),
        (17, 960_000, 0, 2, 1, 2, 0),
        (18, 1_056_000, 0, 2, 1, 2, 0),
        (19, 1_152_000, 0, 2, 1, 2, 0),
        (20, 1_248_000, 0, 2, 1, 2, 0),
    ],
    "killer": [
        (1, 0, 8, 0, 0, 2, 0),
        (2, 2_000, 8, 0, 1, 1, 0),
        (3, 4_000, 8, 0, 2, 1, 0),
        (4, 8_000, 8, 0, 3, 1, 0),
        (5, 16_000, 8, 0, 4, 1, 0),
        (6, 32_000, 8, 0, 5, 1, 0),
        (7, 64_000, 8, 0, 6, 1, 0),
        (8, 128_000, 8, 0, 7, 1, 0),
        (9, 256_000, 8, 0, 8, 1, 0),
        (10, 384_000, 0, 3, 9, 1, 0),
        (11, 512_000, 0, 3, 10, 1, 0),
        (12, 640_000, 0, 3, 11, 1, 0),
        (13, 768_000, 0, 3, 12, 1, 0),
        (14, 896_000, 0, 3, 13, 1, 0),
        (15, 1_024_000, 0, 3, 14, 1, 0),
        (16, 1_152_000, 0, 3, 15, 1, 0),
        (17, 1_280_000, 0, 3, 16, 1, 0),
        (18, 1_408_000, 0, 3, 17, 1, 0),
        (19, 1_536_000, 0, 3, 18, 1, 0),
        (20, 1_664_000, 0, 3, 19, 1, 0),
    ],
    "psion": [
        (1, 0, 6, 0, 0, 2, 1),
        (2, 1_750, 6, 0, 1, 1, 2),
        (3, 3_500, 6, 0, 1, 1, 3),
        (4, 7_000, 6, 0, 1, 1, 4),
        (5, 14_000, 6, 0, 1, 1, 5),
        (6, 28_000, 6, 0, 1, 1, 6),
        (7, 56_000, 6, 0, 1, 1, 7),
        (8, 112_000, 6, 0, 1, 1, 8),
        (9, 224_000, 6, 0, 1, 1, 9),
        (10, 336_000, 0, 2, 1, 1, 9),
        (11, 448_000, 0, 2, 1, 1, 9),
        (12, 560_000, 0, 2, 1, 1, 9),
        (13, 672_000, 0, 2, 1, 1, 9),
        (14, 784_000, 0, 2, 1, 1, 9),
        (15, 896_000, 0, 2, 1, 1, 9),
        (16, 1_008_000, 0, 2, 1, 1, 9),
        (17, 1_120_000, 0, 2, 1, 1, 9),
        (18, 1_232_000, 0, 2, 1, 1, 9),
        (19, 1_344_000, 0, 2, 1, 1, 9),
        (20, 1_456_000, 0, 2, 1, 1, 9),
    ],
    "scholar": [
        (1, 0, 6, 0, 0, 3, 0),
        (2, 2_250, 4, 0, 1, 2, 0),
        (3, 4_500, 4, 0, 1, 1, 0),
        (4, 9_000, 4, 0, 1, 1, 0),
        (5, 18_000, 4, 0, 1, 1, 0),
        (6, 36_000, 4, 0, 1, 1, 0),
        (7, 72_000, 4, 0, 1, 1, 0),
        (8, 144_000, 4, 0, 1, 1, 0),
        (9, 288_000, 4, 0, 1, 1, 0),
        (10, 432_000, 4, 0, 1, 1, 0),
        (11, 576_000, 0, 1, 1, 1, 0),
        (12, 720_000, 0, 1, 1, 1, 0),
        (13, 864_000, 0, 1, 1, 1, 0),
        (14, 1_008_000, 0, 1, 1, 1, 0),
        (15, 1_152_000, 0, 1, 1, 1, 0),
        (16, 1_296_000, 0, 1, 1, 1, 0),
        (17, 1_440_000, 0, 1, 1, 1, 0),
        (18, 1_584_000, 0, 1, 1, 1, 0),
        (19, 1_728_000, 0, 1, 1, 1, 0),
        (20, 1_872_000, 0, 1, 1, 1, 0),
    ],
}
ROWS = [pytest.param(key, row, id=f"{key}-{row[0]}") for key in TABLES for row in TABLES[key]]


def test_there_are_four_sound_classes():
    assert [entry.key for entry in CLASSES] == ["expert", "killer", "psion", "scholar"]
    assert list(CLASSES.problems()) == []


@pytest.mark.parametrize(("key", "row"), ROWS)
def test_each_level_matches_the_book(key, row):
    assert CLASSES[key].level(row[0]) == row


@pytest.mark.parametrize(("key", "row"), ROWS)
def test_a_level_is_reached_exactly_at_its_threshold(key, row):
    number, xp = row[:2]
    assert CLASSES[key].level_for(xp - 1) == max(number - 1, 1)
    assert CLASSES[key].level_for(xp) == number
    assert CLASSES[key].level_for(xp + 1) == number


def test_the_tables_carry_on_past_level_twenty():
    assert CLASSES["killer"].level(30) == (30, 2_944_000, 0, 3, 29, 1, 0)
    assert CLASSES["psion"].level(21) == (21, 1_568_000, 0, 2, 1, 1, 9)


def test_levels_stop_at_one_hundred():
    hundredth = 192_000 + 91 * 96_000
    assert CLASSES["expert"].level_for(hundredth - 1) == 99
    assert CLASSES["expert"].level_for(hundredth) == MAX_LEVEL == 100
    assert CLASSES["expert"].level_for(10**100) == 100


def test_there_is_no_level_zero():
    with pytest.raises(ValueError, match="start at 1"):
        CLASSES["expert"].level(0)


@pytest.mark.parametrize(
    ("key", "category", "saves", "bonus", "psychic"),
    [
        ("expert", "combat", "charm looks toughness reflexes logic power will", 1, False),
        ("killer", "combat", "toughness reflexes power", 2, False),
        ("psion", "psi", "charm logic will", 2, True),
        ("scholar", "scholastic", "logic will", 1, False),
    ],
)
def test_each_class_has_its_own_skills_and_saves(key, category, saves, bonus, psychic):
    entry = CLASSES[key]
    assert set(entry.categories) == {"everyman", "general", category}
    assert (list(entry.saves), entry.save_bonus, entry.psychic) == (saves.split(), bonus, psychic)


def test_the_scholar_shows_both_hit_dice():
    assert CLASSES["scholar"].facts[0] == "d6 hit points, then d4"
