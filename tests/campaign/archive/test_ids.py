"""Random play, at the level of the rules, leaves no id in a state that its export does not know."""

import json

import pytest

from campaign.core.export.sections import all_sections
from rules.fleet.battle.state import Assault, Homecoming, State, Unit
from tests.campaign.archive.moving import SITE_ID
from tests.rules import random_fights as fights
from tests.rules.fighting import Fight
from tests.rules.fleet import random_battles as battles

FIRST = 77_000_000


def leaks(section, states):
    renumbered = [
        all_sections()[section].renumber("state", state, lambda *_: 1) for state in states
    ]
    assert renumbered != states
    text = json.dumps(renumbered)
    return SITE_ID.findall(text) if "77000" in text else []


@pytest.mark.slow
@pytest.mark.same_on_postgres
def test_every_ship_that_a_battle_mentions_is_renumbered(monkeypatch):
    states = []
    make = battles.random_ship

    def ship(chance, pk):
        return make(chance, pk).model_copy(update={"id": FIRST + pk})

    monkeypatch.setattr(battles, "random_ship", ship)
    monkeypatch.setattr(battles, "check", lambda now: states.append(now.model_dump(mode="json")))
    for seed in range(15):
        battles.fight(seed, meddling=0.05)
    squad = Unit(FIRST + 1, "marines")
    late = State.model_validate(states[0])
    late.ships[0].prize_crew = squad  # Short battles do not get as far as these.
    late.pending = [Assault(ship=FIRST, marines=squad, order="crew"), Homecoming(marines=squad)]
    assert leaks("battles", [*states, late.model_dump(mode="json")]) == []
    assert {step["kind"] for each in states for step in each["pending"]} >= {"contest", "naming"}


@pytest.mark.parametrize("setting", [fights.machinations, fights.mother, fights.nameless])
@pytest.mark.slow
@pytest.mark.same_on_postgres
def test_every_item_that_a_fight_mentions_is_renumbered(setting, monkeypatch):
    states = []

    class Watched(Fight):
        def held(self, goods):
            self.last_item = self.last_item or FIRST
            return super().held(goods)

        def scene(self, *args, **kwargs):
            if self.stored and self.stored not in states[-1:]:
                states.append(self.stored)
            return super().scene(*args, **kwargs)

    monkeypatch.setattr(fights, "Fight", Watched)
    for seed in range(3):
        fights.play_at_random(setting, seed)
    assert leaks("fights", states) == []
