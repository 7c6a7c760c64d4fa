"""Reading a list of homebrew wares, as a spreadsheet saves it."""

import csv
import re
from collections.abc import Iterator
from io import StringIO

from campaign.market.homebrew import columns_of, read_ware
from campaign.market.models import Homebrew
from campaign.market.terms import MOST_HOMEBREW
from rules.catalogue import words
from rules.errors import Invalid
from rules.game import Game

MOST_BYTES = 500_000
UNKNOWN = "?"
TOTALS = ("total", "totals", "subtotal", "grand total", "sum")


def read_csv(game: Game, text: str) -> tuple[list[Homebrew], list[str]]:
    """Every row and the headings that mean nothing here, or else every fault.

    Anything above the headings is taken for a title.
    """
    if "\x00" in text:
        raise Invalid("That is not a CSV file. Save the spreadsheet as CSV first.")
    wares: dict[str, Homebrew] = {}
    faults: list[str] = []
    ignored: list[str] = []
    for line, typed in _rows(text, columns_of(game)):
        ignored = [
            heading.removeprefix(UNKNOWN) for heading in typed if heading.startswith(UNKNOWN)
        ]
        if words(typed.get("name", "")) in TOTALS:
            continue
        try:
            ware = read_ware(game, typed)
            if wares.setdefault(ware.name.casefold(), ware) is not ware:
                raise Invalid(f"{ware} is listed twice.")
        except Invalid as error:
            faults.append(f"Line {line}: {error}")
        if len(wares) + len(faults) > MOST_HOMEBREW:
            raise Invalid(f"A list can have at most {MOST_HOMEBREW} wares.")
    if faults or not wares:
        raise Invalid(*faults[:30] or ["There are no wares under the headings."])
    return list(wares.values()), [heading for heading in ignored if heading]


def _rows(text: str, columns: dict[str, tuple[str, ...]]) -> Iterator[tuple[int, dict[str, str]]]:
    """The separator is whichever one shows a row of headings."""
    keys = {alias: key for key, aliases in columns.items() for alias in aliases}
    for separator in ",;\t|":
        reader = csv.reader(
            StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
        )
        headings: list[str] = []
        try:
            for row in reader:
                named = [keys.get(words(cell), UNKNOWN + cell.strip()) for cell in row]
                if {"name", "price"} <= {*named}:
                    if twice := {key for key in columns if named.count(key) > 1}:
                        raise Invalid(f"Line {reader.line_num} has two columns for {min(twice)}.")
                    headings = named
                elif headings and any(map(str.strip, row)):
                    if any(map(str.strip, row[len(headings) :])):
                        said = f"has more cells than headings. Put quotes round any “{separator}”."
                        raise Invalid(f"Line {reader.line_num} {said}")
                    yield (
                        reader.line_num,
                        _tidied(dict(zip(headings, row, strict=False)), separator),
                    )
        except csv.Error as error:
            if headings:
                raise Invalid(f"Line {reader.line_num} cannot be read: {error}.") from None
        if headings:
            return
    raise Invalid("No row has the headings Name and Price.")


def _tidied(cells: dict[str, str], separator: str) -> dict[str, str]:
    """A spreadsheet may add a currency sign and, unless it is the separator, a decimal comma."""
    price = cells["price"] = cells.get("price", "").strip("$£€ \xa0")
    if separator != "," and re.fullmatch(r"[\d. \xa0]+,\d\d?", price):
        cells["price"] = price.replace(".", "").replace(",", ".")
    return cells
