"""The basics of Fate: four dice, the ladder, and steps of time."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from rules.dice import Roller
from rules.dice_expressions import FATE_FACES, fate_die

LADDER = ["Terrible", "Poor", "Mediocre", "Average", "Fair", "Good", "Great", "Superb"]
LADDER += ["Fantastic", "Epic", "Legendary"]
STYLE = 3
"""The shifts of a success with style."""
SEVERITIES = {2: "Mild", 4: "Moderate", 6: "Severe", 8: "Extreme"}
EXTREME = 8
TIMES = [
    amount.format(unit=unit, one=f"{'an' if unit == 'hour' else 'a'} {unit}")
    for unit in ("minute", "hour", "day", "week", "month", "year")
    for amount in ("half {one}", "{one}", "a few {unit}s", "several {unit}s")
]


def rung(total: int) -> str:
    """Return a total with its name on the ladder, such as `Good (+3)`, if it has one."""
    return f"{LADDER[total + 2]} ({total:+})" if -2 <= total <= 8 else f"{total:+}"


def throw(roll: Roller) -> list[int]:
    """Roll four Fate dice."""
    return [fate_die(roll) for _ in range(4)]


def faces(dice: Sequence[int]) -> str:
    """Return the dice as the log shows them, such as `[++0-]`."""
    return f"[{''.join(FATE_FACES[die] for die in dice)}]"


def odds(needed: int) -> Fraction:
    """Return the chance that four Fate dice add up to at least this."""
    return Fraction(sum(sum(dice) >= needed for dice in product(FATE_FACES, repeat=4)), 81)


def duration(usual: str, shifts: int) -> str:
    """Return how long a job takes. Style saves a step of time, and each missing shift adds one."""
    return shift_time(usual, -1 if shifts >= STYLE else max(0, -shifts))


def shift_time(usual: str, steps: int) -> str:
    """Return the time that is so many steps longer than the usual one, or shorter."""
    return TIMES[max(0, min(TIMES.index(usual) + steps, len(TIMES) - 1))]
