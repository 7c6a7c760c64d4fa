"""How a fight came out for each of the crew's craft, even one that was removed from it."""

from typing import NamedTuple

from rules.fights.state import Combatant
from rules.machinations.combat.cargo_spills import SPILT
from rules.machinations.combat.combatants import BaseFight

REMOVED = "removed_craft"
"""The key in the fight's notes of the outcomes of those that were removed."""


class Outcome(NamedTuple):
    """What a craft's title deed does not say of a fight."""

    item: int
    fate: str
    kilograms_spilt: int


def note_removal(scene: BaseFight, who: Combatant) -> None:
    """Keep the outcome of one of the crew's craft that is about to be removed from the fight."""
    if scene.state.started and who.item in scene.roster.items:
        scene.state.notes.setdefault(REMOVED, []).append(_outcome_of(scene, who)._asdict())


def outcomes(scene: BaseFight) -> dict[int, Outcome]:
    """Return each craft's outcome by its id. One that left and came back has its losses added."""
    removed = [Outcome(**each) for each in scene.state.notes.get(REMOVED, ())]
    stints = [*removed, *(_outcome_of(scene, each) for each in scene if each.item)]
    return {
        last.item: last._replace(
            kilograms_spilt=sum(each.kilograms_spilt for each in stints if each.item == last.item)
        )
        for last in stints
    }


def _outcome_of(scene: BaseFight, craft: Combatant) -> Outcome:
    assert craft.item
    return Outcome(craft.item, scene.fate(craft), craft.marked(SPILT))
