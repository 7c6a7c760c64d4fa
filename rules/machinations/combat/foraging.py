"""Living off the land."""

from functools import partial

from rules.fights.moves import Choice, Move, Option
from rules.fights.state import Combatant
from rules.machinations.combat.arena import Arena

LANDS = {"Ordinary": 0, "Lush": +2, "Fertile": +1, "Sparse": -1, "Desert or tundra": -2}


def move(scene: Arena) -> Move:
    lands = [Option(str(n), f"{name} ({n:+})", n) for name, n in LANDS.items()]
    asks = [Choice("land", "Land", lands), scene.whom()]
    return Move("forage", "A day of foraging", partial(_forage, scene), asks)


def _forage(scene: Arena, land: int, targets: list[Combatant]) -> None:
    total = 0
    for each in targets:
        check = scene.skill_check(each, "survival", land)
        passed, story, face = check.roll(scene.dice(each, "Survival"))
        total += (found := passed * max(1, check.rank - face))
        scene.say(f"{each} forages: {story}, for {found}.", each)
    scene.say(f"That is a day’s food and water for {total or 'nobody'}.", *targets)
