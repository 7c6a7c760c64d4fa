"""What a session's deeds are worth (M43, M45, M46, M47)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from rules import money
from rules.errors import Invalid
from rules.explained import Explained
from rules.parsing import AnyCase, Document, Json, Line, Money, Whole, parse_kind

KILL_XP = (5, 10, 25, 50, 75, 100, 250, 500, 750, 1000, 1250)
"""By Hit Dice, from under one."""
GRADES = {"cannon-fodder": Fraction(1, 5), "goon": Fraction(1), "hard-bastard": Fraction(2)}
GRADE_NAMES = {"goon": "Goon", "cannon-fodder": "Cannon fodder", "hard-bastard": "Hard case"}
TRAP_EFFECTS = {
    **{"alarm": 0, "d4": 1, "d6": 2, "d8": 3, "d10": 4, "d12": 5, "d20": 6},
    **{"incapacitation": 5, "death": 10},
}
OUTCOMES = {"none": 0, "epic-fail": 0, "fail": 50, "draw": 100, "win": 200, "epic-win": 500}
XP_PER_HOUR = 100
GP_PER_XP = 10

GradeKey = Annotated[Literal["cannon-fodder", "goon", "hard-bastard"], AnyCase]
TrapEffect = Annotated[
    Literal["alarm", "d4", "d6", "d8", "d10", "d12", "d20", "incapacitation", "death"], AnyCase
]


class Deed(Document):
    """Something done in a session that is worth XP."""

    name: Line = ""

    @property
    def detail(self) -> str:
        """What it was and what it is worth, in words."""
        raise NotImplementedError

    @property
    def xp(self) -> Fraction:
        """The XP that it is worth, exactly."""
        raise NotImplementedError

    @property
    def label(self) -> str:
        """Its line in the session's log."""
        return f"{self.name}: {self.detail}" if self.name else self.detail


class Kill(Deed):
    kind: Literal["kill"]
    hit_dice: Annotated[Whole, Field(ge=0, le=100)]
    count: Annotated[Whole, Field(ge=1, le=1000)] = 1
    grade: GradeKey = "goon"

    @property
    def xp(self) -> Fraction:
        each = KILL_XP[min(self.hit_dice, 10)] + 250 * max(0, self.hit_dice - 10)
        return each * self.count * GRADES[self.grade]

    @property
    def detail(self) -> str:
        """How many were beaten, how tough they were, and their XP, in words."""
        grade = GRADE_NAMES[self.grade].lower()
        return f"{self.count} × {self.hit_dice or 'under 1'} HD {grade}, {int(self.xp):,} XP"


class Trap(Deed):
    kind: Literal["trap"]
    disarm: Annotated[Whole, Field(ge=-2, le=2)] = 0
    effect: TrapEffect

    @property
    def xp(self) -> Fraction:
        return Fraction(max(1, 5 * (1 - self.disarm + TRAP_EFFECTS[self.effect])))

    @property
    def detail(self) -> str:
        return f"Trap ({self.effect}, disarm {self.disarm:+}), {self.xp} XP"


class Loot(Deed):
    kind: Literal["loot"]
    amount: Annotated[Money, Field(gt=0)]

    @property
    def xp(self) -> Fraction:
        return Fraction(self.amount, GP_PER_XP * money.COIN)

    @property
    def detail(self) -> str:
        return f"{money.show(self.amount)} gp of loot"


class Bonus(Deed):
    kind: Literal["xp"]
    amount: Annotated[Whole, Field(ge=1, le=10_000_000)]
    each: bool = False

    @property
    def xp(self) -> Fraction:
        return Fraction(self.amount)

    @property
    def detail(self) -> str:
        return f"{self.amount:,} XP {'each' if self.each else 'to share'}"


DEEDS: Mapping[str, type[Deed]] = {"kill": Kill, "trap": Trap, "loot": Loot, "xp": Bonus}
HEADINGS = {Kill: "Kills", Trap: "Traps", Loot: "Loot", Bonus: "Bonus to share"}


class Ending(Document):
    """What the GM says at the end of a session: its hours, and how the adventure came out."""

    hours: Annotated[Decimal, Field(ge=0, le=48)]
    outcome: Annotated[Literal["none", "epic-fail", "fail", "draw", "win", "epic-win"], AnyCase] = (
        "none"
    )


def read_deed(data: Json) -> Deed:
    """Return an award as the kind of deed that it names, or raise `Invalid`."""
    return parse_kind(DEEDS, data, "An award")


def xp_shares(deeds: Sequence[Deed], ending: Ending, shares: Sequence[Fraction]) -> list[Explained]:
    """Return each attendee's XP: the pool in proportion to the shares, rounded down once."""
    pool: dict[str, Fraction] = defaultdict(Fraction)
    for_each = Fraction()
    for deed in deeds:
        if isinstance(deed, Bonus) and deed.each:
            for_each += deed.xp
        else:
            pool[HEADINGS[type(deed)]] += deed.xp
    pool["Hours played"] = Fraction(round(ending.hours, 20)) * XP_PER_HOUR
    pool["Outcome"] = Fraction(OUTCOMES[ending.outcome])
    if not any(shares) and (for_each or any(pool.values())):
        raise Invalid("There is XP to award and nobody to get it. Give someone a share of XP.")
    return [
        Explained.rounded_down(
            [
                *((label, xp * share / (sum(shares) or 1)) for label, xp in pool.items()),
                ("Bonus for each", for_each * share),
            ]
        )
        for share in shares
    ]
