"""Numbers that remember where they came from."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import floor
from typing import Any, NamedTuple, Self


class Part(NamedTuple):
    label: str
    value: int


@dataclass(frozen=True)
class Explained:
    """A total that is always the sum of its labelled parts."""

    parts: tuple[Part, ...] = ()

    @classmethod
    def of(cls, *parts: tuple[str, int]) -> Self:
        """Return the total of these parts. Parts of zero are left out, except the first."""
        return cls(tuple([Part(*part) for at, part in enumerate(parts) if part[1] or not at]))

    @classmethod
    def merged(cls, parts: Iterable[tuple[str, int]]) -> Self:
        """Return the total of these parts, with those of the same label joined into one."""
        totals: Counter[str] = Counter()
        for label, value in parts:
            totals[label] += value
        return cls.of(*totals.items())

    @classmethod
    def rounded_down(cls, parts: Iterable[tuple[str, Fraction]]) -> Self:
        """Return the total of exact parts, rounded down once.

        Their fractions make a part of their own.
        """
        exact = [(label, value) for label, value in parts if value]
        whole = cls(tuple(Part(label, floor(value)) for label, value in exact))
        return whole.brought_to(floor(sum(value for _, value in exact)), "Fractions")

    @property
    def value(self) -> int:
        return sum([part.value for part in self.parts])

    def plus(self, *parts: tuple[str, int]) -> Self:
        """Return the total with these further parts, leaving out any of zero."""
        more = [Part(*part) for part in parts if part[1]]
        return type(self)((*self.parts, *more)) if more else self

    def brought_to(self, value: int, label: str) -> Self:
        """Return the total with one more part that makes it `value`, as for a cap."""
        return self.plus((label, value - self.value))

    def halved(self, why: str) -> "Explained":
        """Return the total halved and rounded up, with `why` as the label of the difference."""
        return self.brought_to(-(-self.value // 2), why)

    def at_least(self, minimum: int) -> Self:
        """Return the total, raised to the minimum if it is below."""
        return self.brought_to(max(minimum, self.value), f"Minimum of {minimum}")

    def as_json(self) -> dict[str, Any]:
        return {"value": self.value, "parts": [part._asdict() for part in self.parts]}
