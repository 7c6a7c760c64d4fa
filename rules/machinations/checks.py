"""The ways of rolling, each with its exact odds (M18)."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rules.dice import Roller


class Result(NamedTuple):
    """How a roll came out, with its dice in words."""

    passed: bool
    story: str
    face: int = 0


@dataclass(frozen=True)
class SkillCheck:
    """A d6 at or under the rank. From rank 6 there are more dice, and only all sixes fail."""

    rank: int

    @property
    def odds(self) -> Fraction:
        """The chance of passing."""
        if self.rank < 6:
            return Fraction(max(0, self.rank), 6)
        return 1 - Fraction(1, 6 ** (self.rank - 4))

    def roll(self, roll: Roller) -> Result:
        """Roll a d6, or more from rank 6. It passes if the lowest is within both the rank and 5."""
        faces = [roll(6) for _ in range(max(1, self.rank - 4))]
        story = f"{', '.join(map(str, faces))} against {self.rank}"
        return Result(min(faces) <= min(5, self.rank), story, min(faces))


@dataclass(frozen=True)
class SaveCheck:
    """A d20 at or under the save. A 1 always passes, and a 20 always fails."""

    save: int

    @property
    def odds(self) -> Fraction:
        """The chance of passing."""
        return Fraction(min(19, max(1, self.save)), 20)

    def roll(self, roll: Roller) -> Result:
        """Roll a d20, which passes at or under the save."""
        face = roll(20)
        return Result(face <= self.odds * 20, f"{face} against {self.save}")


@dataclass(frozen=True)
class AttackCheck:
    """A d20 and a bonus, which must beat the Defence. A 20 always hits, and a 1 always misses."""

    bonus: int
    defence: int

    def hits(self, face: int) -> bool:
        """Return whether this face of the d20 hits."""
        return face == 20 or (face > 1 and face + self.bonus > self.defence)

    @property
    def odds(self) -> Fraction:
        """The chance of a hit."""
        return Fraction(sum(map(self.hits, range(1, 21))), 20)

    def roll(self, roll: Roller) -> Result:
        """Roll a d20, add the bonus, and compare that with the Defence."""
        face = roll(20)
        total = f"{face} {'−' if self.bonus < 0 else '+'} {abs(self.bonus)}"
        story = f"a natural {face}" if face in (1, 20) else f"{total} against {self.defence}"
        return Result(self.hits(face), story, face)


@dataclass(frozen=True)
class ReactionCheck:
    """How a stranger takes to someone. Its odds are those of a warmer reaction."""

    bonus: int

    WARMER = "Warmer"
    UNMOVED = "No change"

    @property
    def odds(self) -> Fraction:
        """The chance of a warmer reaction."""
        return AttackCheck(self.bonus, 20).odds

    def roll(self, roll: Roller) -> tuple[str, str]:
        """Roll it, and return the reaction and the dice, both in words."""
        face = roll(20)
        if face == 1:
            return "A disaster", "a natural 1"
        if face == 20:
            return self.WARMER, "a natural 20"
        total = face + self.bonus
        story = f"{total} (d20 {face}, bonus {self.bonus:+})"
        if total > 20:
            return self.WARMER, story
        return ("Cooler" if total < 10 else self.UNMOVED), story
