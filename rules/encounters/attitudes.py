"""How someone feels about the crew, and the check that changes it (E8)."""

from dataclasses import dataclass

from rules.catalogue import Catalogue, Entry
from rules.dice import Roller
from rules.encounters.findings import Finding
from rules.encounters.recorded_dice import DIFFICULT, PASS, RecordedDice

EXCEPTIONAL = 6


@dataclass(frozen=True)
class Attitude(Entry):
    step: int


ATTITUDES = Catalogue(
    "Attitudes",
    Attitude("hostile", "Hostile", "Will take a risk to do the crew harm.", -2),
    Attitude("unfriendly", "Unfriendly", "Wishes them ill, and may lie, sneer or gossip.", -1),
    Attitude("indifferent", "Indifferent", "Civil, and no more than that.", 0),
    Attitude("friendly", "Friendly", "Good for advice, a kind word or a small favour.", +1),
    Attitude("helpful", "Helpful", "Will take a risk on the crew’s behalf.", +2),
)
LADDER = {attitude.step: attitude for attitude in ATTITUDES}
STANDINGS = {
    -3: Attitude("sworn-enemy", "Sworn enemy", "Lives to see the crew ruined.", -3),
    **LADDER,
    +3: Attitude("devoted", "Devoted", "Would give up anything for them.", +3),
}
"""The ladder, with a house rule's step at each end. No throw reaches those two."""


def outcome_of(total: int) -> tuple[str, int]:
    """Return the name of a check's result, and the steps by which it moves an attitude."""
    effect = total - PASS
    if effect >= 0:
        return ("Exceptional success", +2) if effect >= EXCEPTIONAL else ("Success", +1)
    return ("Exceptional failure", -2) if effect <= -EXCEPTIONAL else ("Failure", 0)


def influence(step: int, skill: int | None, dm: int, roll: Roller) -> tuple[int, Finding]:
    """Roll to change an attitude. Return the new step, and the roll as a finding."""
    dice = RecordedDice(roll)
    outcome, steps = outcome_of(dice.check("Influence", skill, dm, ("Difficult", DIFFICULT)))
    after = max(min(step, *LADDER), min(max(step, *LADDER), step + steps))
    was = STANDINGS[step].name
    now = STANDINGS[after].name
    text = f"Still {now}." if after == step else f"From {was} to {now}."
    return after, Finding(label="Influence", name=outcome, text=text, throws=tuple(dice.thrown))
