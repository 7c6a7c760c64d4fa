"""English that every game's messages need."""

import re
from collections.abc import Iterable


def counted(number: int, thing: str) -> str:
    """Return the number and the thing, in the plural unless there is one: "2 turns"."""
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def listed(names: Iterable[object]) -> str:
    """Return the names as `A, B and C`."""
    *most, last = map(str, names)
    return f"{', '.join(most)} and {last}" if most else last


def mid_sentence(name: object) -> str:
    """Return a name as it reads inside a sentence: "The Duchess" is "the Duchess"."""
    return re.sub("^The ", "the ", str(name))


def with_article(thing: str) -> str:
    """Return the thing after "a" or, if it starts with a vowel, "an"."""
    return f"an {thing}" if thing[0].lower() in "aeiou" else f"a {thing}"


def with_count(name: str, count: int) -> str:
    """Return the name, followed by the count if there is more than one."""
    return f"{name} ×{count}" if count > 1 else name


def with_note(text: str, note: str) -> str:
    """Return the text, followed by the note in brackets unless that is empty."""
    return f"{text} ({note})" if note else text
