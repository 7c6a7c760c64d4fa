"""The dice and lasting effects of those psi powers that come down to numbers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rules.dice import Roller, roll_total
from rules.explained import Explained


@dataclass(frozen=True)
class PowerDice:
    """What a power rolls: its damage or healing, or a condition and how long that lasts.

    `dice` and `turns` may use `{level}` and `{twice}`, and be a sum: `1d4+{level}`.
    """

    dice: str = ""
    heals: bool = False
    condition: str = ""
    turns: str = ""
    on_self: bool = False
    kind: str = "psychic"
    applies: Callable[[int, int], bool] = lambda level, hit_dice: True

    def amount(self, level: int, ravaging: int, roll: Roller) -> Explained:
        """Roll the damage or healing for a caster's level. Ravaging Intellect adds to damage."""
        dice = self.dice.format(level=level)
        bonus = "Ravaging Intellect", 0 if self.heals else ravaging
        return Explained.of((dice, _roll_sum(dice, roll)), bonus)

    def duration(self, level: int, roll: Roller) -> int:
        """Roll how many turns it lasts for a caster's level."""
        return _roll_sum(self.turns.format(level=level, twice=2 * level), roll)


def _roll_sum(dice: str, roll: Roller) -> int:
    """Roll dice and numbers that are joined by plus signs, and return the total."""
    return sum(roll_total(each, roll) for each in dice.split("+"))


POWER_DICE: Mapping[str, PowerDice] = {
    "light-heal": PowerDice("1d6+{level}", heals=True),
    "moderate-heal": PowerDice("1d6+{level}", heals=True),
    "heavy-heal": PowerDice("4d6+{level}", heals=True),
    "mindbolt": PowerDice("{level}d4"),
    "heat": PowerDice("1d6", kind="heat"),
    "sleep": PowerDice(
        condition="unconscious", turns="1d4+{level}", applies=lambda level, dice: dice <= level
    ),
    "stun": PowerDice(condition="paralysed", turns="1d4+1"),
    "confusion": PowerDice(condition="stunned", turns="{level}"),
    "telekinetic-bonds": PowerDice(condition="held", turns="{twice}"),
    "speed": PowerDice(condition="sped-up", turns="{level}"),
    "telekinetic-shield": PowerDice(condition="telekinetic-shield", turns="2", on_self=True),
    "missile-shield": PowerDice(condition="missile-shield", turns="{level}", on_self=True),
    "melee-shield": PowerDice(condition="melee-shield", turns="{level}", on_self=True),
}
