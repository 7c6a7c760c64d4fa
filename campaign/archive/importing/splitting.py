"""Reading an export as a stream, into a file for each section. Little of it is ever in memory."""

import codecs
import json
import pickle
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

import ijson

from campaign.archive.services.batches import BATCH
from campaign.core.export.error_locations import fault_at
from campaign.core.export.sections import FORMAT, all_sections
from campaign.core.limits import MB
from rules.errors import Invalid

MOST_ROWS = 700_000
"""Ten times those of a campaign of 500 sessions."""
MOST_IN_A_ROW = 4 * MB
MOST_VALUES_IN_A_ROW = 200_000
DEEPEST = 32
NO_FORMAT = "That is not a Shore Leave export: it has no format number."
RETIRED = "people"
"""A section that only older files have. `saved_npcs` rewrites it."""
NESTING = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


class Spool:
    """One section's rows as the file had them, in batches, in a file that only this writes."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.count = 0
        file.write_bytes(b"")

    def add(self, batch: list[Any]) -> None:
        """Append a batch of rows to the file."""
        self.count += len(batch)
        with self.file.open("ab") as file:
            pickle.dump(batch, file)

    def __iter__(self) -> Iterator[list[Any]]:
        with self.file.open("rb") as file:
            while file.peek(1):
                yield pickle.load(file)


def split(file: IO[bytes], folder: Path, on_read: Callable[[int], None]) -> dict[str, Spool]:
    """Check the outline of an export, and spool its rows. `on_read` hears how many bytes are in."""
    try:
        return Splitter(file, folder, on_read).split()
    except (ijson.JSONError, UnicodeError) as error:
        said = error.args[0].decode(errors="replace") if type(error.args[0]) is bytes else error
        cause = str(said).splitlines()[0].rstrip(".")
        if "EOF" in cause or "truncated" in cause:
            raise Invalid(
                f"The file is cut short: its JSON stops after {file.tell():,} bytes. "
                "Download or copy it again."
            ) from None
        raise Invalid(f"That is not an export, because it is not JSON: {cause}.") from None


class Splitter:
    """Parses an export as a stream, and writes each section's rows to its own `Spool`."""

    def __init__(self, file: IO[bytes], folder: Path, on_read: Callable[[int], None]) -> None:
        self.file = file
        self.folder = folder
        self.on_read = on_read
        encoding = json.detect_encoding(file.read(4))
        file.seek(0)
        self.text = codecs.getreader(encoding)(file)
        self.rows = 0
        self.row_start = 0
        self.events = ijson.basic_parse(self, use_float=True)
        self.spools: dict[str, Spool] = {}
        self.first_fault: Invalid | None = None
        """The first section that is wrong. It is told only if the format is ours."""

    def read(self, size: int) -> bytes:
        """Give the parser more of the file, unless that would make one row too large."""
        if self.file.tell() - self.row_start > MOST_IN_A_ROW:
            raise Invalid(f"A row of an export can be at most {MOST_IN_A_ROW // MB} MB.")
        self.on_read(self.file.tell())
        return self.text.read(size, size).encode()

    def split(self) -> dict[str, Spool]:
        """Read the whole file, and return each section's spool by name."""
        if next(self.events)[0] != "start_map":
            raise Invalid(NO_FORMAT)
        has_format = False
        for event, name in self.events:
            if event != "map_key":
                continue
            if name == "character":
                raise Invalid("That is the export of one character, not of a campaign.")
            if name == "format":
                _require_our_format(self._build_row(next(self.events)))
                has_format = True
            else:
                self._spool_section(name)
        if not has_format:
            raise Invalid(NO_FORMAT)
        if self.first_fault:
            raise self.first_fault
        for name in sorted(all_sections().keys() - self.spools.keys()):
            if not all_sections()[name].is_new:
                raise fault_at(name, None, "", "This section is missing.")
        return self.spools

    def _spool_section(self, name: str) -> None:
        """Read the section that the parser has reached, and spool its rows."""
        first = next(self.events)
        is_list = first[0] == "start_array" and name != "campaign"
        if name not in (*all_sections(), RETIRED):
            self.first_fault = self.first_fault or fault_at(
                name[:40], None, "", "There is no such section."
            )
        elif not is_list and name != "campaign":
            self.first_fault = self.first_fault or fault_at(name, None, "", "Expected a list.")
        batches = self._batches(name) if is_list else [[self._build_row(first)]]
        if not self.first_fault:
            self.spools[name] = Spool(self.folder / name)
        for batch in batches:
            if not self.first_fault:
                self.spools[name].add(batch)

    def _batches(self, name: str) -> Iterator[list[Any]]:
        """Yield the rows of a list in batches, which are shorter if the rows are large."""
        batch: list[Any] = []
        start = self.file.tell()
        for event in self.events:
            if event[0] == "end_array":
                break
            if event[0] != "start_map" and not self.first_fault:
                row = self.spools[name].count + len(batch) + 1
                raise fault_at(name, row, "", "Expected an object.")
            batch.append(self._build_row(event))
            if len(batch) == BATCH or self.file.tell() - start > MB:
                yield batch
                batch = []
                start = self.file.tell()
        yield batch

    def _build_row(self, first: tuple[str, Any]) -> Any:
        """Return the row that starts with this parser event, unless it is past a limit."""
        self.rows += 1
        if self.rows > MOST_ROWS:
            raise Invalid(f"An export can have at most {MOST_ROWS:,} rows.")
        builder = ijson.ObjectBuilder()
        depth = 0
        for event, value in chain([first], islice(self.events, MOST_VALUES_IN_A_ROW)):
            builder.event(event, value)
            depth += NESTING.get(event, 0)
            if not depth:
                self.row_start = self.file.tell()
                return builder.value
            if depth > DEEPEST:
                raise Invalid("That is not an export: it is nested too deeply.")
        raise Invalid(f"A row of an export can have at most {MOST_VALUES_IN_A_ROW:,} values.")


def _require_our_format(found: Any) -> None:
    """Refuse a file whose format number is not the one that this version reads."""
    if found != FORMAT or type(found) is not int:
        raise Invalid(
            f"That file is in format {json.dumps(found)[:20]}, and this site reads format "
            f"{FORMAT}. If it comes from a newer Shore Leave, upgrade this site first."
        )
