"""English that every game's messages need."""

from collections.abc import Iterable


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"


def listed(names: Iterable[object]) -> str:
    """Return the names as `A, B and C`."""
    *most, last = map(str, names)
    return f"{', '.join(most)} and {last}" if most else last
