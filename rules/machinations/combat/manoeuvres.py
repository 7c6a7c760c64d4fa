"""The combat skills' special attacks, and whatever else follows from a hit."""

from typing import NamedTuple

from rules.fights.state import Combatant
from rules.machinations.combat import stings
from rules.machinations.combat.arena import Arena
from rules.machinations.combat.states import HELD_BY, TURNS_A_MINUTE
from rules.machinations.content.stats import Save
from rules.machinations.equipment.kit import Strike

PENALTY = -5


class Manoeuvre(NamedTuple):
    """Anyone can try one at -5, and each rank in its skill takes 1 off that."""

    name: str
    effect: str
    ranged: bool | None = None
    """Whether it needs a ranged or a close weapon, if either."""
    damage: int = 0
    blows: int = 1
    inflicts: str = ""
    """If it does damage and the target fails its save."""
    save: Save = Save.TOUGHNESS


MANOEUVRES = {
    "armour-eater": Manoeuvre("Armour Eater", "shrinks their armour"),
    "bleeding-cut": Manoeuvre("Bleeding Cut", "with a blade", False, inflicts="bleeding"),
    "chink": Manoeuvre("Chink", "past one layer of armour"),
    "cripple-attack": Manoeuvre("Cripple Attack", "-1 to attack", inflicts="crippled-attack"),
    "cripple-defence": Manoeuvre("Cripple Defence", "-1 Defence", inflicts="crippled-defence"),
    "cripple-movement": Manoeuvre("Cripple Movement", "slows them", inflicts="crippled-movement"),
    "deadly-shot": Manoeuvre("Deadly Shot", "+5 ranged damage", True, damage=5),
    "double": Manoeuvre("Double", "two blows with a Double weapon", False, blows=2),
    "double-weapon": Manoeuvre("Double-Weapon", "the better damage of two"),
    "electroshock": Manoeuvre("Electroshock", "stuns for d6 turns instead of hurting", False),
    "engulf": Manoeuvre("Engulf", "swallows them instead of hurting", False),
    "flurry-of-blows": Manoeuvre("Flurry of Blows", "two close attacks", False, blows=2),
    "hail-of-bullets": Manoeuvre("Hail of Bullets", "two shots", True, blows=2),
    "knock-out-blow": Manoeuvre("Knock-Out Blow", "out for d6 minutes", inflicts="unconscious"),
    "power-attack": Manoeuvre("Power Attack", "+5 close damage", False, damage=5),
    "stun-attack": Manoeuvre("Stun Attack", "costs a turn", inflicts="stunned", save=Save.WILL),
    "trip-attack": Manoeuvre("Trip Attack", "puts them on the floor"),
    "wrestle": Manoeuvre("Wrestle", "holds them instead of hurting", False),
}
HARMLESS = ("wrestle", "electroshock", "engulf")
"""These are ordinary attacks, with no penalty and no damage."""
SHOCKED = "used:Electroshock"
PLAIN = Manoeuvre("", "")


def bonus(key: str, rank: int) -> int:
    return rank + PENALTY * (key not in HARMLESS) if key else 0


def engulfer(scene: Arena, who: Combatant) -> Combatant | None:
    return scene.get(who.marked(HELD_BY)) if who.has("engulfed") else None


def follow_through(
    scene: Arena, who: Combatant, target: Combatant, key: str, arm: Strike, damage: int
) -> None:
    if not arm.ranged:
        stings.retort(scene, who, target, arm)
    if key == "armour-eater" and not scene.fate(target):
        scene.becomes(target, "armour-eaten")
    if scene.fate(target) or scene.profile(target).craft:
        return
    _finish_manoeuvre(scene, who, target, key, damage)
    if arm.picks("freezing") and "cold" in arm.types:
        target.initiative -= not scene.withstands(target, "cold", "freezing")
    if arm.picks("igniting") and "heat" in arm.types and not target.has("ignited"):
        scene.becomes(target, "ignited")
    if (
        arm.picks("shocking")
        and "volt" in arm.types
        and not scene.saves(target, Save.TOUGHNESS, "against the shock")
    ):
        scene.becomes(target, "stunned", turns=1)
    if arm.natural or key not in HARMLESS:
        stings.envenom(scene, who, target, arm)


def _finish_manoeuvre(
    scene: Arena, who: Combatant, target: Combatant, key: str, damage: int
) -> None:
    move = MANOEUVRES.get(key, PLAIN)
    against = f"against {move.name}"
    if key in ("wrestle", "engulf"):
        target.marks[HELD_BY] = who.id
        scene.remove_conditions(target, "engulfed")
        scene.becomes(target, "held")
        if key == "engulf":
            scene.becomes(target, "engulfed")
    elif key == "electroshock" and not scene.saves(target, Save.TOUGHNESS, against):
        scene.becomes(target, "stunned", turns=scene.dice(who, "shock")(6))
    elif key == "trip-attack" and not scene.saves(target, Save.REFLEXES, against):
        scene.becomes(target, "tripped")
    elif move.inflicts and damage:
        penalty = scene.profile(who).ranks[key] * (key == "stun-attack")
        if not scene.saves(target, move.save, against, -penalty):
            minutes = scene.dice(who, "knock-out")(6) if key == "knock-out-blow" else 0
            scene.becomes(target, move.inflicts, TURNS_A_MINUTE * minutes + (key == "stun-attack"))
