"""Reading the rows of a roll table, as people type them or paste them from a spreadsheet."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress
from io import StringIO
from itertools import pairwise
from typing import NamedTuple

from rules.catalogue import words
from rules.dice import Roller

MOST_ROWS = 500
LONGEST_RESULT = 500
NUMBERED = re.compile(
    r"\W{0,3}?(?P<first>\d{1,4})(?:\.0)?(?: ?(?:[-–—]|to|or) ?(?P<last>\d{1,4}))?\"?"
    r"(?P<separator> ?[\t|;,] *|[.:)] +|:| [-–—] | +|$)(?P<text>.*)",
    re.DOTALL,
)
NUMBERED_LAST = re.compile(
    r"(?P<text>.+)(?P<separator>[\t;,])(?P<faces>\d+(?:[-–]\d+)?)", re.DOTALL
)
MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
READ_AS_A_DATE = re.compile(rf"(\d+[- ]{MONTH}|{MONTH}[- ]\d+|\d+[/.-]\d+[/.-]\d+)\b", re.I)
D66 = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]


class Row(NamedTuple):
    first: int
    last: int
    text: str

    def __str__(self) -> str:
        faces = f"{self.first}-{self.last}" if self.last > self.first else self.first
        return f"{faces} | {self.text}"


class Throw(NamedTuple):
    """The dice that a table is rolled with. A d66 is two d6, read as tens and units."""

    dice: int
    sides: int
    is_d66: bool = False

    def __str__(self) -> str:
        return "d66" if self.is_d66 else f"{self.dice}d{self.sides}"

    def roll(self, roll: Roller) -> int:
        faces = [roll(self.sides) for _ in range(self.dice)]
        return 10 * faces[0] + faces[1] if self.is_d66 else sum(faces)


class _Line(NamedTuple):
    number: int
    text: str
    numbered: re.Match[str] | None


def read_rows(text: str, title: str = "") -> tuple[Throw, list[Row]]:
    """Return a table's dice and rows, or raise `ValueError` with the line at fault.

    Lines with no numbers are equally likely. A title, headings and empty rows are passed over.
    """
    lines = _with_numbers_first(_lines_of(text))
    if len(lines) > MOST_ROWS + 10:
        raise ValueError(f"A table has at most {MOST_ROWS} rows.")
    if _is_numbered(lines):
        start = next(at for at, line in enumerate(lines) if line.numbered or _is_a_date(line))
        lines = lines[start:]
        rows = [_numbered_row(line) for line in lines]
    else:
        lines = _without_title(lines, title)
        rows = [Row(at, at, _result(line.text, "\t")) for at, line in enumerate(lines, 1)]
    if not 2 <= len(rows) <= MOST_ROWS:
        raise ValueError(f"A table has 2 to {MOST_ROWS} rows, one to a line.")
    for line, row in zip(lines, rows, strict=True):
        if not 0 < len(row.text) <= LONGEST_RESULT:
            raise ValueError(f"Line {line.number} needs a result of 1 to {LONGEST_RESULT} letters.")
    return _throw_for(rows, lines), rows


def _lines_of(text: str) -> list[_Line]:
    """Return the lines that hold any words. A spreadsheet's cell in quotes may span several."""
    found = []
    number = 1
    for whole in re.findall(r'(?:(?<![^\n\t;,])"(?:[^"]|"")*"(?![^\n\t;,])|[^\n])*\n?', text):
        if re.search(r"[^\s|;,:\"*_=+`-]", whole):
            line = whole.replace("\xa0", " ").strip("\ufeff \n\t|;,")
            found.append(_Line(number, line, NUMBERED.fullmatch(line)))
        number += whole.count("\n")
    return found


def _with_numbers_first(lines: list[_Line]) -> list[_Line]:
    """Return the lines with a last column of faces, if they have one, moved to the front."""
    turned = [_turned(line) for line in lines]
    starts = [line.numbered["first"].lstrip("0") for line in turned if line.numbered]
    is_last = _is_numbered(turned) and starts[0] == "1" and not _is_numbered(lines)
    return turned if is_last else lines


