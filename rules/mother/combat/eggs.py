"""What makes an Ovomorph hatch."""

from collections.abc import Iterable

from rules.fights.names import UNSEEN
from rules.fights.state import Combatant
from rules.mother.bestiary import ENEMIES
from rules.mother.combat.combatants import BaseFight

OVOMORPH = ENEMIES["ovomorph"]
FACEHUGGER = ENEMIES["facehugger"]
REACH = 12


def among(scene: BaseFight, combatants: Iterable[Combatant]) -> list[Combatant]:
    """Return those of these combatants that are unhatched eggs."""
    return [each for each in combatants if scene.enemy(each) is OVOMORPH and scene.can_act(each)]


def sensing(scene: BaseFight, mover: Combatant) -> list[Combatant]:
    """Return the eggs that would hatch if it moved within their reach."""
    return (
        []
        if scene.is_in_group(mover, "Synthetics", "Xenomorphs")
        else attacked_by(scene, mover, scene)
    )


def attacked_by(scene: BaseFight, who: Combatant, targets: Iterable[Combatant]) -> list[Combatant]:
    """Return the eggs among the targets that hatch at this attack: none if it is masked."""
    return [] if scene.sheet(who).kit.is_masked else among(scene, targets)


def hatch(scene: BaseFight, egg: Combatant) -> None:
    """Turn an egg into a Facehugger, which leaves its group and joins the order as a latecomer."""
    state = scene.state
    scene.say_openly(egg, f"{egg} hatches.")
    egg.group = state.new_group()
    egg.tiebreak = 0
    egg.marks = {UNSEEN: 1} if egg.marked(UNSEEN) else {}
    egg.stats = {
        "enemy": FACEHUGGER.key,
        "called": _hatched_name(egg.stats.get("called", egg.name)),
    }
    egg.name = _hatched_name(egg.name)
    state.turn = [pk for pk in state.turn if pk != egg.id]
    state.done = [pk for pk in state.done if pk != egg.id]
    scene.on_join(egg)
    scene.roll_initiative(egg)


def _hatched_name(name: str) -> str:
    """Return an egg's name as that of the Facehugger that came out of it."""
    return name.replace(OVOMORPH.name, f"Hatched {FACEHUGGER.name}")
