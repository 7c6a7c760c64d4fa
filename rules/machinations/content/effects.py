"""What a trait, mark, condition or piece of kit does to a sheet.

Each effect describes itself with `str`. What only a GM can judge stays in the entry's summary,
which the sheet shows, or is a `Reminder`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from string import capwords
from typing import Literal

from rules.catalogue import Entry
from rules.machinations.content.stats import Target

HALF = Fraction(1, 2)
DOUBLE = Fraction(2)


def titled(key: str) -> str:
    """Return a key as a title: `sleight-of-hand` becomes "Sleight of Hand"."""
    return capwords(key.replace("-", " ")).replace(" Of ", " of ").replace("Exotech", "ExoTech")


@dataclass(frozen=True)
class Adjust:
    """Adds to a total. With `when` ("against poison") it is offered on a roll instead."""

    target: Target
    amount: int
    when: str = ""

    def __str__(self) -> str:
        return f"{self.amount:+} {self.target.label} {self.when}".strip()


@dataclass(frozen=True)
class AnyRollBonus:
    """+1 on a roll of any kind, `when` it is of the right sort."""

    when: str
    rationed: bool = False
    """To 1 + the Charisma bonus uses."""

    def __str__(self) -> str:
        return f"+1 to any roll {self.when}"


@dataclass(frozen=True)
class Multiply:
    """Scales hit points or speed, after everything has been added."""

    target: Target
    factor: Fraction

    def __str__(self) -> str:
        return f"{self.target.label} ×{float(self.factor):g}"


@dataclass(frozen=True)
class Grant:
    """Free ranks in a skill. The player names any speciality that `skill` lacks after a colon."""

    skill: str
    ranks: int = 1
    when: str = ""
    past_cap: bool = False
    name: str = field(default="", compare=False)
    """The skill's name, where its key does not spell that."""

    def __str__(self) -> str:
        return f"{self.ranks:+} {self.name or titled(self.skill)} {self.when}".strip()


@dataclass(frozen=True)
class Forbid:
    """The skill drops to nothing, and its free first rank comes back as a skill point (M8)."""

    skill: str
    name: str = field(default="", compare=False)

    def __str__(self) -> str:
        return f"No {self.name or titled(self.skill)}"


@dataclass(frozen=True)
class Attack:
    """A natural weapon. Each further one of the same name steps the die up, to d12 (M5).

    One that is `rolled` to hit gets the close or ranged bonuses; the others call for a save.
    """

    name: str
    sides: int
    note: str = ""
    ranged: bool = False
    rolled: bool = True
    kind: str = "impact"

    def __str__(self) -> str:
        return f"{self.name} d{self.sides}"


@dataclass(frozen=True)
class NaturalArmour:
    """A die of natural armour. Repeats of one trait step it up; only the best die counts (M22)."""

    sides: int

    def __str__(self) -> str:
        return f"Natural armour d{self.sides}"


@dataclass(frozen=True)
class Resist:
    """Scales the damage taken from "heat", "cold", "energy" or "physical" attacks."""

    damage: str
    factor: Fraction

    def __str__(self) -> str:
        return f"{self.damage.capitalize()} damage ×{float(self.factor):g}"


@dataclass(frozen=True)
class Move:
    """Another way to get about ("Fly", "Swim"), as a multiple of walking speed."""

    name: str
    factor: Fraction

    def __str__(self) -> str:
        return f"{self.name} at speed ×{float(self.factor):g}"


@dataclass(frozen=True)
class Sense:
    """A way to find a target that cannot be seen well, as far as `metres` or without limit.

    "dim light" needs some light, "heat" fails in fog and smoke, and "sound" needs working ears.
    """

    by: Literal["dim light", "heat", "sound", "air currents", "electricity", "thought"]
    metres: int | None = None

    def __str__(self) -> str:
        return f"Senses by {self.by}" + (f" to {self.metres} m" if self.metres else "")


@dataclass(frozen=True)
class Light:
    """Lights up everyone within `metres`: always, unless it is `at_will`."""

    metres: int
    at_will: bool = False

    def __str__(self) -> str:
        return f"Light to {self.metres} m"


@dataclass(frozen=True)
class Reminder:
    """Words for the table to act on, which the sheet and the tracker show."""

    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Option:
    """One answer to a `Pick`, with its effects."""

    key: str
    name: str
    effects: Sequence["Effect"] = ()


@dataclass(frozen=True)
class Pick:
    """A choice between options, kept in the build under `key`. Dice make it if it is `rolled`."""

    key: str
    prompt: str
    options: Sequence[Option]
    rolled: bool = False

    def __str__(self) -> str:
        return self.prompt


Effect = (
    Adjust
    | AnyRollBonus
    | Multiply
    | Grant
    | Forbid
    | Attack
    | NaturalArmour
    | Resist
    | Move
    | Sense
    | Light
    | Reminder
    | Pick
)


def adjust_each(targets: Iterable[Target], amount: int) -> list[Effect]:
    """Return the same adjustment for each of the targets."""
    return [Adjust(target, amount) for target in targets]


def one_of(targets: Iterable[Target], amount: int) -> list[Option]:
    """Return the options for a `Pick` that adjusts one of the targets."""
    return [Option(target.value, target.label, [Adjust(target, amount)]) for target in targets]


@dataclass(frozen=True)
class Feature(Entry):
    """A catalogue entry that changes the sheet of whoever has it."""

    effects: Sequence[Effect] = ()

    @property
    def facts(self) -> list[str]:
        return [str(effect) for effect in self.effects]
