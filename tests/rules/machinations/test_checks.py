from fractions import Fraction

import pytest
from icepool import d6, d20

from rules.machinations.checks import AttackCheck, SaveCheck, SkillCheck
from tests.rules.dice import loaded


@pytest.mark.parametrize("rank", range(-1, 10))
def test_the_odds_of_a_skill(rank):
    passes = d6 <= rank if rank < 6 else d6.lowest(rank - 4) < 6
    assert SkillCheck(rank).odds == passes.probability(True)


def test_the_odds_of_saves_and_attacks():
    for n in range(-5, 30):
        saved = d20.map(lambda face, n=n: face == 1 or (face < 20 and face <= n))
        hit = d20.map(lambda face, n=n: face == 20 or (face > 1 and face + 3 > n))
        assert SaveCheck(n).odds == saved.probability(True)
        assert AttackCheck(3, n).odds == hit.probability(True)


def test_the_books_examples():
    assert SkillCheck(3).roll(loaded(2)).passed
    assert not SkillCheck(2).roll(loaded(4)).passed
    assert SaveCheck(10).roll(loaded(4)).passed
    assert [SkillCheck(6).roll(loaded(6, face)).passed for face in (5, 6)] == [True, False]
    assert SkillCheck(6).odds == Fraction(35, 36)
