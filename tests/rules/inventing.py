"""A game with homebrew, and no database behind it."""

from rules.homebrew.changes import Addition, Changes
from rules.parsing import parse
from rules.registry import GAMES


def key_of(number):
    """The key of the entry in this place among those given to `game_with`."""
    return f"homebrew-{number:010}"


def game_with(*entries, game="machinations", hidden=(), unlisted=()):
    """Each entry is its kind and its fields. They are stored and read again, as in the app."""
    book = found = GAMES[game]
    additions = []
    for number, (kind, fields) in enumerate(entries):
        shape = book.homebrew_kinds[kind]
        stored = parse(shape, {"name": f"Own {number}"} | fields).tidied(found.content).as_json()
        additions.append(Addition(key_of(number), parse(shape, stored), number not in unlisted))
        found = book.with_changes(Changes(additions, hidden))
    return found if entries else book.with_changes(Changes([], hidden))
