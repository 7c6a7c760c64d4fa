"""What changed between two texts, word by word."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from campaign.journal import markdown

WORD = re.compile(r"\w+|\s+|.")
MOST_WORDS = 2_000
"""Comparing takes up to the square of the length, so longer passages are shown as replaced."""
CONTEXT = 80


class Run(NamedTuple):
    """Some text that was "kept", "added" or "removed"."""

    fate: str
    text: str


def differences(old: str, new: str) -> list[Run]:
    """Return the runs that turn one text into the other, or none if they are the same."""
    if old == new:
        return []
    runs = []
    for before, after in _aligned(old.splitlines(True), new.splitlines(True)):
        words = [WORD.findall(_with_short_pictures(each)) for each in (before, after)]
        is_long = max(map(len, words)) > MOST_WORDS
        for was, now in [(before, after)] if is_long else _aligned(*words):
            if was == now:
                runs.append(Run("kept", _shortened(was)))
            else:
                runs += [Run("removed", was), Run("added", now)]
    return [run for run in runs if run.text]


def _aligned(old: list[str], new: list[str]) -> Iterator[tuple[str, str]]:
    """Yield the stretches of two lists side by side, each pair either equal or not."""
    for _, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        yield "".join(old[old_start:old_end]), "".join(new[new_start:new_end])


def _with_short_pictures(text: str) -> str:
    """Return the text with just enough of each picture's name to tell it from another."""
    return markdown.PICTURE.sub(lambda found: f"[{found[2] or 'picture'} {found[1][:4]}]", text)


def _shortened(text: str) -> str:
    """Return an unchanged passage without its middle, if it is long."""
    if len(text) <= 3 * CONTEXT:
        return text
    return f"{text[:CONTEXT].rsplit(' ', 1)[0]} … {text[-CONTEXT:].split(' ', 1)[-1]}"
