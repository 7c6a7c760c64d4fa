"""Checking that each value in a row of an imported file is one that its column can hold."""

from datetime import UTC, datetime
from functools import cache
from typing import Annotated, Any, Literal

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

from campaign.core.export.error_locations import locating_faults
from campaign.core.export.sections import Section
from rules.parsing import Json

LONGEST_TEXT = 100_000
DEEPEST = 16
LARGEST = 10**15
EARLIEST = datetime(1999, 1, 1, tzinfo=UTC)
LATEST = datetime(2202, 1, 1, tzinfo=UTC)


def read_row(section: Section, number: int, sent: Any) -> Json:
    """Return a row's values, converted for their columns, or refuse it, naming the place."""
    with locating_faults(section.name, number):
        row = vars(shape_of(section).model_validate(sent))
    lacking = section.older_defaults.keys() - sent.keys()
    return row | {name: section.older_defaults[name](row) for name in lacking}


@cache
def shape_of(section: Section) -> type[BaseModel]:
    """Return a pydantic model for the section's rows, made from its Django model's fields."""
    columns: Json = {}
    for name, field in section.fields.items():
        kind = _type_of(field) | None if field.null else _type_of(field)
        is_optional = name in section.optional.split()
        columns[name] = (kind, Field(default_factory=field.get_default) if is_optional else ...)
    return create_model(section.name, __config__=ConfigDict(extra="forbid", strict=True), **columns)


def _type_of(field: "models.Field[Any, Any]") -> Any:
    """Return the type, with its limits, that a value in this column must have."""
    if field.choices:
        blank = [""] if field.blank and not field.null else []
        return Literal[(*dict(field.flatchoices), *blank)]
    match field:
        case models.ManyToManyField():
            return list[int]
        case models.ForeignKey():
            return int
        case models.BooleanField():
            return bool
        case models.IntegerField():
            return _integer_type(field)
        case models.DateTimeField():
            return Annotated[AwareDatetime, Field(strict=False, ge=EARLIEST, le=LATEST)]
        case models.BinaryField():
            return Annotated[Base64Bytes, Field(strict=False)]
        case models.JSONField() if field.default is dict:
            return Annotated[Json, AfterValidator(_require_storable)]
        case models.JSONField():
            return Annotated[Json | list[Any], AfterValidator(_require_storable)]
    longest = field.max_length if isinstance(field, models.CharField) else LONGEST_TEXT
    return Annotated[str, Field(max_length=longest, pattern=r"^[^\x00]*$")]


def _integer_type(field: "models.IntegerField[Any, Any]") -> Any:
    """Return an integer type that fits the column on either database, with room to count on."""
    kind = field.get_internal_type()
    most = LARGEST if "Big" in kind else 30_000 if "Small" in kind else 2 * 10**9
    least = 0 if "Positive" in kind else -most
    for each in field.validators:
        if isinstance(each, MinValueValidator):
            least = max(least, each.limit_value)
        elif isinstance(each, MaxValueValidator):
            most = min(most, each.limit_value)
    return Annotated[int, Field(ge=least, le=most)]


def _require_storable(value: Any, depth: int = 0) -> Any:
    """Return a JSON value unchanged, unless it is too deep or large or has a null character."""
    if depth > DEEPEST:
        raise ValueError("It is nested too deeply")
    if isinstance(value, dict | list):
        for each in (*value, *value.values()) if isinstance(value, dict) else value:
            _require_storable(each, depth + 1)
    elif isinstance(value, str):
        if "\x00" in value or len(value) > LONGEST_TEXT:
            raise ValueError("A text in it is too long, or has a null character")
    elif value and abs(value) > LARGEST:
        raise ValueError("A number in it is too large")
    return value
