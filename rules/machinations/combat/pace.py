"""How many of a turn's actions may be attacks (M27)."""

from rules.fights.state import Combatant
from rules.machinations import house_rules
from rules.machinations.combat.arena import Arena

MADE = "attacks made"
EXTRA = "attacks given"
HAILED = "hailed"
"""The marks of a turn: its attacks so far, those beyond the usual, and its Hail of Bullets."""


def begin_turn(who: Combatant) -> None:
    who.marks = {key: n for key, n in who.marks.items() if key not in (MADE, EXTRA, HAILED)}


def is_limited(scene: Arena, who: Combatant) -> bool:
    """Whether its attacks are counted. A craft has an action for each gun instead."""
    is_free = house_rules.TWO_ATTACKS.key in scene.roster.house_rules or scene.profile(who).craft
    return scene.is_up(who) and not is_free


def attacks_left(scene: Arena, who: Combatant) -> int:
    return max(0, _allowed(scene, who) - who.marked(MADE))


def set_attacks_left(scene: Arena, who: Combatant, count: int) -> None:
    change = who.marked(MADE) + count - _allowed(scene, who)
    who.mark(EXTRA if change > 0 else MADE, abs(change))


def can_attack(scene: Arena, who: Combatant) -> bool:
    return not is_limited(scene, who) or attacks_left(scene, who) > 0


def count_attack(scene: Arena, who: Combatant, manoeuvre: str = "") -> None:
    """Count an attack against its turn. One that the GM makes for it out of turn is free."""
    if scene.is_up(who):
        who.mark(MADE)
        if manoeuvre == "hail-of-bullets":
            who.mark(HAILED)


def _allowed(scene: Arena, who: Combatant) -> int:
    return scene.profile(who).attacks + bool(who.has("sped-up")) + who.marked(EXTRA)
