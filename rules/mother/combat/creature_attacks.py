"""What a hit by a particular creature does, besides its damage."""

from collections.abc import Callable

from rules.fights.moves import total_with_parts
from rules.fights.state import Combatant
from rules.mother import rolls
from rules.mother.attack_rolls import AttackOption
from rules.mother.combat import taking_damage
from rules.mother.combat.combatants import MIRED, BaseFight
from rules.mother.weapons_and_equipment import ACID, PHYSICAL, Mode

SPRAY = AttackOption("spray", "its acid spray, across 24 ft", Mode("spray", "1d2", 8), bodily=ACID)
"""A Lion-Worm's opening attack. Its range is from the edge of the worm to that of the circle."""


def apply_hit_effect(
    scene: BaseFight, who: Combatant, target: Combatant, arm: AttackOption
) -> None:
    """Apply the special effect of this creature's hit, if it has one."""
    trick = _stun if arm is SPRAY else HIT_EFFECTS.get(who.stats.get("enemy", ""))
    if trick and scene.can_act(target):
        trick(scene, who, target)


def _overpowers(scene: BaseFight, who: Combatant, target: Combatant) -> bool:
    """Roll Physique for both, again if they tie, and return whether the attacker wins (H7)."""
    while True:
        total = scene.roll_dice(who, "2d12", "Physique").plus(
            *scene.ability_points(who, "physique").parts
        )
        points = scene.ability_points(target, "physique").value
        attempt = rolls.plan_attempt(scene.sheet(target), "physique", total.value, points)
        holds, story, beats = attempt.roll(scene.dice(target, "Physique"))
        scene.say(f"{who} rolls {total_with_parts(total)}, and {target} resists: {story}", target)
        if beats != total.value:
            return not holds


def _sting(scene: BaseFight, who: Combatant, target: Combatant) -> None:
    """Deal 1d2 more damage if the attacker wins at Physique."""
    if _overpowers(scene, who, target):
        taking_damage.deal(scene, target, scene.roll_dice(who, "1d2", "sting"), PHYSICAL)


def _stun(scene: BaseFight, who: Combatant, target: Combatant) -> None:
    """Leave the target reeling and rooted if the attacker wins at Physique."""
    if _overpowers(scene, who, target):
        scene.add_condition(target, "reeling")
        scene.add_condition(target, "rooted", turns=1)
        scene.say_openly(target, f"{target} is reeling, and rooted.")


def _slow_down(scene: BaseFight, who: Combatant, target: Combatant) -> None:
    """Take 2 ft off the target's speed for as long as this Mudbug is in the fight."""
    target.mark(f"{MIRED}{who.id}")
    scene.say_openly(target, f"{target} is down to {scene.speed(target)} ft a move.")


def _daze(scene: BaseFight, who: Combatant, target: Combatant) -> None:
    """Cost the target an action. It happens once a turn, however often the attacker hits."""
    dazed = f"dazed by {who.id}"
    if target.marked(dazed) != scene.state.round and not scene.turret(target):
        target.marks[dazed] = scene.state.round
        scene.add_condition(target, "reeling")
        scene.say_openly(target, f"{target} is reeling.")


def _shove(scene: BaseFight, who: Combatant, target: Combatant) -> None:
    """Tell Mother that the attacker may push a smaller target back."""
    if scene.area(target) < scene.area(who) and (feet := scene.speed(target)):
        scene.tell_gm(f"{who} may push {target} back {feet} ft.")


def _snatch(scene: BaseFight, who: Combatant, target: Combatant) -> None:
    """Tell Mother that the attacker may take a weapon, if it wins at Physique."""
    if any(arm.weapon for arm in scene.attack_options(target)) and _overpowers(scene, who, target):
        scene.tell_gm(f"{who} may take one weapon from {target}, without its spare magazines.")


HIT_EFFECTS: dict[str, Callable[[BaseFight, Combatant, Combatant], None]] = {
    "grotye": _shove,
    "malakak": _snatch,
    "mudbug": _slow_down,
    "prowler": _daze,
    "running-flatfish": _sting,
    "tanakan-scorpionid": _sting,
}
