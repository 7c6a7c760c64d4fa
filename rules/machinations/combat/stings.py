"""What a body's venom, spines or flames add to a hit, on either side of it."""

from collections.abc import Iterator

from rules.explained import Explained
from rules.fights.moves import Move
from rules.fights.state import Combatant
from rules.machinations.combat import harm, reminders
from rules.machinations.combat.arena import Arena
from rules.machinations.content.effects import Attack
from rules.machinations.content.stats import Save
from rules.machinations.content.witch_marks import WITCH_MARKS
from rules.machinations.equipment.kit import Strike, unrolled
from rules.machinations.rolls.sheet_rolls import thrown

RETORTS = {"Spines": Save.REFLEXES, "Burning aura": Save.TOUGHNESS, "Bristles": None}
PRICKLY = {"walk-with-me": "heat", "willing-to-sacrifice": "cold", "wire": "penetrating"}
"""The witch-marks that cost an attacker 1 hit point."""
FLESH = "Poisonous flesh"
SMEARED = "poisoned-weapon"
JASPER = unrolled(Attack("Sting venom", 6))


def moves(scene: Arena, who: Combatant) -> Iterator[Move]:
    def smear() -> None:
        scene.becomes(who, SMEARED)
        harm.suffer(scene, who, "A cut", 1)

    if scene.profile(who).traits["poisonous"] and not who.has(SMEARED):
        yield Move("smear", "Poison a weapon (1 HP)", smear, cost=1)


def retort(scene: Arena, who: Combatant, target: Combatant, arm: Strike) -> None:
    """What `who` suffers for landing a close hit."""
    its = scene.profile(target)
    for name, save in RETORTS.items():
        _sting(scene, its.passive(name), who, save)
    if its.mark in PRICKLY and not scene.fate(who):
        harm.suffer(scene, who, WITCH_MARKS[its.mark].name, 1, PRICKLY[its.mark])
    if "bite" in arm.name.lower() and arm.natural:
        _poison(scene, its.passive(FLESH), who)
    elif arm.natural:
        scene.remind(target, reminders.about(scene, target, reminders.IF_BITTEN))


def envenom(scene: Arena, who: Combatant, target: Combatant, arm: Strike) -> None:
    its = scene.profile(who)
    if arm.natural:
        _poison(scene, its.passive("Venom"), target)
        if its.mark == "jasper" and arm.name == "Sting":
            _poison(scene, JASPER, target)
        is_paralytic = its.traits["paralytic"] and not scene.fate(target)
        if is_paralytic and not scene.withstands(target, "poison", "paralysis"):
            scene.becomes(target, "paralysed", turns=scene.dice(who, "paralysis")(4))
    elif who.has(SMEARED) and (not arm.ranged or arm.picks("thrown")):
        scene.remove_conditions(who, SMEARED)
        _poison(scene, its.passive(FLESH), target)


def _sting(scene: Arena, sting: Strike | None, victim: Combatant, save: Save | None) -> None:
    if not sting or scene.fate(victim):
        return
    if not (save and scene.saves(victim, save, f"against {sting.name}")):
        harm.strike(scene, victim, harm.Hit(_damage(scene, sting, victim), sting.types))


def _poison(scene: Arena, toxin: Strike | None, victim: Combatant) -> None:
    if toxin and not (scene.fate(victim) or scene.withstands(victim, "poison", toxin.name)):
        harm.strike(scene, victim, harm.Hit(_damage(scene, toxin, victim), inward=True))


def _damage(scene: Arena, sting: Strike, victim: Combatant) -> Explained:
    rolled = thrown(sting.damage, scene.dice(victim, f"damage from {sting.name}"))
    return Explained.of((sting.name, rolled.value))
