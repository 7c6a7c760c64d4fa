"""The success check: how dice are read, and the exact odds (N1 to N5, N19)."""

from collections import defaultdict
from enum import StrEnum
from fractions import Fraction
from itertools import product
from math import prod
from typing import Annotated, Self

from pydantic import Field

from rules.dice import Roller, rolling_for
from rules.explained import Explained
from rules.nameless.traits import MOST_DICE
from rules.parsing import Document, Whole

FACES = range(1, 7)
CONFIRMING = (1, 6, 5, 4, 3, 2)
"""The first two always confirm, and each point of luck adds the next."""
UNROLLED = 0

Dice = Annotated[Whole, Field(ge=0, le=MOST_DICE)]
Luck = Annotated[Whole, Field(ge=0, le=4)]


class Outcome(StrEnum):
    CRITICAL = "critical success"
    SUCCESS = "success"
    FAILURE = "failure"
    FUMBLE = "fumble"
    ASLEEP = "asleep"

    @property
    def is_success(self) -> bool:
        return self in (Outcome.CRITICAL, Outcome.SUCCESS)


class DiceTraits(Document):
    """The hoses and endowments that change how a roller's dice are read."""

    gifted: Dice = 0
    inept: Dice = 0
    lucky: Luck = 0
    unlucky: Luck = 0
    narcolepsy: Luck = 0
    no_criticals: bool = False

    def model_post_init(self, context: object) -> None:
        """Refuse a roller who is both Gifted and Inept."""
        if self.gifted and self.inept:
            raise ValueError("Nobody is both Gifted and Inept")

    @property
    def dice(self) -> int:
        """How many dice are rolled, of which one is kept."""
        return 1 + self.gifted + self.inept

    def outcome_if_confirmed(self, kept: int) -> Outcome | None:
        """Return what a confirming die would make of this kept face, or None if none is rolled."""
        if kept == 1:
            return None if self.no_criticals else Outcome.CRITICAL
        if kept == 6:
            return Outcome.FUMBLE
        return Outcome.ASLEEP if kept >= 6 - self.narcolepsy else None

    def outcome_of(self, kept: int, confirming: int, target: int) -> Outcome:
        """Return the outcome of a kept face and a confirming face, against the target."""
        stake = self.outcome_if_confirmed(kept)
        luck = self.lucky if stake == Outcome.CRITICAL else self.unlucky
        if stake and confirming in CONFIRMING[: 2 + luck]:
            return stake
        return Outcome.SUCCESS if kept <= target else Outcome.FAILURE

    def odds(self, target: int) -> dict[Outcome, Fraction]:
        """Return the exact chance of each outcome against the target."""
        odds: dict[Outcome, Fraction] = defaultdict(Fraction)
        for kept, confirming in product(FACES, FACES):
            rank = kept if self.inept else 7 - kept  # How many faces it beats or equals.
            throws = rank**self.dice - (rank - 1) ** self.dice
            odds[self.outcome_of(kept, confirming, target)] += Fraction(throws, 6**self.dice * 6)
        return {each: odds[each] for each in Outcome}

    def success(self, target: int) -> Fraction:
        """Return the chance of a success against the target, criticals included."""
        return sum((n for each, n in self.odds(target).items() if each.is_success), Fraction())


class Check(Document):
    """One check and, once it is rolled, its dice. The last of them is the confirming die."""

    name: str
    parts: list[tuple[str, int]]
    knack: DiceTraits = DiceTraits()
    faces: list[int] = []

    @property
    def target(self) -> Explained:
        """The number to roll at or under."""
        return Explained.merged(self.parts)

    @property
    def success(self) -> Fraction:
        """The chance of a success, criticals included."""
        return self.knack.success(self.target.value)

    @property
    def extremes(self) -> dict[Outcome, Fraction]:
        """The chances of a critical, a fumble and falling asleep, where they are possible."""
        odds = self.knack.odds(self.target.value)
        return {
            each: odds[each]
            for each in (Outcome.CRITICAL, Outcome.FUMBLE, Outcome.ASLEEP)
            if odds[each]
        }

    def rolled(self, roll: Roller) -> Self:
        """Return the check with its dice rolled."""
        faces = [roll(6) for _ in range(self.knack.dice)]
        return self.model_copy(update={"faces": [*faces, UNROLLED]})._confirmed(roll)

    def _confirmed(self, roll: Roller) -> Self:
        """Return the check with its confirming die rolled, if one is called for and is missing."""
        if self.faces[-1] == UNROLLED and self.knack.outcome_if_confirmed(self.kept):
            confirming = rolling_for("confirming it", roll)(6)
            return self.model_copy(update={"faces": [*self.faces[:-1], confirming]})
        return self

    def rerolled(self, die: int, roll: Roller) -> Self:
        """Return the check with one die rolled again.

        If that die counted, it is confirmed afresh.
        """
        faces = [roll(6) if at == die else face for at, face in enumerate(self.faces)]
        if (
            die < self.knack.dice
            and self.faces[die] == self.kept
            and self.knack.outcome_if_confirmed(self.kept)
        ):
            faces[-1] = UNROLLED
        return self.model_copy(update={"faces": faces})._confirmed(roll)

    def shifted(self, label: str, amount: int) -> Self:
        """Return the check with its target moved by this amount."""
        return self.model_copy(update={"parts": [*self.parts, (label, amount)]})

    @property
    def kept(self) -> int:
        """The face that counts: the lowest or, for the Inept, the highest."""
        return (max if self.knack.inept else min)(self.faces[:-1])

    @property
    def shown(self) -> list[int]:
        """The faces to show, with the confirming die only if it was called for."""
        return self.faces if self.knack.outcome_if_confirmed(self.kept) else self.faces[:-1]

    @property
    def outcome(self) -> Outcome:
        return self.knack.outcome_of(self.kept, self.faces[-1], self.target.value)


class Attempt(Document):
    """Checks that must all pass, in order. Only Magic has more than one."""

    checks: list[Check]

    @property
    def success(self) -> Fraction:
        """The chance that every check succeeds."""
        return prod((check.success for check in self.checks), start=Fraction(1))

    @property
    def reached(self) -> list[Check]:
        """Its checks, up to the first that failed."""
        failed = [at for at, check in enumerate(self.checks) if not check.outcome.is_success]
        return self.checks[: failed[0] + 1] if failed else self.checks

    @property
    def outcome(self) -> Outcome:
        """The outcome of the last check that was reached."""
        return self.reached[-1].outcome

    @property
    def story(self) -> str:
        """The deciding dice, their target and the outcome, in words."""
        last = self.reached[-1]
        return f"{', '.join(map(str, last.shown))} against {last.target.value}, {self.outcome}"

    @property
    def is_settled(self) -> bool:
        """Whether no change of target could alter its outcome."""
        is_all_critical = {each.outcome for each in self.reached} == {Outcome.CRITICAL}
        return is_all_critical or self.outcome in (Outcome.FUMBLE, Outcome.ASLEEP)
