"""The story of each result. It follows its character's name, and its lines are in `stories.toml`.

`{target}` is what the action was done to, and `{stranger}` is someone new.
"""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files

from rules.catalogue import Entry
from rules.machinations.downtime.actions import Action, Grade
from rules.wording import mid_sentence

STORIES: dict[str, dict[str, list[str]]] = tomllib.loads(
    (files(__package__) / "stories.toml").read_text("utf-8")
)
"""By the key of an action, or of why one fell through, and then by grade."""
GONE = "gone"
BROKE = "broke"


@dataclass(frozen=True)
class OwnStory(Entry):
    """A campaign's own line for one result of an action. Its `summary` is the story."""

    action: Action
    grade: Grade

    @property
    def section(self) -> str:
        return self.action.name

    @property
    def facts(self) -> list[str]:
        return [f"{self.action.name}: {self.grade.label.lower()}"]


def story_of(key: str, grade: Grade, turn: int, own: Iterable[OwnStory] = ()) -> str:
    """Return a story with its blanks. Turns in a row use every one before any comes twice."""
    added = (each.summary for each in own if (each.action.key, each.grade) == (key, grade))
    lines = [*added, *STORIES[key][grade]]
    return lines[turn % len(lines)]


def filled(story: str, **names: str) -> str:
    """Put names in a story's blanks. None starts a sentence, so "The Duchess" is "the Duchess"."""
    blank = r"\{(" + "|".join(names) + r")\}"
    return re.sub(blank, lambda found: mid_sentence(names[found[1]]), story)
