"""One line of the benchmark's report."""

from typing import NamedTuple


class Figure(NamedTuple):
    """A measurement and, in `most`, its target if it has one."""

    what: str
    value: float
    unit: str = ""
    most: float | None = None

    @property
    def is_met(self) -> bool:
        return self.most is None or self.value <= self.most

    def __str__(self) -> str:
        value = f"{self.value:,.2f}".removesuffix(".00")
        line = f"{self.what:<48}{value:>9} {self.unit:<7}"
        if self.most is None:
            return line
        return f"{line} {'meets' if self.is_met else 'MISSES'} {self.most:g}"
