"""The odds of downtime against icepool, and its balance over random characters."""

import re
from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from random import Random

import icepool
import pytest

from rules.dice import KeptDice, roller
from rules.game import Situation
from rules.machinations.character.random_characters import random_build
from rules.machinations.content.ability_methods import METHODS
from rules.machinations.downtime import rolling
from rules.machinations.downtime.actions import ACTIONS, GAMBLE, PERFORM, TINKER, Gain, Grade
from rules.machinations.downtime.stories import STORIES
from tests.rules.machinations.characters import CLASS_KEYS, GAME, sheet

ROLLED = [action for action in ACTIONS if action.save]
ONE_SHARE = 50_000
"""A quarter of the usual fee of 2,000 gp, for each level."""


def graded(passes, luck, risk):
    if passes:
        return "triumph" if passes > 1 or luck >= 5 else "success"
    return "trouble" if luck <= risk else "failure"


@pytest.mark.parametrize("is_helped", [False, True])
@pytest.mark.parametrize(
    ("rank", "is_cheap", "passes"),
    [
        (0, False, icepool.d20 <= 9),
        (0, True, icepool.d20 <= 5),
        (3, False, icepool.d6 <= 4),
        (3, True, icepool.d6 <= 3),
        (5, False, icepool.d6.lowest(2) <= 5),
    ],
)
def test_the_odds_are_icepools(rank, is_cheap, passes, is_helped):
    gambler = sheet("scholar", skills={"human-computer": rank} if rank else {})
    team = [rolling.best_approach(gambler, GAMBLE, is_cheap=is_cheap)]
    if is_helped:
        team.append(rolling.best_approach(sheet(), GAMBLE))
        passes += icepool.d20 <= 9
    die = icepool.map(graded, passes, icepool.d6, 0 if is_helped else 2)
    odds = rolling.odds_of(GAMBLE, team)
    assert odds == {grade: die.probability(grade.value) for grade in odds}


@pytest.mark.parametrize("size", [1, 2])
def test_every_fall_of_the_dice_adds_up_to_the_odds(size):
    team = [rolling.best_approach(sheet(), GAMBLE)] * size
    falls = [*product(*[range(1, 21)] * size, range(1, 7))]
    faces = (face for fall in falls for face in fall)
    seen = Counter(rolling.attempt(GAMBLE, team, lambda sides: next(faces))[0] for _ in falls)
    odds = rolling.odds_of(GAMBLE, team)
    assert odds == {grade: Fraction(seen[grade], len(falls)) for grade in odds}


def random_sheets(each):
    dice = roller(Random(20))
    for key, level, _ in product(CLASS_KEYS, (1, 5, 10), range(each)):
        situation = Situation(level)
        method = next(iter(METHODS)).key
        build = random_build(key, method, situation, GAME.content, KeptDice(dice, {}))
        yield GAME.sheet(build.as_json(), situation)


@pytest.fixture(scope="module")
def crew():
    return [*random_sheets(3)]


def expected(character, action):
    """The mean of each gain for each level, with cost and trouble as negative gains."""
    odds = rolling.odds_of(action, [rolling.best_approach(character, action)])
    means = Counter({"cost": -action.price, "trouble": -odds[Grade.TROUBLE]})
    for grade, chance in odds.items():
        for gain, amount in action.gains(grade, 1).items():
            means[action.bonus if gain == Gain.BONUS else gain] += chance * amount
    return means


def profit(character, action):
    means = expected(character, action)
    return means[Gain.WINNINGS] + means[Gain.DISCOUNT] + means["cost"]


def test_no_action_is_as_good_as_another_in_every_way(crew):
    for character in crew:
        means = {action.key: expected(character, action) for action in ROLLED}
        for one, other in permutations(means.values(), 2):
            assert any(other[gain] > one[gain] for gain in {*one, *other})


def test_each_way_to_make_money_is_the_best_for_someone(crew):
    best = {max((PERFORM, GAMBLE, TINKER), key=lambda a: profit(each, a)).key for each in crew}
    assert best == {"perform", "gamble", "tinker"}


def test_even_a_sure_thing_brings_a_small_part_of_one_share_of_loot():
    for action, level in product(ROLLED, (1, 20)):
        for gain in (Gain.WINNINGS, Gain.DISCOUNT, Gain.REPAIR):
            success, triumph = (
                action.gains(grade, level).get(gain, 0) for grade in (Grade.SUCCESS, Grade.TRIUMPH)
            )
            assert triumph <= ONE_SHARE * level * 0.16
            assert (2 * success + triumph) / 3 <= ONE_SHARE * level * 0.11


def test_every_result_has_several_stories_with_only_blanks_that_it_can_fill():
    for action in ACTIONS:
        for grade in (*[*Grade][:3], *([Grade.TROUBLE] if action.risk else [])):
            allowed = {"target"} if action.aim or not action.save else set()
            allowed |= {"stranger"} if Gain.CONTACT in action.gains(grade, 1) else set()
            lines = STORIES[action.key][grade]
            assert len(set(lines)) >= 3
            assert {blank for line in lines for blank in re.findall("{(.*?)}", line)} <= allowed
            assert not any(re.search(r"(^|\. ){", line) for line in lines)
