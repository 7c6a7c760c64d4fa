"""The parts of a dice expression, and how each is rolled. `dice_notation` reads them from text."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import add, floordiv, mul, sub
from typing import NamedTuple, NoReturn, Protocol

from rules.dice import Roller, rolling_for
from rules.errors import Fault, Invalid

MOST_CHARACTERS = 100
MOST_DICE = 100
MOST_SIDES = 1000
LARGEST_NUMBER = 1_000_000
MOST_FURTHER_DICE = 400
LARGEST_TOTAL = 1_000_000_000
FATE_FACES = {-1: "−", 0: "0", 1: "+"}
FATE_DIE = "a Fate die: 1 for minus, 2 for blank, 3 for plus"
OPERATORS = {"+": add, "−": sub, "×": mul, "÷": floordiv}


def fate_die(roll: Roller) -> int:
    """Roll one Fate die, and return -1, 0 or 1."""
    return rolling_for(FATE_DIE, roll)(3) - 2


def refuse_expression(why: str) -> NoReturn:
    """Raise `Invalid` with this message about the expression."""
    raise Invalid(Fault("expression", why))


class Result(NamedTuple):
    total: int
    story: str
    """The faces, with those that do not count in round brackets and a ! on those that exploded."""


class Die(NamedTuple):
    kind: str
    """Its number of sides, or `f` for a Fate die. `66` is two d6, read as tens and units."""

    @property
    def faces(self) -> Sequence[int]:
        """Every result that it can show."""
        if self.kind == "66":
            return [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
        return [*FATE_FACES] if self.kind == "f" else range(1, int(self.kind) + 1)

    def roll(self, roll: Roller) -> int:
        """Roll it once, and return what it shows."""
        if self.kind == "f":
            return fate_die(roll)
        if self.kind == "66":
            return 10 * rolling_for("the tens", roll)(6) + rolling_for("the units", roll)(6)
        return roll(int(self.kind))

    def show(self, face: int) -> str:
        """Return a face as it is written: a number, or a Fate die's sign."""
        return FATE_FACES[face] if self.kind == "f" else str(face)


@dataclass
class ExpressionRoller:
    """Rolls the dice of one expression, and limits how many rerolls and explosions it takes."""

    roll: Roller
    further: int = 0

    def roll_again(self, die: Die, purpose: str) -> int:
        """Roll a reroll or an exploded die, or refuse if there have been too many."""
        self.further += 1
        if self.further > MOST_FURTHER_DICE:
            refuse_expression(
                f"That took over {MOST_FURTHER_DICE} further dice. Reroll or explode fewer."
            )
        return die.roll(rolling_for(purpose, self.roll))


class Part(Protocol):
    """A piece of an expression that can be rolled: a number, some dice, or a sum of those."""

    @property
    def dice(self) -> int:
        """How many dice it rolls before any reroll or explosion."""

    def evaluate(self, cup: ExpressionRoller) -> Result:
        """Roll its dice, and return its total with the faces."""


@dataclass
class Constant:
    value: int
    dice = 0

    def evaluate(self, cup: ExpressionRoller) -> Result:
        return Result(self.value, f"{self.value:,}")


@dataclass
class Face:
    """One rolled die, and whether it counts towards the total."""

    value: int
    counts: bool = True
    exploded: bool = False


class Selection(NamedTuple):
    """Keep, or else drop, so many of the highest or the lowest dice."""

    keeps: bool
    highest: bool
    number: int

    def apply(self, faces: Sequence[Face]) -> None:
        """Mark the faces that this keep or drop leaves out as not counting."""
        counted = (each for each in faces if each.counts)
        keeps_highest = self.keeps == self.highest
        ranked = sorted(counted, key=lambda each: each.value, reverse=keeps_highest)
        kept = self.number if self.keeps else len(ranked) - self.number
        for each in ranked[kept:]:
            each.counts = False


@dataclass
class Pool:
    """Dice of one kind. Each is rerolled, then explodes, and then the selections are made."""

    dice: int
    die: Die
    rerolls: frozenset[int] = frozenset()
    rerolls_once: frozenset[int] = frozenset()
    explodes: frozenset[int] = frozenset()
    selections: Sequence[Selection] = ()

    def evaluate(self, cup: ExpressionRoller) -> Result:
        """Roll the dice with their rerolls and explosions, and total those that are kept."""
        first = [self.die.roll(cup.roll) for _ in range(self.dice)]
        faces = [face for value in first for face in self._with_further_dice(value, cup)]
        for each in self.selections:
            each.apply(faces)
        total = sum(each.value for each in faces if each.counts)
        return Result(total, f"[{' '.join(map(self._show, faces))}]")

    def _with_further_dice(self, value: int, cup: ExpressionRoller) -> list[Face]:
        """Return this face, and every reroll and explosion that it leads to."""
        faces = [Face(value)]
        is_rerolled = False
        while True:
            last = faces[-1]
            if last.value in self.rerolls or (last.value in self.rerolls_once and not is_rerolled):
                last.counts = False
                is_rerolled = True
                purpose = f"a reroll of the {last.value}"
            elif last.value in self.explodes:
                last.exploded = True
                is_rerolled = False
                purpose = f"the {last.value} that exploded"
            else:
                return faces
            faces.append(Face(cup.roll_again(self.die, purpose)))

    def _show(self, face: Face) -> str:
        """Return a face as text, with a ! if it exploded and in brackets if it does not count."""
        shown = self.die.show(face.value) + ("!" if face.exploded else "")
        return shown if face.counts else f"({shown})"


@dataclass
class Operation:
    """Two parts that are added, subtracted, multiplied or divided."""

    left: Part
    sign: str
    right: Part

    @property
    def dice(self) -> int:
        return self.left.dice + self.right.dice

    def evaluate(self, cup: ExpressionRoller) -> Result:
        """Roll both sides, left first, and combine them. Division rounds down."""
        left = self.left.evaluate(cup)
        right = self.right.evaluate(cup)
        rounding = ", rounded down" if self.sign == "÷" and left.total % right.total else ""
        total = OPERATORS[self.sign](left.total, right.total)
        return Result(total, f"{left.story} {self.sign} {right.story}{rounding}")


@dataclass
class Wrapped:
    """A part in brackets, or after a minus sign."""

    inner: Part
    is_negated: bool = False

    @property
    def dice(self) -> int:
        return self.inner.dice

    def evaluate(self, cup: ExpressionRoller) -> Result:
        """Roll the inner part, and negate it or put it in brackets."""
        total, story = self.inner.evaluate(cup)
        return Result(-total, f"− {story}") if self.is_negated else Result(total, f"({story})")


class Expression(NamedTuple):
    """A whole typed roll: what to roll, the dice as they were typed, and any label."""

    whole: Part
    dice: str
    """As they were typed, without any command before them or label after."""
    label: str

    def roll(self, roll: Roller) -> Result:
        """Roll it, and return the total with the faces."""
        result = self.whole.evaluate(ExpressionRoller(roll))
        if abs(result.total) > LARGEST_TOTAL:
            refuse_expression(f"A total is at most {LARGEST_TOTAL:,}.")
        return result
