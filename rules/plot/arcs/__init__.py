"""How a thread grows from each kind of cause, stage by stage. The words are in the files here.

A version of a stage is one line: its title, what the GM reads, the news, and what is read aloud,
with bars between. An arc's last stage is its last word, and has nothing to read aloud.

The blanks are `{who}`, a character or the crew; `{person}`, who carries the thread; `{there}`, as
in "on Kelax"; and the cause's `{contact}`, `{job}`, `{clock}` or `{thing}`. A contact's name may
be plural, so no verb may have to agree with it.
"""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from random import Random
from typing import Any, Literal, NamedTuple

from rules.plot.grammar import Blanks, Setting, parts_of

UNNAMED = {
    "who": "The crew",
    "person": "somebody",
    "there": "in port",
    "contact": "somebody",
    "job": "the job",
    "clock": "the plan",
    "thing": "the goods",
}
"""What fills each blank that is given no name."""


class Words(NamedTuple):
    """One consequence, in plain text. Only `text` is for the GM alone."""

    title: str
    text: str
    news: str
    read_aloud: str = ""


@dataclass(frozen=True)
class Stage:
    versions: str
    makes: Literal["", "job", "fight", "favour"] = ""
    """Besides the news, and the thread's person if they have no page yet."""

    @property
    def lines(self) -> list[str]:
        return self.versions.splitlines()

    @property
    def sessions_to_wait(self) -> int:
        """How long until the next stage. The crew gets longer to deal with a job or a fight."""
        return 2 if self.makes else 1

    def words(self, version: int, names: Mapping[str, str]) -> Words:
        """Return a version with its blanks filled in. The numbers go round and round."""
        given = {blank: names.get(blank) or unnamed for blank, unnamed in UNNAMED.items()}
        blanks = Blanks(Setting(tables={}), Random(version), **given)
        return Words(*map(blanks.fill, parts_of(self.lines[version % len(self.lines)])))


@dataclass(frozen=True)
class Arc:
    key: str
    label: str
    urgency: int
    """The inbox takes the highest first."""
    stages: Sequence[Stage]
    roles: Sequence[str] = ()
    """What its person may do for a living. With none, it has no person."""
    is_personal: bool = False
    """Its person is the one whom the cause is about, and not someone new."""
    is_good: bool = False
    lasts: bool = True
    """Its cause holds until it is dealt with, instead of being over at once."""
    recurs: bool = False
    """After a rest, a cause that still holds starts another thread."""
    most: int = 5
    """How many of its threads can be open at once."""


def _arc(key: str, stages: list[dict[str, Any]], **fields: Any) -> Arc:
    return Arc(key, stages=[Stage(**stage) for stage in stages], **fields)


ARCS = {
    key: _arc(key, **fields)
    for name in ("debts", "enemies", "work")
    for key, fields in tomllib.loads((files(__name__) / f"{name}.toml").read_text("utf-8")).items()
}
