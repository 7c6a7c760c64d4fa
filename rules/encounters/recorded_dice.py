"""Dice that keep a record, so that every result can show the throws behind it."""

from dataclasses import dataclass, field

from rules.dice import Roller, rolling_for
from rules.explained import Explained
from rules.parsing import Document

PASS = 8
UNSKILLED = -3
DIFFICULT = -2


class Throw(Document):
    """One roll as it is stored and shown."""

    label: str
    working: str
    """The dice, their faces and every DM: `2D6 (3, 4), Forest -4`."""
    total: int


@dataclass
class RecordedDice:
    """A `Roller`, and the record of everything that has been rolled with it."""

    roll: Roller
    thrown: list[Throw] = field(default_factory=list)

    def throw(
        self,
        label: str,
        count: int,
        *modifiers: tuple[str, int],
        sides: int = 6,
        within: range | None = None,
    ) -> int:
        """Roll and record dice with these modifiers. Return the total, kept `within` a range."""
        faces = self._roll_faces(label, count, sides)
        total = Explained().plus(("Dice", sum(faces)), *modifiers)
        if within:
            total = total.brought_to(max(within[0], min(within[-1], total.value)), "table’s end")
        working = [f"{count}D{sides} ({', '.join(map(str, faces))})"]
        working += [f"{name} {value:+}" for name, value in total.parts[1:]]
        return self._record(label, ", ".join(working), total.value)

    def d66(self, label: str) -> int:
        """Roll and record two D6 as tens and units."""
        tens, units = self._roll_faces(label, 2, 6)
        return self._record(label, f"D66 ({tens}, {units})", 10 * tens + units)

    def check(self, label: str, skill: int | None, dm: int, *modifiers: tuple[str, int]) -> int:
        """Roll and record a skill check, and return its total.

        `skill` is None for the unskilled.
        """
        training = ("unskilled", UNSKILLED) if skill is None else ("skill", skill)
        return self.throw(label, 2, training, ("characteristic", dm), *modifiers)

    def _roll_faces(self, label: str, count: int, sides: int) -> list[int]:
        roll = rolling_for(f"“{label}”", self.roll)
        return [roll(sides) for _ in range(count)]

    def _record(self, label: str, working: str, total: int) -> int:
        """Record a roll, and return its total."""
        self.thrown.append(Throw(label=label, working=working, total=total))
        return total
