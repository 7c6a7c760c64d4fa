"""Taking damage, and the struggle at 0 endurance (H10, H11, H13)."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules.dice import Roller
from rules.explained import Explained
from rules.mother.attack_rolls import roll_armor
from rules.mother.kit import CarriedItem
from rules.mother.sheet import Sheet
from rules.mother.weapons_and_equipment import Armor

FIRST_AID = (4, 6, 8, 10, 12)
"""The die, by how often the asset is held."""


def damage_after_armor(
    sheet: Sheet, amount: int, kind: str, roll: Roller, bypass: bool = False
) -> tuple[Explained, CarriedItem | None]:
    """Return the damage after worn armor and Fragile, and the armor if it spent a use."""
    damage = Explained.of((kind.capitalize(), amount))
    armor = sheet.kit.armor
    if (
        armor
        and isinstance(armor.ware, Armor)
        and not bypass
        and roll_armor(armor.ware, kind, roll)
    ):
        damage = damage.brought_to(max(1, amount // 2), armor.held.name)
    used = armor if damage.value < amount else None
    if sheet.held["fragile"] and roll(4) == 1:
        damage = damage.plus(("Fragile", 1))
    return damage, used


class Struggle(NamedTuple):
    """A destabilized character's two counts, and where each of them ends."""

    stability: int
    loss: int
    revives_at: int
    lost_at: int

    def __str__(self) -> str:
        ending = ""
        if self.is_stable:
            ending = ": revived, with 1 endurance"
        elif self.is_lost:
            ending = ": lost"
        return f"Stability {self.stability}, loss {self.loss}{ending}."

    @property
    def is_lost(self) -> bool:
        """Whether the character has lost its struggle to stay alive."""
        return self.loss >= self.lost_at

    @property
    def is_stable(self) -> bool:
        """Whether the character has gained enough stability to revive."""
        return self.stability >= self.revives_at

    @property
    def odds(self) -> Fraction:
        """The chance of reviving with no help."""
        return _chance_to_revive(self.revives_at - self.stability, self.lost_at - self.loss)

    def attempt(self, roll: Roller) -> "Struggle":
        """Toss a coin, and return the counts with one more stability or one more loss."""
        if roll(2) == 2:
            return self._replace(stability=self.stability + 1)
        return self._replace(loss=self.loss + 1)

    def triage(self, times_held: int, roll: Roller) -> "Struggle":
        """Roll Triage, and return the counts with more stability and less loss."""
        stability = self.stability + roll(2)
        loss = self.loss - roll(2 * times_held)
        return self._replace(stability=stability, loss=max(0, loss))


@cache
def _chance_to_revive(to_revive: int, to_lose: int) -> Fraction:
    """Return the chance that a coin gives so many heads before so many tails."""
    if min(to_revive, to_lose) <= 0:
        return Fraction(1 if to_lose > 0 else 0)
    return (
        _chance_to_revive(to_revive - 1, to_lose) + _chance_to_revive(to_revive, to_lose - 1)
    ) / 2
