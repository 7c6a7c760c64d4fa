"""Reading a list of homebrew wares, as a spreadsheet saves it."""

import csv
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from io import StringIO
from itertools import zip_longest
from typing import NamedTuple

from django.utils.text import Truncator

from campaign.market.models import Homebrew
from campaign.market.services.homebrew import columns_of, read_ware
from campaign.market.services.running_the_shop import MOST_HOMEBREW
from rules.catalogue import words
from rules.errors import Fault, Invalid
from rules.game import Game, coin_of

MOST_BYTES = 500_000
ENCODINGS = {
    "utf-8-sig": "CSV UTF-8",
    "utf-16": "Unicode text (UTF-16)",
    "cp1252": "Windows, Western European (1252)",
    "cp1250": "Windows, Central European (1250)",
    "cp1251": "Windows, Cyrillic (1251)",
    "cp1253": "Windows, Greek (1253)",
    "cp1254": "Windows, Turkish (1254)",
    "cp1257": "Windows, Baltic (1257)",
    "mac-roman": "Macintosh (Mac Roman)",
    "cp850": "MS-DOS (850)",
}
SAVE_AS = "Save the spreadsheet as “CSV UTF-8”, or choose how this file was saved."
TOTALS = ("total", "totals", "subtotal", "grand total")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def __str__(self) -> str:
        text = ", ".join(filter(None, map(str.strip, self.cells)))
        return f"Line {self.line}, “{Truncator(text).chars(60)}”"


def decode(file: bytes, encoding: str) -> str:
    """Return a file's text, or refuse it if it is not in the encoding that was chosen."""
    try:
        return file.decode(encoding)
    except UnicodeError:
        raise Invalid(Fault("file", f"That is not {ENCODINGS[encoding]}. {SAVE_AS}")) from None


def read_csv(
    game: Game, text: str, existing: Collection[Homebrew] = ()
) -> tuple[list[Homebrew], list[str]]:
    """Return the wares, and a line on each row or column left out; or refuse with the faults.

    A ware that already exists keeps whatever the list has no column for.
    """
    if "\x00" in text:
        raise Invalid(f"That is not a CSV file. {SAVE_AS}")
    wares: dict[str, Homebrew] = {}
    faults: list[str] = []
    left_out: list[str] = []
    for row, typed in _records(text, columns_of(game), left_out):
        if _is_a_total(game, typed, wares.values()):
            left_out.append(f"{row}: a total")
            continue
        try:
            ware = read_ware(game, typed, existing)
            if wares.setdefault(ware.name.casefold(), ware) is not ware:
                raise Invalid(f"{ware} is listed twice.")
        except Invalid as error:
            faults.append(f"Line {row.line}: {error}")
        if len(wares) + len(faults) > MOST_HOMEBREW:
            raise Invalid(f"A list can have at most {MOST_HOMEBREW} wares.")
    if faults or not wares:
        raise Invalid(*faults[:30] or ["There are no wares under the headings."])
    return list(wares.values()), list(dict.fromkeys(left_out))


def _is_a_total(game: Game, typed: dict[str, str], above: Collection[Homebrew]) -> bool:
    """Say whether the row is a total. “Sum” may name a ware, unless it adds up the prices above."""
    name = words(typed["name"])
    if name != "sum":
        return name in TOTALS
    try:
        return len(above) > 1 and coin_of(game).parse(typed["price"]) == sum(w.price for w in above)
    except ValueError:
        return True


def _records(
    text: str, columns: dict[str, tuple[str, ...]], left_out: list[str]
) -> Iterator[tuple[Row, dict[str, str]]]:
    """Yield each row under the headings, with its cells by key. Note the rest in `left_out`."""
    keys = {alias: key for key, aliases in columns.items() for alias in aliases}
    separator = _separator(text, keys)
    headings: list[str | None] = []
    for row in _rows(text, separator):
        if len(left_out) > MOST_HOMEBREW:
            raise Invalid(f"A list can have at most {MOST_HOMEBREW} titles and other columns.")
        if found := _headings(row, keys):
            headings = found
            if twice := [key for key in columns if headings.count(key) > 1]:
                raise Invalid(f"Line {row.line} has two columns for {twice[0]}.")
            left_out += [
                f"The column “{cell.strip()[:60]}”"
                for key, cell in zip(headings, row.cells, strict=True)
                if cell.strip() and not key
            ]
        elif not headings:
            left_out.append(f"{row}: above the headings")
        elif any(map(str.strip, row.cells[len(headings) :])):
            said = f"has more cells than headings. Put quotes round any “{separator}”."
            raise Invalid(f"Line {row.line} {said}")
        else:
            cells = zip_longest(headings, row.cells, fillvalue="")
            yield row, _tidied({key: cell for key, cell in cells if key}, separator)


def _separator(text: str, keys: dict[str, str]) -> str:
    """Return whichever separator shows a row of headings."""
    for separator in ",;\t|":
        with suppress(Invalid):
            if any(_headings(row, keys) for row in _rows(text, separator)):
                return separator
    raise Invalid("No row has the headings Name and Price.")


def _rows(text: str, separator: str) -> Iterator[Row]:
    """Yield the rows that are not empty."""
    reader = csv.reader(
        StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield Row(reader.line_num, cells)
    except csv.Error as error:
        raise Invalid(f"Line {reader.line_num} cannot be read: {error}.") from None


def _headings(row: Row, keys: dict[str, str]) -> list[str | None]:
    """Return the key of each column, or nothing if this is not a row of headings."""
    found = [keys.get(words(cell)) for cell in row.cells]
    return found if "name" in found and "price" in found else []


def _tidied(cells: dict[str, str], separator: str) -> dict[str, str]:
    """Return the cells without any currency sign or decimal comma in the price."""
    price = cells["price"] = cells.get("price", "").strip("$£€ \xa0")
    if separator != "," and re.fullmatch(r"[\d. \xa0]+,\d\d?", price):
        cells["price"] = price.replace(".", "").replace(",", ".")
    return cells
