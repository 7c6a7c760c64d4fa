"""Seeded fights of random moves, with one combatant hidden throughout."""

import pytest

from tests.rules.random_fights import machinations, mother, nameless, play_at_random


@pytest.mark.parametrize("setting", [machinations, mother, nameless])
@pytest.mark.slow
def test_someone_always_has_the_turn_and_the_hidden_stay_hidden(setting):
    used = set().union(*(play_at_random(setting, seed) for seed in range(4)))
    assert {"attack", "end-turn", "add-enemies"} <= used
