"""A group's nerve is tested each time that it has lost half of those it had."""

from collections.abc import Iterator
from functools import partial

from rules.fights.moves import Choice, Move, Outlook, options_from
from rules.fights.state import Combatant
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.content.stats import Save

NERVE = "nerve"
"""How many the group had at its last test."""
CHOICES = {"fled": "Flee", "surrendered": "Surrender", "": "Fight on: they need no roll"}


def morale_moves(scene: BaseFight) -> Iterator[Move]:
    """Yield a morale test for each group that has halved since its last one."""
    for first in scene:
        group = scene.group_of(first)
        left = [each for each in group if not scene.fate(each)]
        if left and first is group[0] and 2 * len(left) <= (left[0].marked(NERVE) or len(group)):
            label = f"Morale: {left[0]}"
            if len(left) > 1:
                label += f" and {len(left) - 1} more"
            yield Move(
                f"morale-{first.group}",
                label,
                partial(_test_morale, scene, left),
                [Choice("broken", "If they fail a Will save, they", options_from(CHOICES))],
                outlook=partial(_outlook, scene, left[0]),
                urgent=True,
            )


def _outlook(scene: BaseFight, who: Combatant, broken: str) -> Outlook:
    """Return the group's odds of passing, or none if it is to fight on without a roll."""
    return Outlook(scene.save_check(who, Save.WILL).odds if broken else None)


def _test_morale(scene: BaseFight, left: list[Combatant], broken: str) -> None:
    """Roll Will for the group. If it fails, they all flee or surrender, as `broken` says."""
    breaks = broken and not scene.roll_save(left[0], Save.WILL, "for morale")
    for each in left:
        each.marks[NERVE] = len(left)
        if breaks:
            each.out = broken
            scene.say(f"{each} has {broken}.", each)
    if not broken:
        scene.tell_gm("They fight on.")
