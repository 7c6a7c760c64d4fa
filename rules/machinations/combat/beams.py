"""Tractor and repulsor beams, which set one craft's Power save against another's (M57)."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.fights.moves import Move, Outlook, ask_modifier
from rules.fights.state import Combatant
from rules.machinations.combat import chases, craft_criticals, piloting, sensors
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.combat.conditions import CONCEALED, TRACTORED, USED_PREFIX
from rules.machinations.content.stats import Save

BEAM_OF = "in the beam of"
"""The mark of the craft whose tractor beam holds it."""


def held_by(scene: BaseFight, craft: Combatant) -> Combatant | None:
    """Return the craft that it has in its tractor beam, if any."""
    return next((each for each in scene if each.marked(BEAM_OF) == craft.id), None)


def moves(scene: BaseFight, who: Combatant, craft: Combatant) -> Iterator[Move]:
    """Yield the moves that use the craft's beams, each of which works once a turn."""

    def is_ready(beam: str) -> bool:
        is_fitted = scene.craft_sheet(craft).goods.picks(f"{beam}-beam")
        return bool(is_fitted and not craft.marked(USED_PREFIX + beam))

    if held := held_by(scene, craft):
        yield Move("release", "Switch off the tractor beam", partial(_set_free, scene, held))
    elif is_ready("tractor"):
        said = "Draws a craft alongside and holds it there, until it tears free."
        yield _beam_move(scene, who, craft, "tractor", said, _seize)
    if is_ready("repulsor"):
        said = "Pushes a craft away: it loses yours for a turn, and any hold that it has on it."
        yield _beam_move(scene, who, craft, "repulsor", said, _repel)


def tear_free_move(scene: BaseFight, who: Combatant, craft: Combatant) -> Move:
    """Return the pilot's move that rolls the craft's Power to get out of a tractor beam."""

    def do(modifier: int) -> None:
        who.mark(piloting.FLOWN)
        if scene.roll_save(craft, Save.POWER, "to tear free", modifier):
            _set_free(scene, craft)

    def outlook(modifier: int) -> Outlook:
        power = scene.total(craft, Save.POWER).plus(("Modifier", modifier))
        return Outlook(scene.save_odds(craft, Save.POWER, modifier), [("Power", power)])

    asks = [ask_modifier(rare=True)]
    return Move("tear-free", "Tear free", do, asks, outlook=outlook, urgent=True, on_turn=True)


def end_impossible_hold(scene: BaseFight, craft: Combatant) -> None:
    """Free it if its holder has left, vanished or lost power, or the GM has lifted the hold."""
    if not craft.marked(BEAM_OF):
        return
    holder = scene.get(craft.marked(BEAM_OF))
    if not craft.has(TRACTORED):
        del craft.marks[BEAM_OF]
    elif not (holder and craft_criticals.has_power(scene, holder)) or any(
        map(holder.has, CONCEALED)
    ):
        _set_free(scene, craft)


def _beam_move(
    scene: BaseFight,
    who: Combatant,
    craft: Combatant,
    beam: str,
    said: str,
    take_effect: Callable[[BaseFight, Combatant, Combatant], None],
) -> Move:
    """Return a beam's move, which works if the craft passes a Power save and its target fails."""

    def do(target: Combatant, modifier: int) -> None:
        craft.mark(USED_PREFIX + beam)
        sensors.give_away(scene, craft, "gives itself away")
        scene.say(f"{craft} turns its {beam} beam on {target}.", craft, target)
        if scene.roll_save(craft, Save.POWER, "to lock on", modifier) and not scene.roll_save(
            target, Save.POWER, "against the beam"
        ):
            take_effect(scene, craft, target)

    def outlook(target: Combatant, modifier: int) -> Outlook:
        locks_on = scene.save_odds(craft, Save.POWER, modifier)
        totals = [
            ("Power", scene.total(craft, Save.POWER).plus(("Modifier", modifier))),
            ("Their Power", scene.total(target, Save.POWER)),
        ]
        note = f"{craft} must pass a Power save, and {target} must then fail one."
        return Outlook(locks_on * (1 - scene.save_odds(target, Save.POWER)), totals, [note])

    targets = piloting.craft_in_reach(scene, craft)
    return Move(
        beam,
        f"{beam.capitalize()} beam",
        do,
        [scene.ask_for_one("target", "Target", targets), ask_modifier(rare=True)],
        cost=0 if who is craft else 1,
        on_turn=True,
        outlook=outlook,
        help=said,
    )


def _seize(scene: BaseFight, craft: Combatant, target: Combatant) -> None:
    """Catch the target in the craft's tractor beam."""
    target.marks[BEAM_OF] = craft.id
    scene.add_condition(target, TRACTORED)
    scene.say_openly(target, f"{target} is caught in a tractor beam, and drawn alongside.")


def _repel(scene: BaseFight, craft: Combatant, target: Combatant) -> None:
    """Push the target away with a repulsor beam, which also breaks its hold on the craft."""
    chases.shake_off(scene, target, craft, "is pushed away")
    if craft.marked(BEAM_OF) == target.id:
        _set_free(scene, craft)


def _set_free(scene: BaseFight, craft: Combatant) -> None:
    craft.marks.pop(BEAM_OF, None)
    scene.remove_conditions(craft, TRACTORED)
    scene.say_openly(craft, f"{craft} is free of the tractor beam.")
