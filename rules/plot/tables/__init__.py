"""The tables that people, jobs and rumours are rolled on. Their lines are in the files beside this.

A table has lines for `any` game, and may have more for a `light` one and for a `grim` one.
"""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files

Tables = Mapping[str, Sequence[str]]
"""The lines of each table, by its key."""


@dataclass(frozen=True)
class Table:
    key: str
    title: str
    hint: str
    """How to write a line."""
    longest: int
    """The most characters in a line."""
    any: str
    light: str = ""
    grim: str = ""
    parts: int = 1
    """How many parts a line has, with a bar between them."""
    has_blanks: bool = False

    def lines(self, is_grim: bool) -> list[str]:
        """Return its lines for a grim game, or for a light one."""
        return (self.any + (self.grim if is_grim else self.light)).splitlines()


TABLES = {
    key: Table(key, **fields)
    for name in ("jobs", "rumours", "people", "names")
    for key, fields in tomllib.loads((files(__name__) / f"{name}.toml").read_text("utf-8")).items()
}


def standard_tables(is_grim: bool = False) -> Tables:
    """Return every table as it is before a campaign rewrites it."""
    return {key: table.lines(is_grim) for key, table in TABLES.items()}
