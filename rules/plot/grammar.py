"""Dealing a line from a table, and filling in its blanks, such as `{world}`."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from rules.plot.tables import Table, Tables, standard_tables
from rules.wording import listed, mid_sentence

BLANK = re.compile(r"\{([^{}]*)\}")
BAR = "|"
OWN_NAMES = (0, 0.5, 0.7, 0.9)
"""How often a blank takes one of the campaign's own names, by how many there are to take."""


@dataclass(frozen=True)
class Cast:
    """The names of a campaign's own people, factions and worlds."""

    people: Sequence[str] = ()
    factions: Sequence[str] = ()
    worlds: Sequence[str] = ()


@dataclass(frozen=True)
class Setting:
    """All that the generators know of a campaign."""

    cast: Cast = Cast()
    tables: Tables = field(default_factory=standard_tables)
    usual_fee: int = 100_000

    def deal(self, key: str, seed: int) -> str:
        """Return a line as from a shuffled deck: seeds in a row use all before any twice."""
        deck = list(self.tables[key])
        Random(key).shuffle(deck)
        return deck[seed % len(deck)]


class Blanks:
    """What goes in the blanks of one job or rumour. A blank that comes twice reads the same."""

    def __init__(self, setting: Setting, dice: Random, **given: str) -> None:
        self.setting = setting
        self.dice = dice
        self.chosen = given

    def __getitem__(self, blank: str) -> str:
        if blank not in self.chosen:
            self.chosen[blank] = FILLERS[blank](self)
        return self.chosen[blank]

    def fill(self, line: str) -> str:
        """Fill in a line's blanks. In mid-sentence, "The Duchess" is "the Duchess"."""

        def words_for(blank: re.Match[str]) -> str:
            words = self[blank[1].strip().lower()]
            if re.search(r"(^|[.!?] |“)$", line[: blank.start()]):
                return words[:1].upper() + words[1:]
            return mid_sentence(words)

        return BLANK.sub(words_for, line)

    def any_of(self, *keys: str) -> str:
        """Return a random line of each of these tables, with spaces between."""
        return " ".join(self.dice.choice(self.setting.tables[key]) for key in keys)

    def own(self, names: Sequence[str]) -> str:
        """Usually return one of the campaign's own names that is not yet used, and else ""."""
        unused = [name for name in names if name not in self.chosen.values()]
        is_wanted = self.dice.random() < OWN_NAMES[min(len(unused), len(OWN_NAMES) - 1)]
        return self.dice.choice(unused) if is_wanted else ""


def _person(blanks: Blanks) -> str:
    return blanks.own(blanks.setting.cast.people) or blanks.any_of("given-names", "family-names")


def _faction(blanks: Blanks) -> str:
    """Return the name of one of the campaign's factions, or else of a made-up one."""
    own = blanks.own(blanks.setting.cast.factions)
    return own or f"The {blanks.any_of('faction-starts', 'faction-ends')}"


def _world(blanks: Blanks) -> str:
    """Return a world of the campaign's if it has any, since the crew can reach no other."""
    return blanks.dice.choice(blanks.setting.cast.worlds or blanks.setting.tables["worlds"])


FILLERS: Mapping[str, Callable[[Blanks], str]] = {
    "person": _person,
    "rival": _person,
    "faction": _faction,
    "world": _world,
    "ship": lambda blanks: f"the {blanks.any_of('ships')}",
    "goods": lambda blanks: blanks.any_of("goods"),
}
BLANKS_IN_WORDS = f"The blanks are {listed(f'{{{key}}}' for key in FILLERS)}."


def parts_of(line: str) -> list[str]:
    """Return what is between a line's bars."""
    return [part.strip() for part in line.split(BAR)]


def faults_in(table: Table, lines: Sequence[str]) -> Iterator[str]:
    """Yield what is wrong with each line for this table. An empty one is skipped."""
    for number, line in enumerate(lines, 1):
        if line.strip() and (fault := _fault_in(table, line.strip())):
            yield f"Line {number} (“{line[:30].strip()}…”) {fault}"


def _fault_in(table: Table, line: str) -> str:
    if len(line) > table.longest:
        return f"is over {table.longest} characters long."
    if table.parts > 1 and (len(parts_of(line)) != table.parts or not all(parts_of(line))):
        return f"needs {table.parts} parts, with a {BAR} between them."
    if re.search("[{}]", BLANK.sub("", line)):
        return "has a curly bracket without its partner."
    for blank in BLANK.findall(line):
        if not table.has_blanks:
            return f"has {{{blank}}}, but this table takes no blanks."
        if blank.strip().lower() not in FILLERS:
            return f"has {{{blank}}}. {BLANKS_IN_WORDS}"
    return ""
