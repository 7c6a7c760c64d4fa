"""How a fight came out for each of the crew's craft, even one that was removed from it."""

from collections.abc import Iterable

from rules.fights.state import Combatant, State
from rules.machinations.combat.cargo_spills import SPILT
from rules.machinations.combat.combatants import BaseFight
from rules.parsing import Document

OUTCOMES = "craft_outcomes"
"""Their key in the fight's notes."""


class Outcome(Document):
    """What a craft's title deed does not say of a fight."""

    item: int
    fate: str = ""
    kilograms_spilt: int = 0


def outcomes(state: State) -> dict[int, Outcome]:
    """Return the outcomes that have been noted, by their craft's id."""
    noted = map(Outcome.model_validate, state.notes.get(OUTCOMES, ()))
    return {each.item: each for each in noted}


def note(scene: BaseFight, leaving: Iterable[Combatant]) -> None:
    """Keep the outcome of any of the crew's craft among these, as they leave a fight or it ends."""
    noted = outcomes(scene.state)
    for each in leaving:
        if scene.state.started and each.item and each.item in scene.roster.items:
            earlier = noted.get(each.item, Outcome(item=each.item))
            spilt = earlier.kilograms_spilt + each.marked(SPILT)
            noted[each.item] = Outcome(item=each.item, fate=scene.fate(each), kilograms_spilt=spilt)
            scene.state.notes[OUTCOMES] = [outcome.as_json() for outcome in noted.values()]
