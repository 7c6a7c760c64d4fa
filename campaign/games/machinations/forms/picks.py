"""Lists of things to pick, which the builder, the workshop and the bestiary all show."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rules.catalogue import Entry
from rules.parsing import Json


class PickRow(NamedTuple):
    """Something that can be picked: with a tick box if `most` is 1, or else with a counter."""

    field: str
    name: str
    entry: Entry
    value: Any
    least: int = 0
    most: int = 1
    note: str = ""
    tags: str = ""


def typed_picks(data: Mapping[str, Any], prefix: str) -> Json:
    """Return what was typed in each field named `prefix.key`, by key, unless blank or 0."""
    return {
        name.removeprefix(f"{prefix}."): typed
        for name, value in data.items()
        if name.startswith(f"{prefix}.") and (typed := str(value).strip()) not in ("", "0")
    }
