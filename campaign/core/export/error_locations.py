"""Saying where in an imported file something is wrong."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from rules.errors import Conflict, Fault, Invalid
from rules.parsing import MESSAGES

LONGEST = 400


def fault_at(section: str, row: int | None, field: str, why: str) -> Invalid:
    """Return a refusal that names a section, row and field. Rows count from 1, as ids do."""
    where = [section, f"row {row}" if row and section != "campaign" else "", field]
    return Invalid(Fault(section, f"{' › '.join(filter(None, where))}: {why}"[:LONGEST]))


@contextmanager
def locating_faults(section: str, row: int | None = None, field: str = "") -> Iterator[None]:
    """Turn a failure to read a value inside the block into a refusal that names this place.

    An error that bad data cannot cause, such as an `AttributeError`, is left to be logged.
    """
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        steps = (f"no. {at + 1}" if isinstance(at, int) else at for at in first["loc"])
        ours = MESSAGES.get(first["type"], "").replace("Enter", "Expected")
        why = ours.format_map(first.get("ctx", {})) or first["msg"].removeprefix("Value error, ")
        path = " › ".join(filter(None, [field, *steps]))
        raise fault_at(section, row, path, f"{why}.") from None
    except (Invalid, Conflict) as error:
        raise fault_at(section, row, field, str(error)) from None
    except KeyError as error:
        raise fault_at(section, row, field, f"{error} is missing or unknown.") from None
    except (ArithmeticError, LookupError, StopIteration, TypeError, ValueError) as error:
        raise fault_at(section, row, field, f"This makes no sense ({error}).") from None
