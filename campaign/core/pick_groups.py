"""The groups that a builder sorts a long list into, where the book gives it none."""

from collections.abc import Mapping

from rules.catalogue import Entry

Groups = Mapping[str, Mapping[str, str]]
"""By kind of thing and then by a group's name, the keys of its entries, separated by spaces."""

GAMES: dict[str, Groups] = {}
"""Each game's groups. A game adds its own from `AppConfig.ready()`."""


def group_of(game: str, kind: str, entry: Entry) -> tuple[int, str]:
    """Return the place and the name of an entry's group. The book's own sections come first."""
    groups = GAMES.get(game, {}).get(kind, {})
    for place, (name, keys) in enumerate(groups.items(), 1):
        if entry.key in keys.split():
            return place, name
    if entry.section:
        return 0, entry.section
    return len(groups) + 1, "Homebrew" if entry.is_homebrew else "Other"
