"""What a holed cargo deck takes from the lots in a hold."""

from typing import NamedTuple

from rules.fights.roster import Change
from rules.fights.state import Combatant
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.equipment.capacity import LEAST_KILOGRAMS, in_tons
from rules.wording import listed

SPILT = "kilograms spilt"
"""The mark of how much cargo one of the crew's craft has lost in this fight."""


class Lot(NamedTuple):
    """A lot of cargo, as the roster's library holds it under `cargo`, by its craft's id."""

    id: int
    name: str
    kilograms: int


def has_cargo(scene: BaseFight, craft: Combatant) -> bool:
    """Return whether it has any to lose. The hold of one of the GM's craft is taken to be full."""
    return bool(_lots_aboard(scene, craft) if craft.item else scene.craft_sheet(craft).tons)


def spill(scene: BaseFight, craft: Combatant, percent: int) -> str:
    """Take this share from each of its lots, and return a sentence that says what was lost."""
    if not craft.item:
        tons = scene.craft_sheet(craft).tons * percent / 100
        return f"{percent}% of the cargo is lost: {tons:,.10g} tons of a full hold."
    losses = []
    for lot in _lots_aboard(scene, craft):
        lost = lot.kilograms * percent // 100
        lost -= lost % LEAST_KILOGRAMS  # What is left can still be typed into the lot's form.
        scene.roster.apply(Change("cargo", lot.id, amount=-lost))
        craft.mark(SPILT, lost)
        losses.append(f"{in_tons(lost)} of {lot.name}")
    return f"{percent}% of the cargo is lost: {listed(losses)}."


def _lots_aboard(scene: BaseFight, craft: Combatant) -> list[Lot]:
    """Return its lots that have anything left, after any spills that are not yet saved."""
    spills = [each for each in scene.roster.changes if each.kind == "cargo"]
    left = []
    for lot in scene.roster.library.get("cargo", {}).get(craft.item, ()):
        if kilograms := lot.kilograms + sum(each.amount for each in spills if each.row == lot.id):
            left.append(lot._replace(kilograms=kilograms))
    return left
