"""Random characters of every class and level, checked against sums done apart from the engine."""

from fractions import Fraction
from functools import cache
from math import ceil
from random import Random

import pytest

from rules.dice import KeptDice, roller
from rules.game import Situation
from rules.machinations.catalogues import BOOK
from rules.machinations.character import random_characters
from rules.machinations.character.build import Build
from rules.machinations.character.sheet import Sheet
from rules.machinations.content.effects import Adjust
from rules.machinations.content.traits import TRAITS
from rules.machinations.content.witch_marks import WITCH_MARKS
from tests.rules.machinations.characters import ABILITY_OF, CLASS_KEYS, GAME, build

METHODS = ["heroic", "easy", "normal", "hardcore"]
SAVE_BONUS = {"expert": 1, "killer": 2, "psion": 2, "scholar": 1}
FIXED_GAIN = {"expert": 2, "killer": 3, "psion": 2, "scholar": 1}
HIT_POINT_FACTORS = {"dead-flesh": 2, "gasbag": Fraction(1, 2), "no-vitals": Fraction(1, 2)}

pytestmark = pytest.mark.parametrize("class_", CLASS_KEYS)


@cache
def crowd(class_):
    """Three characters at each level from 1 to 20, each with its method and its sheet."""
    found = []
    for seed in range(60):
        situation = Situation(1 + seed // 3)
        method = METHODS[seed % 4]
        dice = KeptDice(roller(Random(f"{class_} {seed}")), {})
        rolled = random_characters.random_build(class_, method, situation, BOOK, dice).as_json()
        found.append((rolled, method, GAME.sheet(rolled, situation)))
    return found


def born_with(rolled, target):
    """What the catalogues say that the traits and the witch-mark always add to the target."""
    features = [
        TRAITS[key] for key, n in rolled["traits"].items() for _ in range(1 if key == "tail" else n)
    ]
    features += [WITCH_MARKS[rolled["witch_mark"]]] if rolled["witch_mark"] else []
    return sum(
        effect.amount
        for feature in features
        for effect in feature.effects
        if isinstance(effect, Adjust) and effect.target == target and not effect.when
    )


def totals_in(shown):
    if isinstance(shown, dict) and "parts" in shown:
        yield shown
    elif isinstance(shown, dict | list):
        for each in shown.values() if isinstance(shown, dict) else shown:
            yield from totals_in(each)


@pytest.mark.slow
def test_they_are_legal_even_where_the_gm_insists_on_the_method(class_):
    for rolled, method, sheet in crowd(class_):
        assert (
            GAME.faults(rolled, Situation(sheet.level, options={"rolling_method": method}), True)
            == []
        )


@pytest.mark.slow
def test_they_have_nothing_left_to_choose(class_):
    for _, _, sheet in crowd(class_):
        assert sheet.open_choices == []


@pytest.mark.slow
def test_they_can_afford_their_kit(class_):
    roll = roller(Random(class_))
    for _, _, sheet in crowd(class_):
        quotes = [GAME.quote(goods, ()) for goods in random_characters.random_kit(sheet, roll)]
        assert 0 < sum(quote.price.value for quote in quotes) <= sheet.starting_cash.value
        assert sorted(quote.slot for quote in quotes if quote.slot) == ["forcefield", "suit"]


def test_every_total_is_the_sum_of_its_parts(class_):
    for _, _, sheet in crowd(class_):
        totals = list(totals_in(sheet.as_json()))
        assert len(totals) > 30
        for total in totals:
            assert total["value"] == sum(part["value"] for part in total["parts"])


def test_their_saves_add_up(class_):
    for rolled, _, sheet in crowd(class_):
        for save, ability in ABILITY_OF.items():
            assert sheet.saves[save].value == (
                (sheet.abilities[ability].value + 1) // 2
                + SAVE_BONUS[class_] * (save == rolled["class_save"])
                + rolled["skills"].get(f"training-saving-roll:{save}", 0)
                + born_with(rolled, save)
            )


def test_their_defences_add_up(class_):
    for rolled, _, sheet in crowd(class_):
        for defence, ability, skill in (
            ("close_defence", "constitution", "combat-dodge"),
            ("ranged_defence", "dexterity", "defensive-gunfighter"),
        ):
            bonus = sheet.abilities[ability].value // 2 - 5
            trained = rolled["skills"].get(skill, 0)
            assert sheet.stats[defence].value == 12 + bonus + trained + born_with(rolled, defence)


def test_their_hit_points_add_up(class_):
    for rolled, _, sheet in crowd(class_):
        bonus = sheet.abilities["constitution"].value // 2 - 5
        juggernaut = rolled["skills"].get("juggernaut", 0)
        per_level = born_with(rolled, "hit_points_per_level") + (juggernaut == 6)
        gains = [roll + bonus for roll in rolled["hit_rolls"]]
        gains += [FIXED_GAIN[class_]] * (sheet.level - len(gains))
        total = sum(max(1, gain + per_level) for gain in gains) + juggernaut
        for trait in rolled["traits"]:
            total *= HIT_POINT_FACTORS.get(trait, 1)
        assert sheet.pools["hit-points"].maximum == ceil(total)


def test_suggested_skills_add_to_those_already_chosen(class_):
    chosen = Build.model_validate(build(class_, 3, skills={"savings": 1}))
    spent = random_characters.random_skills(
        Sheet(chosen, Situation(3), BOOK), roller(Random(1))
    ).skills
    assert spent["savings"] >= 1
    assert sum(spent.values()) == {"expert": 9, "killer": 4, "psion": 4, "scholar": 6}[class_]
