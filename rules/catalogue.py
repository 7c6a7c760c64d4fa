"""The two shapes that a book's content takes: keyed catalogues and tables to roll on."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, NamedTuple, Self, TypeVar
from unicodedata import normalize

from anyascii import anyascii

from rules.dice import Roller

KEY = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
HOMEBREW_KEY = re.compile(r"homebrew-[0-9a-f]{10}")
"""A campaign's own entry has a random key, which gives nothing away and goes wherever it goes."""
ACCENTS_AND_LATIN_LETTERS = re.compile(r"[À-ÖØ-öø-\u036f\u1e00-\u1eff]+")
"""Other scripts are left alone, because different words in them can have one Latin spelling."""
SPELLINGS = {"armor": "armour", "caliber": "calibre", "defense": "defence", "-": " ", "’": "'"}


@dataclass(frozen=True)
class Entry:
    """One thing in a book. Stored data refers to it by `key`, so a key is never changed."""

    key: str
    name: str
    summary: str

    @property
    def is_homebrew(self) -> bool:
        """Whether a campaign made it, instead of a book."""
        return bool(HOMEBREW_KEY.fullmatch(self.key))

    @property
    def section(self) -> str:
        """The heading that the entry is listed under, if its catalogue has any."""
        return ""

    @property
    def facts(self) -> list[str]:
        """Its figures, as short phrases to show beside the summary."""
        return []

    def matches(self, query: str) -> bool:
        """Return whether every word of a search is in the entry.

        It forgives accents, plurals, American spellings and a name typed as one word.
        """
        if not query:
            return True
        squashed = re.sub(r"\W", "", self.name)
        key = "homebrew" if self.is_homebrew else self.key
        text = respelt(
            " ".join([self.name, key, squashed, self.summary, self.section, *self.facts])
        )
        return all(
            re.sub(r"(?<=\w{3})(ies|e?s)$", "", word) in text for word in respelt(query).split()
        )


@dataclass(frozen=True)
class Ruling(Entry):
    """How the app reads a rule that its book leaves unclear."""

    topic: str

    @property
    def section(self) -> str:
        return self.topic

    @classmethod
    def numbered(cls, letter: str, number: int, topic: str, name: str, summary: str) -> Self:
        """Return a ruling whose key and name start with its number, such as `m12`."""
        return cls(f"{letter.lower()}{number}", f"{letter}{number}. {name}", summary, topic)


def respelt(text: str) -> str:
    """Return the text in lower case, unaccented and in British spelling, to compare with others."""
    text = normalize("NFD", text.casefold())
    text = normalize("NFC", ACCENTS_AND_LATIN_LETTERS.sub(lambda run: anyascii(run[0]), text))
    for american, british in SPELLINGS.items():
        text = text.replace(american, british)
    return text


@lru_cache(maxsize=2048)  # Every row of a list is compared with the same few hundred names.
def words(text: str) -> str:
    """Return a name as `respelt` words with no punctuation, for comparing names."""
    return " ".join(re.findall(r"[^\W_]+", respelt(text)))


E = TypeVar("E", bound=Entry, covariant=True)
T = TypeVar("T", covariant=True)
Listed = TypeVar("Listed", bound=Entry)


class Catalogue(Generic[E]):
    """Entries in the book's order, found by key.

    One that is `unlisted`, because it is secret, retired or hidden, is still found by its key, so
    whoever has it keeps it. A loop over the catalogue passes it by, so no list or menu shows it.
    """

    def __init__(self, title: str, *entries: E, unlisted: Collection[str] = ()) -> None:
        self.title = title
        self.every_entry = entries
        self._by_key = {entry.key: entry for entry in entries}
        self._places = {entry.key: at for at, entry in enumerate(entries)}
        self.unlisted = frozenset(self._by_key.keys() & unlisted)
        self._entries = [entry for entry in entries if entry.key not in self.unlisted]

    def __getitem__(self, key: str) -> E:
        return self._by_key[key]

    def get(self, key: str) -> E | None:
        return self._by_key.get(key)

    def __contains__(self, key: object) -> bool:
        return key in self._by_key

    def __iter__(self) -> Iterator[E]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def among(self, keys: Iterable[str]) -> list[E]:
        """Return the entries that have these keys, listed or not, in the catalogue's order."""
        places = {self._places[key] for key in keys if key in self._places}
        return [self.every_entry[at] for at in sorted(places)]

    def offered_with(self, held: Iterable[str]) -> list[E]:
        """Return what a form offers someone: the listed entries, and any that they already hold."""
        return self.among([*(entry.key for entry in self), *held])

    def extended(
        self: "Catalogue[Listed]", *entries: Listed, unlisted: Collection[str] = ()
    ) -> "Catalogue[Listed]":
        """Return a new catalogue with these entries after this one's."""
        left_off = self.unlisted.union(unlisted)
        return Catalogue(self.title, *self.every_entry, *entries, unlisted=left_off)

    @property
    def by_section(self) -> list[E]:
        """The listed entries, with a campaign's own moved up to the end of their sections."""
        order = {name: at for at, name in enumerate(dict.fromkeys(e.section for e in self))}
        return sorted(self, key=lambda entry: order[entry.section])

    @property
    def choices(self) -> list[tuple[str, str]]:
        """Each entry's key and name, for a form's menu."""
        return [(entry.key, entry.name) for entry in self]

    def problems(self) -> Iterator[str]:
        """Yield a message for each repeated or malformed key, and each missing name or summary."""
        for key, count in Counter(entry.key for entry in self).items():
            if count > 1:
                yield f"{self.title}: the key {key!r} is used {count} times."
            if not KEY.fullmatch(key):
                yield f"{self.title}: the key {key!r} is not lower case with hyphens."
        for entry in self:
            if not (entry.name and entry.summary):
                yield f"{self.title}: {entry.key!r} needs a name and a summary."


class Table(NamedTuple):
    """A table as the rules reference prints it."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]


class RollTable(Generic[T]):
    """Rows of (face or inclusive span of faces, result), which must cover the dice exactly."""

    def __init__(
        self, title: str, sides: int, *rows: tuple[int | tuple[int, int], T], dice: int = 1
    ) -> None:
        self.title = title
        self.sides = sides
        self.dice = dice
        self.rows: list[tuple[range, T]] = []
        for at, result in rows:
            first, last = (at, at) if isinstance(at, int) else at
            self.rows.append((range(first, last + 1), result))
        faces = [face for span, _ in self.rows for face in span]
        if faces != list(range(dice, dice * sides + 1)):
            raise ValueError(f"{title} does not cover {dice}d{sides} once and in order.")

    def __getitem__(self, total: int) -> T:
        return next(result for span, result in self.rows if total in span)

    def roll(self, roll: Roller) -> T:
        """Roll the table's dice, and return the result in that row."""
        return self[sum(roll(self.sides) for _ in range(self.dice))]

    def printed(self, describe: Callable[[T], str] = str) -> Table:
        """Return it as a table for the rules reference, with each result worded by `describe`."""
        rows = [
            (f"{span[0]}–{span[-1]}" if len(span) > 1 else span[0], describe(result))
            for span, result in self.rows
        ]
        return Table(self.title, (f"{self.dice}d{self.sides}", "Result"), rows)
