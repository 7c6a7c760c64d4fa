"""Everything that one campaign changes in its game's catalogues."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar, cast

from rules.catalogue import Catalogue, Entry
from rules.errors import Invalid
from rules.homebrew.definitions import Definition

E = TypeVar("E", bound=Entry)


class Addition(NamedTuple):
    """One homebrew entry. One that is secret or retired is not listed."""

    key: str
    definition: Definition
    is_listed: bool = True


class BadAddition(Invalid):
    """The faults of the homebrew entry that has this `key`."""

    def __init__(self, key: str, error: Invalid) -> None:
        super().__init__(*error.faults)
        self.key = key


@dataclass(frozen=True)
class Changes:
    """A campaign's own entries, and the book's entries that it hides."""

    additions: Sequence[Addition] = ()
    hidden: Collection[str] = ()
    """Each is a catalogue's key and an entry's, such as `traits/flight`."""

    def applied_to(self, key: str, catalogue: Catalogue[E], content: Any) -> Catalogue[E]:
        """Return the catalogue that has this key, as the campaign has it.

        `content` has the catalogues that its entries may name, with their own changes applied.
        """
        own = [each for each in self.additions if each.definition.belongs_in(key)]
        own.sort(key=lambda each: each.definition.name.casefold())
        unlisted = [each.key for each in own if not each.is_listed]
        unlisted += [each.key for each in catalogue if f"{key}/{each.key}" in self.hidden]
        entries = [cast(E, _entry_of(each, content)) for each in own]
        return catalogue.extended(*entries, unlisted=unlisted)


NO_CHANGES = Changes()


def _entry_of(addition: Addition, content: Any) -> Entry:
    try:
        return addition.definition.entry(addition.key, content)
    except Invalid as error:
        raise BadAddition(addition.key, error) from None
