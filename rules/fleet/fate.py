"""The basics of Fate: four dice, the ladder, and steps of time."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from rules.dice import Roller
from rules.expressions import FATE_FACES, fate_die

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
    """Past either end of the ladder, a total has no name."""
    return f"{LADDER[total + 2]} ({total:+})" if -2 <= total <= 8 else f"{total:+}"


def throw(roll: Roller) -> list[int]:
    return [fate_die(roll) for _ in range(4)]


def faces(dice: Sequence[int]) -> str:
    return f"[{''.join(FATE_FACES[die] for die in dice)}]"


def odds(needed: int) -> Fraction:
    """That the dice add up to at least this."""
    return Fraction(sum(sum(dice) >= needed for dice in product(FATE_FACES, repeat=4)), 81)


def duration(usual: str, shifts: int) -> str:
    """Style saves a step, and each missing shift adds one."""
    return later(usual, -1 if shifts >= STYLE else max(0, -shifts))


def later(usual: str, steps: int) -> str:
    return TIMES[max(0, min(TIMES.index(usual) + steps, len(TIMES) - 1))]
