"""The ways in which the rules and the services refuse something."""

from collections.abc import Iterable
from typing import NamedTuple


class Fault(NamedTuple):
    """One thing wrong with some input, and the field that it is about ("" for the whole)."""

    field: str
    message: str


class Invalid(Exception):
    """Input that breaks the rules, with all of its faults at once."""

    def __init__(self, *faults: Fault | str) -> None:
        self.faults = [Fault("", fault) if isinstance(fault, str) else fault for fault in faults]
        super().__init__(" ".join(fault.message for fault in self.faults))


def refuse(faults: Iterable[Fault]) -> None:
    """Raise `Invalid` if there are any faults."""
    if found := list(faults):
        raise Invalid(*found)


class Conflict(Exception):
    """A sound request that the state of things rules out: too little money, or the wrong turn."""
