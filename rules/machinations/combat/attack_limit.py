"""How many of a turn's actions may be attacks (M27)."""

from rules.fights.state import Combatant
from rules.machinations import house_rules
from rules.machinations.combat.combatants import BaseFight

MADE = "attacks made"
EXTRA = "attacks given"
HAILED = "hailed"
"""The marks of a turn: its attacks so far, those beyond the usual, and its Hail of Bullets."""


def begin_turn(who: Combatant) -> None:
    """Forget the attacks of its last turn."""
    who.marks = {key: n for key, n in who.marks.items() if key not in (MADE, EXTRA, HAILED)}


def is_limited(scene: BaseFight, who: Combatant) -> bool:
    """Return whether its attacks are counted now. A craft has an action for each gun instead."""
    is_free = house_rules.TWO_ATTACKS.key in scene.roster.house_rules or scene.profile(who).craft
    return scene.is_up(who) and not is_free


def attacks_left(scene: BaseFight, who: Combatant) -> int:
    """Return how many more attacks it may make this turn."""
    return max(0, _attacks_allowed(scene, who) - who.marked(MADE))


def set_attacks_left(scene: BaseFight, who: Combatant, count: int) -> None:
    """Change its marks so that it has this many attacks left this turn."""
    change = who.marked(MADE) + count - _attacks_allowed(scene, who)
    who.mark(EXTRA if change > 0 else MADE, abs(change))


def can_attack(scene: BaseFight, who: Combatant) -> bool:
    """Return whether it has an attack left, or is not limited."""
    return not is_limited(scene, who) or attacks_left(scene, who) > 0


def count_attack(scene: BaseFight, who: Combatant, manoeuvre: str = "") -> None:
    """Count an attack against its turn. One that the GM makes for it out of turn is free."""
    if scene.is_up(who):
        who.mark(MADE)
        if manoeuvre == "hail-of-bullets":
            who.mark(HAILED)


def _attacks_allowed(scene: BaseFight, who: Combatant) -> int:
    """Return how many attacks it may make in this whole turn."""
    sped_up = 1 if who.has("sped-up") else 0
    return scene.profile(who).attacks + sped_up + who.marked(EXTRA)
