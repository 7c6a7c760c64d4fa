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
from rules.nameless.trait import MOST_DICE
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


class Knack(Document):
    """What a roller brings to the dice."""

    gifted: Dice = 0
    inept: Dice = 0
    lucky: Luck = 0
    unlucky: Luck = 0
    narcolepsy: Luck = 0
    no_criticals: bool = False

    def model_post_init(self, context: object) -> None:
        if self.gifted and self.inept:
            raise ValueError("Nobody is both Gifted and Inept")

    @property
    def dice(self) -> int:
        return 1 + self.gifted + self.inept

    def stake(self, kept: int) -> Outcome | None:
        """What a confirming die would make of this one, if it calls for any."""
        if kept == 1:
            return None if self.no_criticals else Outcome.CRITICAL
        if kept == 6:
            return Outcome.FUMBLE
        return Outcome.ASLEEP if kept >= 6 - self.narcolepsy else None

    def read(self, kept: int, confirming: int, target: int) -> Outcome:
        stake = self.stake(kept)
        luck = self.lucky if stake == Outcome.CRITICAL else self.unlucky
        if stake and confirming in CONFIRMING[: 2 + luck]:
            return stake
        return Outcome.SUCCESS if kept <= target else Outcome.FAILURE

    def odds(self, target: int) -> dict[Outcome, Fraction]:
        odds: dict[Outcome, Fraction] = defaultdict(Fraction)
        for kept, confirming in product(FACES, FACES):
            rank = kept if self.inept else 7 - kept  # How many faces it beats or equals.
            throws = rank**self.dice - (rank - 1) ** self.dice
            odds[self.read(kept, confirming, target)] += Fraction(throws, 6**self.dice * 6)
        return {each: odds[each] for each in Outcome}

    def success(self, target: int) -> Fraction:
        return sum((n for each, n in self.odds(target).items() if each.is_success), Fraction())


class Check(Document):
    """One check and, once it is thrown, its dice. The last of them is the confirming die."""

    name: str
    parts: list[tuple[str, int]]
    knack: Knack = Knack()
    faces: list[int] = []

    @property
    def target(self) -> Explained:
        return Explained.merged(self.parts)

    @property
    def success(self) -> Fraction:
        return self.knack.success(self.target.value)

    @property
    def extremes(self) -> dict[Outcome, Fraction]:
        odds = self.knack.odds(self.target.value)
        return {
            each: odds[each]
            for each in (Outcome.CRITICAL, Outcome.FUMBLE, Outcome.ASLEEP)
            if odds[each]
        }

    def thrown(self, roll: Roller) -> Self:
        faces = [roll(6) for _ in range(self.knack.dice)]
        return self.model_copy(update={"faces": [*faces, UNROLLED]})._confirmed(roll)

    def _confirmed(self, roll: Roller) -> Self:
        if self.faces[-1] == UNROLLED and self.knack.stake(self.kept):
            confirming = rolling_for("confirming it", roll)(6)
            return self.model_copy(update={"faces": [*self.faces[:-1], confirming]})
        return self

    def rerolled(self, die: int, roll: Roller) -> Self:
        """If the die that counted changes, so does any confirming of it."""
        faces = [roll(6) if at == die else face for at, face in enumerate(self.faces)]
        if die < self.knack.dice and self.faces[die] == self.kept and self.knack.stake(self.kept):
            faces[-1] = UNROLLED
        return self.model_copy(update={"faces": faces})._confirmed(roll)

    def shifted(self, label: str, amount: int) -> Self:
        return self.model_copy(update={"parts": [*self.parts, (label, amount)]})

    @property
    def kept(self) -> int:
        return (max if self.knack.inept else min)(self.faces[:-1])

    @property
    def shown(self) -> list[int]:
        """The confirming die stays in the cup unless it is called for."""
        return self.faces if self.knack.stake(self.kept) else self.faces[:-1]

    @property
    def outcome(self) -> Outcome:
        return self.knack.read(self.kept, self.faces[-1], self.target.value)


class Attempt(Document):
    """Checks that must all pass, in order. Only Magic has more than one."""

    checks: list[Check]

    @property
    def success(self) -> Fraction:
        return prod((check.success for check in self.checks), start=Fraction(1))

    @property
    def reached(self) -> list[Check]:
        """Up to the first that failed."""
        failed = [at for at, check in enumerate(self.checks) if not check.outcome.is_success]
        return self.checks[: failed[0] + 1] if failed else self.checks

    @property
    def outcome(self) -> Outcome:
        return self.reached[-1].outcome

    @property
    def story(self) -> str:
        last = self.reached[-1]
        return f"{', '.join(map(str, last.shown))} against {last.target.value}, {self.outcome}"

    @property
    def is_settled(self) -> bool:
        """No change of target could alter it."""
        is_all_critical = {each.outcome for each in self.reached} == {Outcome.CRITICAL}
        return is_all_critical or self.outcome in (Outcome.FUMBLE, Outcome.ASLEEP)
