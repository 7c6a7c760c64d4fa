"""The dice and lasting effects of those psi powers that come down to numbers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rules.dice import Roller, throw
from rules.explained import Explained


@dataclass(frozen=True)
class Working:
    """`dice` and `turns` may use `{level}` and `{twice}`, and be a sum: `1d4+{level}`."""

    dice: str = ""
    heals: bool = False
    condition: str = ""
    turns: str = ""
    on_self: bool = False
    kind: str = "psychic"
    applies: Callable[[int, int], bool] = lambda level, hit_dice: True

    def amount(self, level: int, ravaging: int, roll: Roller) -> Explained:
        dice = self.dice.format(level=level)
        bonus = "Ravaging Intellect", 0 if self.heals else ravaging
        return Explained.of((dice, _total(dice, roll)), bonus)

    def duration(self, level: int, roll: Roller) -> int:
        return _total(self.turns.format(level=level, twice=2 * level), roll)


def _total(dice: str, roll: Roller) -> int:
    return sum(throw(each, roll) for each in dice.split("+"))


WORKINGS: Mapping[str, Working] = {
    "light-heal": Working("1d6+{level}", heals=True),
    "moderate-heal": Working("1d6+{level}", heals=True),
    "heavy-heal": Working("4d6+{level}", heals=True),
    "mindbolt": Working("{level}d4"),
    "heat": Working("1d6", kind="heat"),
    "sleep": Working(
        condition="unconscious", turns="1d4+{level}", applies=lambda level, dice: dice <= level
    ),
    "stun": Working(condition="paralysed", turns="1d4+1"),
    "confusion": Working(condition="stunned", turns="{level}"),
    "telekinetic-bonds": Working(condition="held", turns="{twice}"),
    "speed": Working(condition="sped-up", turns="{level}"),
    "telekinetic-shield": Working(condition="telekinetic-shield", turns="2", on_self=True),
    "missile-shield": Working(condition="missile-shield", turns="{level}", on_self=True),
    "melee-shield": Working(condition="melee-shield", turns="{level}", on_self=True),
}
