import pytest

from rules.catalogue import KEY
from rules.machinations.content.effects import Forbid, Pick
from rules.machinations.content.stats import Ability
from rules.machinations.content.witch_marks import WITCH_MARK_TABLE, WITCH_MARKS

PICKS = {
    mark.key: effect for mark in WITCH_MARKS for effect in mark.effects if isinstance(effect, Pick)
}


def outcomes(key):
    return [[str(effect) for effect in option.effects] for option in PICKS[key].options]


def test_the_catalogue_is_sound():
    assert len(WITCH_MARKS) == 91
    assert list(WITCH_MARKS.problems()) == []


def test_the_d100_reaches_every_mark_and_only_strange_skin_has_several_faces():
    rolled = [WITCH_MARK_TABLE[face].key for face in range(1, 101)]
    assert set(rolled) == {mark.key for mark in WITCH_MARKS}
    assert rolled[53:63] == ["strange-skin"] * 10


@pytest.mark.parametrize(
    ("face", "facts"),
    [
        (1, "Roll 1, -1 Constitution, -1 Charisma, -1 Comeliness"),
        (2, "Roll 2, Natural weapons d4"),
        (9, "Roll 9, Venom d6"),
        (16, "Roll 16, +1 Stealth"),
        (23, "Roll 23, +1 Constitution, +1 Armour, -1 Charisma"),
        (26, "Roll 26, +1 Wisdom, +1 Psi Points, -1 Charisma"),
        (42, "Roll 42, Massive bite d8, -1 Charisma"),
        (60, "Roll 54–63"),
        (78, "Roll 78, -2 Charisma, -2 Comeliness, +2 Intelligence, +1 Wisdom"),
        (91, "Roll 91, Speed ×0.5, +2 Constitution, +1 Strength, -2 Charisma, -1 Comeliness"),
        (98, "Roll 98, Speed ×0.75, Natural armour d4"),
    ],
)
def test_marks_have_the_books_figures(face, facts):
    assert ", ".join(WITCH_MARK_TABLE[face].facts) == facts


def test_a_roll_of_100_raises_every_ability():
    raised = {effect.target: effect.amount for effect in WITCH_MARK_TABLE[100].effects}
    assert raised == dict.fromkeys(Ability, 1)


def test_only_the_two_noisy_marks_forbid_stealth():
    assert [mark.faces for mark in WITCH_MARKS if Forbid("stealth") in mark.effects] == [24, 44]


@pytest.mark.parametrize("key", PICKS)
def test_a_pick_is_kept_under_its_marks_key_with_distinct_options(key):
    options = [option.key for option in PICKS[key].options]
    assert PICKS[key].key == key
    assert len(set(options)) == len(options)
    assert all(KEY.fullmatch(option) for option in options)


def test_sub_rolls_have_one_option_for_each_equally_likely_result():
    rolled = {key: len(pick.options) for key, pick in PICKS.items() if pick.rolled}
    assert rolled == {"the-claw": 2, "uncommon-figure": 2, "missing-limb": 4, "wiggins": 10}


def test_a_missing_arm_costs_dexterity_and_a_missing_leg_halves_speed():
    assert outcomes("missing-limb") == [["-1 Dexterity"]] * 2 + [["Speed ×0.5"]] * 2


def test_asymmetry_never_raises_and_lowers_the_same_ability():
    assert sorted(outcomes("asymmetrical")) == [
        ["+1 Constitution", "-1 Dexterity"],
        ["+1 Constitution", "-1 Strength"],
        ["+1 Dexterity", "-1 Constitution"],
        ["+1 Dexterity", "-1 Strength"],
        ["+1 Strength", "-1 Constitution"],
        ["+1 Strength", "-1 Dexterity"],
    ]
