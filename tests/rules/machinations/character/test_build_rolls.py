import pytest

from rules.errors import Invalid
from rules.game import Situation
from tests.rules.machinations.characters import ABILITIES, GAME, build, dice

THREE_D6 = [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4, 5, 6, 6, 6]
SCORES = [3, 5, 7, 9, 11, 13, 18]


def complete(kept, level=1, **choices):
    return GAME.complete({"class": "killer"} | choices, Situation(level), kept)


def placed(scores):
    return dict(zip(ABILITIES, scores, strict=True))


def test_a_bare_class_gets_3d6_down_the_list_and_a_hit_die():
    rolled = complete(dice(*THREE_D6, 7))
    assert (rolled["method"], rolled["abilities"]) == ("normal", placed(SCORES))
    assert (rolled["hit_rolls"], rolled["typed"]) == ([7], [])


@pytest.mark.parametrize("method", ["heroic", "easy"])
def test_the_kinder_methods_drop_the_lowest_of_four_dice(method):
    rolled = complete(dice(6, 1, 5, 3, 2, 2, 2, 2), method=method)
    assert rolled["abilities"] == placed([14, 6, 12, 12, 12, 12, 12])


def test_normal_mode_scores_may_be_rearranged():
    rolled = complete(dice(*THREE_D6), method="normal", abilities=placed(SCORES[::-1]))
    assert (rolled["abilities"]["charisma"], rolled["typed"]) == (18, [])


@pytest.mark.parametrize(
    ("method", "scores", "rule"),
    [("hardcore", SCORES[::-1], "in that order"), ("normal", [18, *SCORES[1:]], "each used once")],
)
def test_scores_that_the_method_did_not_give_are_refused(method, scores, rule):
    with pytest.raises(Invalid, match=f"rolled 3, 5, 7, 9, 11, 13, 18, {rule}"):
        complete(dice(*THREE_D6), method=method, abilities=placed(scores))


def test_asking_again_rerolls_nothing():
    kept = dice(*THREE_D6, 7, 54, *[6] * 50)
    first = complete(kept, **{"class": "psion", "hit_rolls": []})
    assert complete(kept, **{"class": "psion"}) == first
    assert GAME.complete(first, Situation(), kept) == first


def test_each_new_level_adds_one_roll_until_the_dice_stop():
    kept = dice(*THREE_D6, 7, 2, 8)
    first = complete(kept)
    assert GAME.complete(first, Situation(3), kept, first)["hit_rolls"] == [7, 2, 8]
    assert GAME.complete(first, Situation(15), kept, first)["hit_rolls"] == [7, 2, 8, *[4] * 6]


def test_a_scholar_rolls_a_d6_and_then_d4s():
    kept = dice()
    complete(kept, 3, **{"class": "scholar", "abilities": placed(SCORES)})
    assert list(kept.kept) == ["level 1 1d6", "level 2 1d4", "level 3 1d4"]


def test_only_a_psion_rolls_a_witch_mark():
    assert complete(dice(*THREE_D6, 1, 100), **{"class": "psion"})["witch_mark"] == "evolutionary"
    assert complete(dice(*THREE_D6, 1, 100))["witch_mark"] == ""


@pytest.mark.parametrize(
    ("picks", "limb", "typed"),
    [
        ({}, "left-leg", []),
        ({"missing-limb": "left-leg"}, "left-leg", []),
        ({"missing-limb": "left-arm"}, "left-arm", ["witch-mark"]),
    ],
)
def test_a_marks_own_roll_is_made_by_the_app_or_noted_as_typed(picks, limb, typed):
    rolled = complete(dice(*THREE_D6, 1, 39, 3), **{"class": "psion", "picks": picks})
    assert (rolled["picks"], rolled["typed"]) == ({"missing-limb": limb}, typed)


def test_real_dice_are_noted_on_the_sheet_whatever_the_build_claims():
    typed = build("psion", hit_rolls=[6], typed=[])
    assert GAME.sheet(typed, Situation()).provenance == (
        "From dice rolled elsewhere: abilities, hit points, witch-mark."
    )


def test_past_constitution_is_never_taken_from_the_player():
    assert build(level=3, constitution_by_level=[18, 18])["constitution_by_level"] == [10, 10]


def test_answers_to_questions_no_longer_asked_are_dropped():
    assert build(picks={"engineered": "strength"})["picks"] == {}


def test_keys_are_read_in_any_case():
    shouted = {key.upper(): 10 for key in ABILITIES}
    assert build(
        " Killer", abilities=shouted, class_save="POWER", traits={"Tough": "1", "fur": 0}
    ) == build("killer", class_save="power", traits={"tough": 1})


@pytest.mark.parametrize(
    ("choices", "field"),
    [
        ({"class": "wizard"}, "class"),
        ({"method": "generous"}, "method"),
        ({"abilities": {"strength": 19}}, "abilities"),
        ({"abilities": {"luck": 10}}, "abilities"),
        ({"traits": {"tough": -1}}, "traits"),
        ({"skills": {"climb": 10**30}}, "skills"),
        ({"level": 20}, "level"),
    ],
)
def test_a_build_that_cannot_be_read_is_refused_by_field(choices, field):
    with pytest.raises(Invalid) as refusal:
        GAME.complete({"class": "killer"} | choices, Situation(), dice())
    assert [fault.field for fault in refusal.value.faults] == [field]
