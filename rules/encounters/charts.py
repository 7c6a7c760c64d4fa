"""Tables of plain entries, which a campaign can rewrite."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from rules.catalogue import Table, words
from rules.encounters.findings import Finding
from rules.encounters.recorded_dice import RecordedDice

Shape = Literal["1D6", "2D6", "D66"]
TOTALS = {
    "1D6": range(1, 7),
    "2D6": range(2, 13),
    "D66": [10 * tens + units for tens in range(1, 7) for units in range(1, 7)],
}
REFEREES_CHOICE = "Referee’s Choice"
CHOOSE = "Pick whatever suits the story, or reroll."


@dataclass(frozen=True)
class Chart:
    """A table of named entries. Leads and notes go by an entry's name, so they survive a move."""

    key: str
    title: str
    shape: Shape
    entries: tuple[str, ...]
    leads: Mapping[str, str] = field(default_factory=dict)
    """The entries that call for a throw on another chart, and its key."""
    notes: Mapping[str, str] = field(default_factory=dict)

    @property
    def rows(self) -> dict[int, str]:
        """Each entry, by the total that gives it."""
        return dict(zip(TOTALS[self.shape], self.entries, strict=True))

    def rewritten(self, own: Mapping[str, str]) -> Self:
        """Return the table with a campaign's own entries, which are keyed by their total."""
        entries = (own.get(str(total)) or entry for total, entry in self.rows.items())
        return replace(self, entries=tuple(entries))

    def throw(self, dice: RecordedDice) -> str:
        """Roll on the table, and return the entry."""
        if self.shape == "D66":
            return self.rows[dice.d66(self.title)]
        return self.rows[dice.throw(self.title, int(self.shape[0]))]

    def printed(self) -> Table:
        """Return it as a table for the rules reference."""
        return Table(self.title, (self.shape, "Result"), list(self.rows.items()))


Charts = Mapping[str, Chart]


def roll_on_chart(key: str, charts: Charts, dice: RecordedDice) -> Finding:
    """Roll on a table, and on each that it leads to, and return the last result."""
    chart = charts[key]
    entry = chart.throw(dice)
    if further := _look_up(entry, chart.leads):
        found = roll_on_chart(further, charts, dice)
        return found.with_changes(charts=(key, *found.charts), via=(entry, *found.via))
    note = _look_up(entry, {REFEREES_CHOICE: CHOOSE, **chart.notes})
    return Finding(name=entry, text=note, charts=(key,), throws=tuple(dice.thrown))


def _look_up(entry: str, said: Mapping[str, str]) -> str:
    """Return the text under an entry's name, however that is spelt, or ""."""
    return next((text for name, text in said.items() if words(name) == words(entry)), "")
