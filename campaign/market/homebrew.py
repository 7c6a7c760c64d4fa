"""Reading a homebrew ware as a GM types it, alone or as a row of a spreadsheet."""

import csv
import re
from collections.abc import Iterator
from io import StringIO

from campaign import games
from campaign.games.forms import WareForm
from campaign.market.models import Homebrew
from campaign.market.terms import MOST_HOMEBREW
from rules.catalogue import words
from rules.errors import Fault, Invalid, refuse
from rules.game import Game, coin_of
from rules.parsing import Json

MOST_BYTES = 500_000
COLUMNS = {
    "name": ("name", "item", "item name", "ware"),
    "price": ("price", "cost"),
    "shelf": ("shelf", "category"),
    "summary": ("summary", "description"),
    "effects": ("effects", "effect"),
}
UNKNOWN = "?"
TOTALS = ("total", "totals", "subtotal", "grand total", "sum")
LENGTHS = {"name": 120, "shelf": 40, "summary": 250, "effects": 500}
OTHER_LENGTH = 120
EFFECT = re.compile(r"(?P<before>[+-]\d{1,2})? ?(?:to )?(?P<target>.+?) ?(?P<after>[+-]\d{1,2})?")


def workings(game: Game, cells: dict[str, str] | None = None) -> WareForm:
    return games.get(game.key).WareForm(game, data=cells)


def read_ware(game: Game, typed: dict[str, str]) -> Homebrew:
    """`typed` holds text by the keys of `_columns`."""
    cells = {key: " ".join(typed.get(key, "").split()) for key in _columns(game)}
    faults = [
        Fault(key, f"The {key} can have at most {most} characters.")
        for key, text in cells.items()
        if len(text) > (most := LENGTHS.get(key, OTHER_LENGTH))
    ]
    refuse(faults)
    ware = Homebrew(
        name=cells["name"], summary=cells["summary"], shelf=cells["shelf"] or "Homebrew"
    )
    if not ware.name:
        faults.append(Fault("name", "It needs a name."))
    for key, label, field, read in (
        ("price", "Price", "price", _price),
        ("effects", "Effects", "modifiers", _modifiers),
    ):
        try:
            setattr(ware, field, read(game, cells[key]))
        except ValueError as error:
            faults.append(Fault(key, f"{label} “{cells[key][:60]}”: {error}"))
    form = workings(game, cells)
    for key, errors in form.errors.items():
        faults.append(Fault(key, f"{form[key].label} “{cells[key][:60]}”: {errors[0]}"))
    refuse(faults)
    ware.like = form.goods
    return ware


def read_json(game: Game, sent: Json) -> Homebrew:
    columns = _columns(game)
    for key, value in sent.items():
        if key not in columns:
            raise Invalid(f"A ware's fields are {', '.join(columns)}.")
        if not isinstance(value, str | int | float) or not str(value).isprintable():
            raise Invalid(Fault(key, "Send a number, or one line of text."))
    return read_ware(game, {key: str(value) for key, value in sent.items()})


def _columns(game: Game) -> dict[str, tuple[str, ...]]:
    """What a spreadsheet may call each column. A price's heading may name its currency."""
    units = [words(name) for name in (coin_of(game).unit, coin_of(game).name)]
    prices = [
        f"{each} {unit}".strip() for each in ("", *COLUMNS["price"], "price in") for unit in units
    ]
    own = games.get(game.key).WareForm.headings
    return {**COLUMNS, **own, "price": (*COLUMNS["price"], *prices)}


def _price(game: Game, text: str) -> int:
    if not (price := coin_of(game).parse(text)):
        raise ValueError("A price is above zero.")
    return price


def _modifiers(game: Game, text: str) -> list[tuple[str, int]]:
    names = {words(label.removeprefix("Skill: ")): key for key, label in game.targets.items()}
    names |= {words(label): key for key, label in game.targets.items()}
    found = []
    for part in filter(None, map(str.strip, re.split("[,;]", text.replace("−", "-")))):
        read = EFFECT.fullmatch(part)
        if not read or bool(read["before"]) == bool(read["after"]):
            example = workings(game).example_effects
            raise ValueError(f"Write each effect with its sign, as in “{example}”.")
        if not (target := names.get(words(read["target"]).removesuffix(" save"))):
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
    for line, typed in _rows(text, _columns(game)):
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
