"""Living off the land."""

from functools import partial

from rules.fights.lineup import options_for
from rules.fights.moves import Choice, Move, Option, Several
from rules.fights.state import Combatant
from rules.machinations.combat.combatants import BaseFight

LANDS = {"Ordinary": 0, "Lush": +2, "Fertile": +1, "Sparse": -1, "Desert or tundra": -2}


def forage_move(scene: BaseFight) -> Move:
    """Return the GM's move for a day of foraging."""
    lands = [Option(str(n), f"{name} ({n:+})", n) for name, n in LANDS.items()]
    able = [each for each in scene.standing if not scene.profile(each).craft]
    crew = [str(each.id) for each in able if each.character]
    asks = [
        Choice("land", "Land", lands),
        Several("targets", "Who", options_for(able), initial=crew, required=True),
    ]
    about = "Each rolls Survival, and feeds one person for every point that the roll is under it."
    return Move("forage", "A day of foraging", partial(_forage, scene), asks, help=about)


def _forage(scene: BaseFight, land: int, targets: list[Combatant]) -> None:
    """Roll Survival for each forager, and log how many people they feed."""
    total = 0
    for each in targets:
        check = scene.skill_check(each, "survival", land)
        passed, story, face = check.roll(scene.dice(each, "Survival"))
        found = max(1, check.rank - face) if passed else 0
        total += found
        scene.say(f"{each} forages: {story}. Food for {found or 'nobody'}.", each)
    scene.say(f"In all, a day’s food and water for {total or 'nobody'}.", *targets)
