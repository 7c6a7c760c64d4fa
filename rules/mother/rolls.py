"""Rolling 2d12 and an ability against a threshold, with the exact odds (H7)."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from math import prod
from sys import maxsize
from typing import NamedTuple

from rules.dice import Roller
from rules.errors import Fault, Invalid
from rules.explained import Explained
from rules.mother.sheet import Sheet
from rules.mother.weapons_and_equipment import Armor

FAILINGS = {"clumsy": ("physique", 4), "feeble-minded": ("intellect", 4), "unlucky": ("", 12)}
"""The ability that each spoils, or "" for all, and the die on which a 1 does it."""
BOOST = "adrenaline-boost"
BOOSTED_ACTIONS = 6
HACKING = 4
"""What a Hacking Device multiplies Intellect by."""


class Result(NamedTuple):
    succeeded: bool
    story: str
    beats: int = 0
    """The highest threshold that the same dice would have met."""


@dataclass(frozen=True)
class Attempt:
    """A roll of 2d12 and ability points against a threshold, with its rerolls."""

    threshold: int
    points: int
    penalty: int = 0
    is_attack: bool = False
    locked_on: bool = False
    """A Smartgun adds 1d8."""
    failings: tuple[tuple[str, int], ...] = ()
    """The name of each liability that can fail it outright, and the die on which a 1 does that."""
    lucky: int = 0
    """The chance, in 12, of one reroll."""
    margin: int = 0
    """Opportunist rerolls once when short by this or less."""
    retries: int = 0

    def _total(self, dice: tuple[int, ...]) -> int:
        """Return the dice plus the points, less the penalty, and at least 1."""
        return max(1, sum(dice) + self.points - self.penalty)

    def _highest_met(self, dice: tuple[int, ...]) -> int:
        """Return the highest threshold that these dice meet. Two twelves in an attack meet any."""
        return maxsize if self.is_attack and dice[:2] == (12, 12) else self._total(dice)

    def _short_by(self, dice: tuple[int, ...]) -> int:
        """Return by how much these dice miss the threshold, or 0."""
        return max(0, self.threshold - self._highest_met(dice))

    @property
    def _sides(self) -> tuple[int, ...]:
        """The sides of each die that is rolled."""
        return (12, 12, 8) if self.locked_on else (12, 12)

    def _free_reroll(self, short_by: int) -> "tuple[str, Attempt] | None":
        """Return the asset that rerolls this miss and the attempt after it, or None."""
        if short_by <= self.margin:
            return "Opportunist", replace(self, margin=0)
        return ("Mechanic", replace(self, retries=self.retries - 1)) if self.retries else None

    @property
    def odds(self) -> Fraction:
        """The exact chance of success, with every reroll and outright failure."""
        sound = prod(1 - Fraction(1, sides) for _, sides in self.failings)
        return sound * _odds_of_dice(self) + (1 - sound) * _odds_of_luck(self)

    def roll(self, roll: Roller) -> Result:
        """Roll for outright failure, and then the dice with any rerolls."""
        failed = [name for name, sides in self.failings if roll(sides) == 1]
        return (
            self._roll_luck(roll, f"{failed[0]}: it fails outright.")
            if failed
            else self._roll_dice(roll)
        )

    def _roll_dice(self, roll: Roller, so_far: str = "") -> Result:
        """Roll the dice and, on a miss, any reroll. `so_far` is the story of earlier tries."""
        dice = tuple(roll(sides) for sides in self._sides)
        bonus = self.points - self.penalty
        story = f"{so_far}{' + '.join(map(str, dice))} {'−' if bonus < 0 else '+'} {abs(bonus)}"
        story += f" makes {self._total(dice)} against {self.threshold}."
        if not (short_by := self._short_by(dice)):
            return Result(True, story, self._highest_met(dice))
        if reroll := self._free_reroll(short_by):
            return reroll[1]._roll_dice(roll, f"{story} {reroll[0]}: ")
        return self._roll_luck(roll, story, self._highest_met(dice))

    def _roll_luck(self, roll: Roller, story: str, beats: int = 0) -> Result:
        """Roll for Lucky after a failure, and reroll if it comes up."""
        if self.lucky and roll(12) <= self.lucky:
            return replace(self, lucky=0)._roll_dice(roll, f"{story} Lucky: ")
        return Result(False, story, beats)


@cache
def _all_outcomes(sides: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Return every way in which these dice can fall."""
    return list(product(*(range(1, each + 1) for each in sides)))


@lru_cache(maxsize=512)
def _odds_of_dice(attempt: Attempt) -> Fraction:
    """Return the chance of success from the dice on, with free rerolls and then Lucky."""
    throws = _all_outcomes(attempt._sides)
    misses = [short_by for dice in throws if (short_by := attempt._short_by(dice))]
    odds = Fraction(len(throws) - len(misses))
    near = [each for each in misses if each <= attempt.margin]
    for group in filter(None, (near, [each for each in misses if each > attempt.margin])):
        reroll = attempt._free_reroll(group[0])
        odds += len(group) * (_odds_of_dice(reroll[1]) if reroll else _odds_of_luck(attempt))
    return odds / len(throws)


def _odds_of_luck(attempt: Attempt) -> Fraction:
    """Return the chance that Lucky turns a failure into a success."""
    if not attempt.lucky:
        return Fraction()
    return Fraction(attempt.lucky, 12) * _odds_of_dice(replace(attempt, lucky=0))


def ability_points(sheet: Sheet, ability: str, *, times: int = 1, halvings: int = 0) -> Explained:
    """Return an ability's points with active equipment: multiplied first, and then halved."""
    factors = [("Boosted", times)]
    halves = ["Hindered"] * halvings
    for thing in {each.key: each for each in sheet.kit.at_hand if each.is_in_effect}.values():
        if ware := thing.equipment:
            is_rush = ware.key == BOOST and thing.wear_count("uses") < BOOSTED_ACTIONS
            if is_rush or ware.doubles == ability:
                factors.append((ware.name, 2))
            elif ware.key == BOOST or ability in ware.halves:
                halves.append(ware.name)
    points = Explained.of((ability.title(), sheet.abilities[ability].value))
    for label, factor in factors:
        points = points.brought_to(points.value * factor, label)
    for label in halves:
        points = points.halved(label)
    return points


def require_intellect(ability: str, is_technical: bool) -> None:
    """Refuse hacking or a repair that is rolled with another ability."""
    if is_technical and ability != "intellect":
        raise Invalid(Fault("ability", "Hacking and repairs are Intellect rolls."))


def plan_attempt(
    sheet: Sheet, ability: str, threshold: int, points: int, repairing: bool = False
) -> Attempt:
    """Return a roll of this ability with the character's armor, liabilities and rerolls."""
    armor = sheet.kit.armor.ware if sheet.kit.armor else None
    return Attempt(
        threshold,
        points,
        penalty=armor.penalty if isinstance(armor, Armor) and ability == "physique" else 0,
        failings=tuple(
            (sheet.source_of(key), sides)
            for key, (spoils, sides) in FAILINGS.items()
            if sheet.held[key] and spoils in ("", ability)
        ),
        lucky=sheet.scale_of("lucky"),
        margin=sheet.scale_of("opportunist"),
        retries=sheet.scale_of("mechanic") if repairing else 0,
    )
