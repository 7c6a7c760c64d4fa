"""The parts from which an app builds its checks on an imported file. A check raises to refuse."""

from collections.abc import Callable, Container
from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, Field, TypeAdapter

from rules.errors import Invalid
from rules.game import Game

FieldCheck = Callable[[Any, Any], Any]
"""Takes a value and its `Campaign`, for the rules. It may return a value to store in its place."""

RowCheck = Callable[[Any], object]
RowChecker = Callable[[Any], RowCheck]
"""Takes the new campaign's GM, and returns the check for each of a section's rows."""

Count = Annotated[int, Field(ge=0)]


def require(condition: object, why: str) -> None:
    """Refuse the file, for this reason, unless the condition holds."""
    if not condition:
        raise Invalid(why)


def each_row(check: RowCheck) -> RowChecker:
    """Return a row checker for a check that needs nothing but its row."""
    return lambda gm: check


def of_type(kind: Any) -> FieldCheck:
    """Return a check that a value is exactly of this type."""
    return lambda value, campaign: validate(kind, value)


def validate(kind: Any, value: Any) -> Any:
    """Return the value if it is exactly of this type, and otherwise refuse it."""
    return _adapter(kind).validate_python(value, strict=True)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def unless_empty(check: FieldCheck) -> FieldCheck:
    """Return the check, made to let an empty text or object pass."""
    return lambda value, campaign: None if value in ("", {}) else check(value, campaign)


def list_of(check: FieldCheck) -> FieldCheck:
    """Return a check that a value is a list, and that each of its items passes."""

    def check_list(values: Any, campaign: Any) -> None:
        require(isinstance(values, list), "Expected a list.")
        for value in values:
            check(value, campaign)

    return check_list


def require_key(key: Any, known: Container[Any]) -> None:
    """Refuse a key that is not among these."""
    require(key in known, f"This game has no “{key}”.")


def one_of(known: Container[Any]) -> FieldCheck:
    """Return a check that a value is among these keys."""
    return lambda key, campaign: require_key(key, known)


def in_the_game(keys_of: Callable[[Game], Container[Any]]) -> FieldCheck:
    """Return a check that a value is among some keys of the campaign's game."""
    return lambda key, campaign: require_key(key, keys_of(campaign.rules))


def parses_as(document: type[BaseModel]) -> FieldCheck:
    """Return a check that a value is this kind of document. It is stored as it came."""

    def check(value: Any, campaign: Any) -> None:
        document.model_validate(value)

    return check


def stored_as(document: type[BaseModel]) -> FieldCheck:
    """Return a check that a value is this kind of document. It is stored with its defaults."""
    return lambda value, campaign: document.model_validate(value).model_dump(mode="json")


def kept_dice(rolls: dict[str, list[int]], campaign: Any) -> None:
    """Check that each kept roll has the faces that its name, such as "Strength 3d6", allows."""
    for name, faces in rolls.items():
        count, sides = map(int, name.rpartition(" ")[2].split("d"))
        are_faces = all(type(face) is int and 0 < face <= sides for face in faces)
        require(len(faces) == count and are_faces, f"{faces} is not a throw of “{name}”.")
