"""What an animal does when it is disturbed (E6)."""

from dataclasses import dataclass
from enum import StrEnum

from rules.dice import Roller
from rules.encounters.animals import Animal
from rules.encounters.findings import Finding
from rules.encounters.recorded_dice import RecordedDice

BIGGER_FROM_KG = 100


class Reaction(StrEnum):
    ATTACKS = "It attacks"
    FLEES = "It flees"
    HIDES = "It hides"
    STANDS = "It stands still"


@dataclass(frozen=True)
class Meeting:
    """The circumstances in which the party comes upon an animal."""

    has_surprise: bool = False
    is_surprised: bool = False
    outnumbers: bool = False
    within_reach: bool = False
    lightest_kg: int | None = None
    """The weight of the smallest character, if that is known."""


def questions(animal: Animal) -> list[str]:
    """Return the names of the fields of a `Meeting` that can sway this animal."""
    kind = animal.kind
    matters = {
        "has_surprise": kind.attacks == "with surprise",
        "is_surprised": kind.flees == "if surprised",
        "outnumbers": kind.attacks == "if more numerous",
        "within_reach": not animal.speed,
        "lightest_kg": kind.attacks_if_bigger is not None,
    }
    return [name for name, does in matters.items() if does]


def roll_reaction(animal: Animal, meeting: Meeting, roll: Roller) -> Finding:
    """Roll what the animal does. One that cannot move hides, or waits for someone in reach."""
    dice = RecordedDice(roll)
    reaction = _roll_impulse(animal, meeting, dice)
    why = f"{animal.kind.temper}."
    if not animal.speed and reaction == Reaction.FLEES:
        reaction = Reaction.HIDES
        why = "It would flee if it could move."
    elif not animal.speed and reaction == Reaction.ATTACKS and not meeting.within_reach:
        reaction = Reaction.STANDS
        why = "It cannot move, but would attack anyone within reach."
    return Finding(label="Reaction", name=reaction, text=why, throws=tuple(dice.thrown))


def _roll_impulse(animal: Animal, meeting: Meeting, dice: RecordedDice) -> Reaction:
    """Roll what the animal would do if it could move."""
    kind = animal.kind
    cues = {"with surprise": meeting.has_surprise, "if more numerous": meeting.outnumbers}
    attacks = kind.attacks
    if kind.attacks_if_bigger and _is_bigger(animal, meeting):
        attacks = kind.attacks_if_bigger
    if isinstance(attacks, str) and cues[attacks]:
        return Reaction.ATTACKS
    if isinstance(kind.flees, str):
        return Reaction.FLEES if meeting.is_surprised else Reaction.STANDS
    total = dice.throw("Reaction", 2)
    if isinstance(attacks, int) and total >= attacks:
        return Reaction.ATTACKS
    return Reaction.FLEES if total <= kind.flees else Reaction.STANDS


def _is_bigger(animal: Animal, meeting: Meeting) -> bool:
    """Return whether it outweighs the smallest character or, if that is unknown, 100 kg."""
    if meeting.lightest_kg is None:
        return animal.weight_kg >= BIGGER_FROM_KG
    return animal.weight_kg > meeting.lightest_kg
