"""Hanging on below 1 hit point, and what it costs those who live."""

from rules.fights.state import Combatant
from rules.machinations.combat import harm
from rules.machinations.combat.arena import Arena
from rules.machinations.conditions import INJURY_TABLE
from rules.machinations.stats import Save
from rules.wording import counted

HELD_ON = "held on"
"""One more than the round of its last save."""


def hold_on(scene: Arena, who: Combatant) -> None:
    """M20."""
    who.marks |= {HELD_ON: scene.state.round + 1, harm.FELL: 1}
    who.actions = 0
    if scene.saves(who, Save.TOUGHNESS, "to stay alive"):
        scene.becomes(who, "stable")
    else:
        scene.set_life(who, scene.life(who).current - 1)
        scene.announce(
            who,
            f"{who} slips to {scene.life(who).current}{', and is dead' * bool(scene.fate(who))}.",
        )


def come_round(scene: Arena, who: Combatant) -> None:
    while scene.is_dying(who):
        hold_on(scene, who)
    if who.marked(harm.FELL) and not scene.fate(who):
        injury = INJURY_TABLE.roll(scene.dice(who, "permanent injury"))
        scene.afflict(who, injury)
        if injury.key == "fatal-injury":
            dice = scene.dice(who, "hours to live")
            scene.announce(who, f"{who} has {dice(12) + dice(12)} hours to reach a hospital.")
        if scene.is_down(who) and injury.key != "comatose":
            hours = scene.dice(who, "hours unconscious")(6)
            scene.announce(who, f"{who} wakes in {counted(hours, 'hour')}.")
