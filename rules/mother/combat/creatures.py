"""What a hit by a particular creature does, besides its damage."""

from collections.abc import Callable

from rules.fights.moves import total_with_parts
from rules.fights.state import Combatant
from rules.mother import rolls
from rules.mother.armory import ACID, PHYSICAL, Mode
from rules.mother.attacks import Arm
from rules.mother.combat import harm
from rules.mother.combat.bodies import MIRED, Bodies

SPRAY = Arm("spray", "its acid spray, across 24 ft", Mode("spray", "1d2", 8), bodily=ACID)
"""A Lion-Worm's opening attack. Its range is from the edge of the worm to that of the circle."""


def follow_up(scene: Bodies, who: Combatant, target: Combatant, arm: Arm) -> None:
    trick = _stun if arm is SPRAY else TRICKS.get(who.stats.get("enemy", ""))
    if trick and scene.is_able(target):
        trick(scene, who, target)


def _overpowers(scene: Bodies, who: Combatant, target: Combatant) -> bool:
    """Both roll Physique, and again if they tie (H7)."""
    while True:
        total = scene.throw(who, "2d12", "Physique").plus(*scene.points(who, "physique").parts)
        points = scene.points(target, "physique").value
        attempt = rolls.attempt(scene.sheet(target), "physique", total.value, points)
        holds, story, beats = attempt.roll(scene.dice(target, "Physique"))
        scene.say(f"{who} rolls {total_with_parts(total)}, and {target} resists: {story}", target)
        if beats != total.value:
            return not holds


def _sting(scene: Bodies, who: Combatant, target: Combatant) -> None:
    if _overpowers(scene, who, target):
        harm.hurt(scene, target, scene.throw(who, "1d2", "sting"), PHYSICAL)


def _stun(scene: Bodies, who: Combatant, target: Combatant) -> None:
    if _overpowers(scene, who, target):
        scene.add_condition(target, "reeling")
        scene.add_condition(target, "rooted", turns=1)
        scene.say_openly(target, f"{target} is reeling, and rooted.")


def _mire(scene: Bodies, who: Combatant, target: Combatant) -> None:
    target.mark(f"{MIRED}{who.id}")
    scene.say_openly(target, f"{target} is down to {scene.speed(target)} ft a move.")


def _daze(scene: Bodies, who: Combatant, target: Combatant) -> None:
    """Once a turn, however often it hits."""
    dazed = f"dazed by {who.id}"
    if target.marked(dazed) != scene.state.round and not scene.turret(target):
        target.marks[dazed] = scene.state.round
        scene.add_condition(target, "reeling")
        scene.say_openly(target, f"{target} is reeling.")


def _shove(scene: Bodies, who: Combatant, target: Combatant) -> None:
    if scene.area(target) < scene.area(who) and (feet := scene.speed(target)):
        scene.tell_gm(f"{who} may push {target} back {feet} ft.")


def _snatch(scene: Bodies, who: Combatant, target: Combatant) -> None:
    if any(arm.weapon for arm in scene.arms(target)) and _overpowers(scene, who, target):
        scene.tell_gm(f"{who} may take one weapon from {target}, without its spare magazines.")


TRICKS: dict[str, Callable[[Bodies, Combatant, Combatant], None]] = {
    "grotye": _shove,
    "malakak": _snatch,
    "mudbug": _mire,
    "prowler": _daze,
    "running-flatfish": _sting,
    "tanakan-scorpionid": _sting,
}
