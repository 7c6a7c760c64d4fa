"""What makes an Ovomorph hatch."""

from collections.abc import Iterable

from rules.fights.names import UNSEEN
from rules.fights.state import Combatant
from rules.mother.bestiary import ENEMIES
from rules.mother.combat.bodies import Bodies

OVOMORPH = ENEMIES["ovomorph"]
FACEHUGGER = ENEMIES["facehugger"]
REACH = 12


def among(scene: Bodies, combatants: Iterable[Combatant]) -> list[Combatant]:
    return [each for each in combatants if scene.enemy(each) is OVOMORPH and scene.is_able(each)]


def sensing(scene: Bodies, mover: Combatant) -> list[Combatant]:
    """Those that would hatch if it moved within their reach."""
    return (
        [] if scene.is_of(mover, "Synthetics", "Xenomorphs") else attacked_by(scene, mover, scene)
    )


def attacked_by(scene: Bodies, who: Combatant, targets: Iterable[Combatant]) -> list[Combatant]:
    return [] if scene.sheet(who).kit.is_masked else among(scene, targets)


def hatch(scene: Bodies, egg: Combatant) -> None:
    """The Facehugger leaves the clutch, and joins the order as a latecomer would."""
    state = scene.state
    scene.say_openly(egg, f"{egg} hatches.")
    egg.group = state.new_group()
    egg.tiebreak = 0
    egg.marks = {UNSEEN: 1} if egg.marked(UNSEEN) else {}
    egg.stats = {"enemy": FACEHUGGER.key, "called": _hatched(egg.stats.get("called", egg.name))}
    egg.name = _hatched(egg.name)
    state.turn, state.done = (
        [pk for pk in ids if pk != egg.id] for ids in (state.turn, state.done)
    )
    scene.on_join(egg)
    scene.roll_initiative(egg)


def _hatched(name: str) -> str:
    return name.replace(OVOMORPH.name, f"Hatched {FACEHUGGER.name}")
