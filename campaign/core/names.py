"""What a name or a title may hold, on a page or through the API."""

import unicodedata

INVISIBLE_CATEGORIES = {"Cf", "Me", "Mn", "Zl", "Zp", "Zs"}
BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
"""Hangul's fillers and the empty Braille cell, which Unicode counts as letters and symbols."""


def fault_in(name: str) -> str | None:
    """Return why nobody could read this name, or None if it is readable or empty."""
    letters = "".join(name.split())
    if any(unicodedata.category(letter) == "Cc" for letter in letters):
        return "Control characters are not allowed."
    if letters and all(map(_is_invisible, letters)):
        return "That has only invisible characters. Type something that can be read."
    return None


def _is_invisible(letter: str) -> bool:
    return letter in BLANK_LETTERS or unicodedata.category(letter) in INVISIBLE_CATEGORIES