def _turned(line: _Line) -> _Line:
    """Return a line with any faces in its last column moved to the front."""
    end = NUMBERED_LAST.fullmatch(line.text)
    text = end.expand(r"\g<faces>\g<separator>\g<text>") if end else line.text
    return _Line(line.number, text, NUMBERED.fullmatch(text) if end else None)


def _is_a_date(line: _Line) -> bool:
    return bool(READ_AS_A_DATE.match(line.text))


def _is_numbered(lines: Sequence[_Line]) -> bool:
    """Say whether the lines start with faces of dice, and not with counts such as "3 goblins"."""
    numbered = [line.numbered for line in lines if line.numbered]
    if 2 * (len(numbered) + sum(map(_is_a_date, lines))) < len(lines) or len(numbered) < 2:
        return False
    if any(each["last"] or each["separator"].strip(" ") for each in numbered):
        return True
    firsts = [int(each["first"]) for each in numbered]
    return firsts[1] == firsts[0] + 1


def _numbered_row(line: _Line) -> Row:
    if _is_a_date(line):
        raise ValueError(
            f"Line {line.number} starts with a date. The spreadsheet took a range such as 1-3 for "
            "one: make that column text, and paste again."
        )
    if not (found := line.numbered):
        raise ValueError(f"Line {line.number} has no number. Number every row, or none.")
    first, last = (
        100 if n == "00" else int(n) for n in (found["first"], found["last"] or found["first"])
    )
    return Row(first, last, _result(found["text"], found["separator"].strip(" ")))


def _result(text: str, separator: str) -> str:
    """Return what is in a row's cells as one line of text, without a spreadsheet's quotes."""
    cells = [text]
    if separator in ("\t", ";", ","):
        with suppress(csv.Error):
            cells = next(csv.reader(StringIO(text), delimiter=separator, strict=True), [])
    joiner = " · " if separator == "\t" else f"{separator} "
    return joiner.join(filter(None, (" ".join(cell.split()) for cell in cells)))


def _without_title(lines: list[_Line], title: str) -> list[_Line]:
    """Return unnumbered lines without any title and heading above them, or bullets before them."""
    for at, (line, below) in enumerate(pairwise(lines)):
        is_named = words(line.text) == words(title)
        is_set_apart = below.number > line.number + 1 or _is_a_heading(below)
        if _is_a_heading(line) or (is_named and is_set_apart):
            continue
        if is_named:
            raise ValueError(
                f"Line {line.number} is the table’s name. If it is a title, delete it. If it is a "
                "result, number the rows."
            )
        if at == 0 and _stands_alone(lines):
            raise ValueError(
                f"Line {line.number} stands apart. If it is a title, delete it. If it is a result, "
                "delete the empty line under it."
            )
        return [each._replace(text=re.sub(r"^[-*•] +", "", each.text)) for each in lines[at:]]
    return []


def _stands_alone(lines: Sequence[_Line]) -> bool:
    """Say whether the only gap among several lines is the one after the first."""
    gaps = [b.number > a.number + a.text.count("\n") + 1 for a, b in pairwise(lines)]
    return len(gaps) > 1 and gaps[0] and not any(gaps[1:])


def _is_a_heading(line: _Line) -> bool:
    is_marked = line.text.endswith(":") or line.text.startswith("# ")
    return is_marked or words(line.text) in ("result", "results")


def _throw_for(rows: Sequence[Row], lines: Sequence[_Line]) -> Throw:
    """Return the dice whose faces these rows cover, once each and in order."""
    low = rows[0].first
    high = rows[-1].last
    throw = Throw(2, 6, is_d66=True) if (low, high) == (11, 66) else Throw(low, high // (low or 1))
    faces = D66 if throw.is_d66 else range(low, high + 1)
    due = low
    for line, row in zip(lines, rows, strict=True):
        if row.first != due or row.last < row.first:
            raise ValueError(f"Line {line.number} should start at {due}, and count upwards.")
        due = next((face for face in faces if face > row.last), row.last + 1)
    if not (throw.is_d66 or (1 <= low <= 10 and high == low * throw.sides)):
        raise ValueError(f"No dice give {low} to {high}. Start at 1, or as in 2 to 12 for 2d6.")
    return throw
