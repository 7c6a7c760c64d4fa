"""From a file to rows in which every column has a value that it can hold. Nothing here writes."""

import json
import re
from datetime import UTC, datetime
from functools import cache
from typing import IO, Annotated, Any, Literal

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from pydantic import (
    AfterValidator,
    AwareDatetime,
    Base64Bytes,
    BaseModel,
    ConfigDict,
    Field,
    create_model,
)
from pydantic_core import from_json

from campaign.archive.places import fault_at, place, require
from campaign.archive.sections import FORMAT, SECTIONS, Rows, Section
from rules.errors import Invalid
from rules.parsing import Json

MOST_MEGABYTES = 30
"""With a form around it, that still fits the 32 MB of a request."""
MOST_ROWS = 200_000
LONGEST_TEXT, DEEPEST, LARGEST = 100_000, 16, 10**15
EARLIEST, LATEST = datetime(1999, 1, 1, tzinfo=UTC), datetime(2202, 1, 1, tzinfo=UTC)


def read(file: IO[bytes]) -> Rows:
    document = _document(file)
    if not isinstance(document, dict) or "format" not in document:
        raise Invalid("That is not a Shore Leave export: it has no format number.")
    if "character" in document:
        raise Invalid("That is the export of one character, not of a campaign.")
    if (found := document.pop("format")) != FORMAT or type(found) is not int:
        raise Invalid(
            f"That file is in format {json.dumps(found)[:20]}, and this site reads format "
            f"{FORMAT}. If it comes from a newer Shore Leave, upgrade this site first."
        )
    for name in sorted(document.keys() ^ SECTIONS.keys()):
        why = "There is no such section." if name in document else "This section is missing."
        raise fault_at(name[:40], None, "", why)
    document["campaign"] = [document["campaign"]]
    for name in SECTIONS:
        with place(name):
            require(isinstance(document[name], list), "Expected a list.")
    if sum(map(len, document.values())) > MOST_ROWS:
        raise Invalid(f"An export can have at most {MOST_ROWS:,} rows.")
    return {name: _rows(section, document[name]) for name, section in SECTIONS.items()}


def _document(file: IO[bytes]) -> Any:
    raw = file.read(MOST_MEGABYTES * 2**20 + 1)
    if len(raw) > MOST_MEGABYTES * 2**20:
        raise Invalid(f"An export can be at most {MOST_MEGABYTES} MB.")
    try:
        return from_json(raw.decode(json.detect_encoding(raw)), allow_inf_nan=False)
    except ValueError as error:
        if re.match("EOF|.*(unexpected end of|truncated) data", str(error)):
            said = f"The file is cut short: its JSON stops after {len(raw):,} bytes."
            raise Invalid(f"{said} Download or copy it again.") from None
        raise Invalid(f"That is not an export, because it is not JSON: {error}.") from None


def _rows(section: Section, sent: list[Any]) -> list[Json]:
    rows, last = [], 0
    for at, each in enumerate(sent, 1):
        with place(section.name, at):
            rows.append(row := vars(shape_of(section).model_validate(each)))
            if "id" in row:
                require(row["id"] > last, "Its id must be above that of the row before.")
                last = row["id"]
    return rows


@cache
def shape_of(section: Section) -> type[BaseModel]:
    """Drawn up from the model's own fields."""
    columns: Json = {}
    for name, field in section.fields.items():
        kind = _type_of(field) | None if field.null else _type_of(field)
        columns[name] = (kind, field.get_default() if section.is_optional(name) else ...)
    return create_model(section.name, __config__=ConfigDict(extra="forbid", strict=True), **columns)


def _type_of(field: "models.Field[Any, Any]") -> Any:
    if field.choices:
        blank = [""] * (field.blank and not field.null)
        return Literal[(*dict(field.flatchoices), *blank)]
    match field:
        case models.ManyToManyField():
            return list[int]
        case models.ForeignKey():
            return int
        case models.BooleanField():
            return bool
        case models.IntegerField():
            return _whole(field)
        case models.DateTimeField():
            return Annotated[AwareDatetime, Field(strict=False, ge=EARLIEST, le=LATEST)]
        case models.BinaryField():
            return Annotated[Base64Bytes, Field(strict=False)]
        case models.JSONField():
            return Annotated[Json | list[Any], AfterValidator(_storable)]
    longest = field.max_length if isinstance(field, models.CharField) else LONGEST_TEXT
    return Annotated[str, Field(max_length=longest, pattern=r"^[^\x00]*$")]


def _whole(field: "models.IntegerField[Any, Any]") -> Any:
    """Within the column's range on either database, with room to count on."""
    kind = field.get_internal_type()
    most = LARGEST if "Big" in kind else 30_000 if "Small" in kind else 2 * 10**9
    least = 0 if "Positive" in kind else -most
    for each in field.validators:
        if isinstance(each, MinValueValidator):
            least = max(least, each.limit_value)
        elif isinstance(each, MaxValueValidator):
            most = min(most, each.limit_value)
    return Annotated[int, Field(ge=least, le=most)]


def _storable(value: Any, depth: int = 0) -> Any:
    if depth > DEEPEST:
        raise ValueError("It is nested too deeply")
    if isinstance(value, dict | list):
        for each in (*value, *value.values()) if isinstance(value, dict) else value:
            _storable(each, depth + 1)
    elif isinstance(value, str):
        if "\x00" in value or len(value) > LONGEST_TEXT:
            raise ValueError("A text in it is too long, or has a null character")
    elif value and abs(value) > LARGEST:
        raise ValueError("A number in it is too large")
    return value
