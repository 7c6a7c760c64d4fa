"""The story of each result. It follows its character's name, and its lines are in `stories.toml`.

`{target}` is what the action was done to, and `{stranger}` is someone new.
"""

import re
import tomllib
from importlib.resources import files

from rules.machinations.downtime.actions import Grade
from rules.wording import mid_sentence

STORIES: dict[str, dict[str, list[str]]] = tomllib.loads(
    (files(__package__) / "stories.toml").read_text("utf-8")
)
"""By the key of an action, or of why one fell through, and then by grade."""
GONE = "gone"
BROKE = "broke"


def story_of(key: str, grade: Grade, turn: int) -> str:
    """Return a story with its blanks. Turns in a row use every one before any comes twice."""
    lines = STORIES[key][grade]
    return lines[turn % len(lines)]


def filled(story: str, **names: str) -> str:
    """Put names in a story's blanks. None starts a sentence, so "The Duchess" is "the Duchess"."""
    blank = r"\{(" + "|".join(names) + r")\}"
    return re.sub(blank, lambda found: mid_sentence(names[found[1]]), story)
