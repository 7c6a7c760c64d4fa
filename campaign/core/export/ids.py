"""Finding the ids that are kept inside a text or a JSON document, so as to renumber them.

An export numbers each section from 1, and an import gives each row its new primary key.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any

NewId = Callable[[str, Any], int]
"""Takes a section's name and an id in that section, and returns the id to use in its place."""

GONE = 9_000_000_000_000
"""Ids above this stand for deleted rows, which a ledger or an old fight may still mention."""


class EmbeddedIds(ABC):
    """Says where the ids are in one field's value."""

    @property
    @abstractmethod
    def sections(self) -> list[str]:
        """The names of the sections that those ids belong to."""

    @abstractmethod
    def renumber(self, value: Any, new_id: NewId) -> Any:
        """Return a copy of the value with each of those ids replaced."""


class IdOf(EmbeddedIds):
    """The value is itself an id in one section, or null."""

    def __init__(self, section: str) -> None:
        self.section = section

    @property
    def sections(self) -> list[str]:
        return [self.section]

    def renumber(self, value: Any, new_id: NewId) -> Any:
        return None if value is None else new_id(self.section, value)


class InText(EmbeddedIds):
    """The value is a text. Each named group of a pattern is an id in the section of that name."""

    def __init__(self, *patterns: str) -> None:
        self.patterns: list[re.Pattern[str]] = []
        self.add(*patterns)

    def add(self, *patterns: str) -> None:
        """Recognise these patterns too."""
        self.patterns += [re.compile(pattern, re.ASCII) for pattern in patterns]

    def match(self, text: str) -> re.Match[str] | None:
        """Return the match of the first pattern that fits the whole text, if any does."""
        return next(filter(None, (pattern.fullmatch(text) for pattern in self.patterns)), None)

    @property
    def sections(self) -> list[str]:
        return [name for pattern in self.patterns for name in pattern.groupindex]

    def renumber(self, value: Any, new_id: NewId) -> Any:
        if found := self.match(value):
            # From the right, so that a longer number does not shift the groups before it.
            for section, digits in reversed(found.groupdict().items()):
                if digits:
                    start, end = found.span(section)
                    value = f"{value[:start]}{new_id(section, int(digits))}{value[end:]}"
        return value


class InDocument(EmbeddedIds):
    """The value is JSON, with ids at the given paths.

    A path is dotted, with `*` for every value and `@` for every key. It may lead nowhere.
    """

    def __init__(self, paths: Mapping[str, EmbeddedIds]) -> None:
        self.paths = [(path.split("."), ids) for path, ids in paths.items()]

    @property
    def sections(self) -> list[str]:
        return [name for _, ids in self.paths for name in ids.sections]

    def renumber(self, value: Any, new_id: NewId) -> Any:
        for path, ids in self.paths:
            value = _renumber_at(path, value, ids, new_id)
        return value


def _renumber_at(path: Sequence[str], value: Any, ids: EmbeddedIds, new_id: NewId) -> Any:
    """Return a copy of a JSON value in which whatever is at the path has been renumbered."""
    if not path:
        return ids.renumber(value, new_id)
    step, *rest = path

    def child(key: object, inner: Any) -> Any:
        return _renumber_at(rest, inner, ids, new_id) if step in ("*", str(key)) else inner

    if isinstance(value, list):
        return [child(index, inner) for index, inner in enumerate(value)]
    if not isinstance(value, dict):
        return value
    if step == "@":
        return {ids.renumber(key, new_id): inner for key, inner in value.items()}
    return {key: child(key, inner) for key, inner in value.items()}
