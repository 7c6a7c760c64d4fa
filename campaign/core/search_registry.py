"""The registry of what the search box looks through. `dashboard` does the searching.

A source yields only what the member may read, so no count or snippet can give a secret away.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from rules.catalogue import Entry


class Findable(NamedTuple):
    """Something that a search can find. Its address and plain text are worked out only if shown."""

    entry: Entry
    detail: str
    address: Callable[[], str]
    to_plain_text: Callable[[str], str] = str


Source = Callable[[Any], Iterable[Findable]]
"""Takes the `Member` who is searching."""


class Group(NamedTuple):
    """One heading in the results. Groups with lower positions come first."""

    position: int
    key: str
    title: str


_sources: dict[Group, list[Source]] = {}


def add_source(group: Group, source: Source) -> None:
    """Have searches look through this source. Call it from `AppConfig.ready()`."""
    _sources.setdefault(group, []).append(source)


def sources_by_group() -> dict[Group, list[Source]]:
    """Return every registered source, with the groups in the order of the results."""
    return dict(sorted(_sources.items()))


def searchable(name: str, *texts: str) -> Entry:
    """Return an entry with this name, which a search also finds by any of these texts."""
    return Entry("", name, "\n".join(texts))
