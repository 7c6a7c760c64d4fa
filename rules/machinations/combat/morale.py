"""A group's nerve is tested each time that it has lost half of those it had."""

from collections.abc import Iterator
from functools import partial

from rules.fights.moves import Choice, Move, Outlook, options_from
from rules.fights.state import Combatant
from rules.machinations.combat.arena import Arena
from rules.machinations.content.stats import Save

NERVE = "nerve"
"""How many the group had at its last test."""
CHOICES = {"fled": "Flee", "surrendered": "Surrender", "": "Fight on: they need no roll"}


def tests_due(scene: Arena) -> Iterator[Move]:
    for first in scene:
        group = scene.group_of(first)
        left = [each for each in group if not scene.fate(each)]
        if left and first is group[0] and 2 * len(left) <= (left[0].marked(NERVE) or len(group)):
            yield Move(
                f"morale-{first.group}",
                f"Morale: {left[0]}" + f" and {len(left) - 1} more" * bool(left[1:]),
                partial(_test, scene, left),
                [Choice("broken", "If they fail a Will save, they", options_from(CHOICES))],
                outlook=partial(_outlook, scene, left[0]),
                urgent=True,
            )


def _outlook(scene: Arena, who: Combatant, broken: str) -> Outlook:
    return Outlook(scene.save_check(who, Save.WILL).odds if broken else None)


def _test(scene: Arena, left: list[Combatant], broken: str) -> None:
    breaks = broken and not scene.saves(left[0], Save.WILL, "for morale")
    for each in left:
        each.marks[NERVE] = len(left)
        if breaks:
            each.out = broken
            scene.say(f"{each} has {broken}.", each)
    if not broken:
        scene.tell_gm("They fight on.")
