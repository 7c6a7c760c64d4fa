"""Reading a homebrew ware as a GM types it, alone or as a row of a spreadsheet."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from io import StringIO

from campaign.market.models import Homebrew
from campaign.market.terms import MOST_HOMEBREW
from rules import money
from rules.catalogue import respelt
from rules.errors import Fault, Invalid, refuse
from rules.game import Game
from rules.parsing import Json

MOST_BYTES = 500_000
COLUMNS = {
    "name": ("name", "item", "item name", "ware"),
    "price": ("price", "cost", "price gp", "cost gp", "gp"),
    "shelf": ("shelf", "category"),
    "summary": ("summary", "description"),
    "like": ("works as", "like", "based on"),
    "effects": ("effects", "effect"),
}
UNKNOWN = "?"
TOTALS = ("total", "totals", "subtotal", "grand total", "sum")
LENGTHS = {"name": 120, "shelf": 40, "summary": 250, "effects": 500}
EFFECT = re.compile(r"(?P<before>[+-]\d{1,2})? ?(?:to )?(?P<target>.+?) ?(?P<after>[+-]\d{1,2})?")


@lru_cache(maxsize=2048)  # Every row is compared with the same few hundred names.
def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", respelt(text)))


def read_ware(game: Game, typed: dict[str, str]) -> Homebrew:
    """`typed` holds text by the keys of `COLUMNS`."""
    cells = {key: " ".join(typed.get(key, "").split()) for key in COLUMNS}
    faults = [
        Fault(key, f"The {key} can have at most {most} characters.")
        for key, most in LENGTHS.items()
        if len(cells[key]) > most
    ]
    refuse(faults)
    ware = Homebrew(
        name=cells["name"], summary=cells["summary"], shelf=cells["shelf"] or "Homebrew"
    )
    if not ware.name:
        faults.append(Fault("name", "It needs a name."))
    for key, label, field, read in (
        ("price", "Price", "price", _price),
        ("like", "Works as", "like", _like),
        ("effects", "Effects", "modifiers", _modifiers),
    ):
        try:
            setattr(ware, field, read(game, cells[key]))
        except ValueError as error:
            faults.append(Fault(key, f"{label} “{cells[key][:60]}”: {error}"))
    refuse(faults)
    return ware


def _price(game: Game, text: str) -> int:
    if not (price := money.parse(text)):
        raise ValueError("A price is above zero.")
    return price


def _like(game: Game, text: str) -> Json:
    if not text:
        return {}
    for listing in game.listings:
        is_named = _words(text) in (_words(listing.entry.name), _words(listing.entry.key))
        if is_named and listing.price and game.quote(listing.goods, ()).equippable:
            return listing.goods
    raise ValueError("Name a weapon, a suit of armour or a forcefield from the shop.")


def _modifiers(game: Game, text: str) -> list[tuple[str, int]]:
    names = {_words(label.removeprefix("Skill: ")): key for key, label in game.targets.items()}
    names |= {_words(label): key for key, label in game.targets.items()}
    found = []
    for part in filter(None, map(str.strip, re.split("[,;]", text.replace("−", "-")))):
        read = EFFECT.fullmatch(part)
        if not read or bool(read["before"]) == bool(read["after"]):
            raise ValueError("Write each effect with its sign, as in “+1 Stealth, -2 Charm”.")
        if not (target := names.get(_words(read["target"]).removesuffix(" save"))):
            raise ValueError(f"A sheet has no total or skill called “{read['target']}”.")
        found.append((target, int(read["before"] or read["after"])))
    return found


def read_csv(game: Game, text: str) -> tuple[list[Homebrew], list[str]]:
    """Every row and the headings that mean nothing here, or else every fault.

    Anything above the headings is taken for a title.
    """
    if "\x00" in text:
        raise Invalid("That is not a CSV file. Save the spreadsheet as CSV first.")
    wares: dict[str, Homebrew] = {}
    faults: list[str] = []
    ignored: list[str] = []
    for line, typed in _rows(text):
        ignored = [
            heading.removeprefix(UNKNOWN) for heading in typed if heading.startswith(UNKNOWN)
        ]
        if _words(typed.get("name", "")) in TOTALS:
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


def _rows(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """The separator is whichever one shows a row of headings."""
    keys = {alias: key for key, aliases in COLUMNS.items() for alias in aliases}
    for separator in ",;\t|":
        reader = csv.reader(
            StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
        )
        headings: list[str] = []
        try:
            for row in reader:
                named = [keys.get(_words(cell), UNKNOWN + cell.strip()) for cell in row]
                if {"name", "price"} <= {*named}:
                    if twice := {key for key in COLUMNS if named.count(key) > 1}:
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
