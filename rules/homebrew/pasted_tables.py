"""Reading a table that was pasted from a spreadsheet, a document or a CSV file."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.catalogue import words

SEPARATORS = "\t|;, "


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


def rows_under_headings(
    text: str, columns: Mapping[str, Sequence[str]], needed: Sequence[str]
) -> list[Row]:
    """Return each row under the headings, with its cells by column, or raise `ValueError`.

    `columns` has the headings that each column may have, as `words`. A title above the headings,
    empty rows and a ruled line are passed over.
    """
    keys = {heading: key for key, headings in columns.items() for heading in headings}
    for separator in SEPARATORS:
        lines = list(_cells_by_line(text, separator))
        for at, (line, cells) in enumerate(lines):
            if {*needed} <= {keys.get(words(cell)) for cell in cells}:
                headings = _headings(line, cells, keys)
                return [_row(*each, headings, separator) for each in lines[at + 1 :]]
    names = " and ".join(f"“{columns[key][0]}”" for key in needed)
    raise ValueError(f"No line has the headings {names}.")


def _cells_by_line(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the number and the cells of each line that has any words or figures."""
    reader = csv.reader(text.splitlines(), delimiter=separator, skipinitialspace=True)
    for cells in reader:
        if any(map(words, cells)):
            yield reader.line_num, [cell.strip() for cell in cells]


def _headings(line: int, cells: list[str], keys: Mapping[str, str]) -> list[str]:
    """Return the key of each column, or "" for one with no heading."""
    found: list[str] = []
    for cell in cells:
        key = keys.get(words(cell), "")
        if cell and not key:
            raise ValueError(f"Line {line}: there is no column called “{cell[:40]}”.")
        if key and key in found:
            raise ValueError(f"Line {line} has two columns for “{cell[:40]}”.")
        found.append(key)
    return found


def _row(line: int, cells: list[str], headings: list[str], separator: str) -> Row:
    """Return a line's cells by column, or refuse a cell that is under no heading."""
    if any(cell for at, cell in enumerate(cells) if at >= len(headings) or not headings[at]):
        hint = " Take the commas out of its numbers." if separator == "," else ""
        raise ValueError(f"Line {line} has a cell under no heading.{hint}")
    return Row(line, dict.fromkeys(headings, "") | dict(zip(headings, cells, strict=False)))
