"""Tables of plain entries, which a campaign can rewrite."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from rules.catalogue import Table, words
from rules.encounters.findings import Finding
from rules.encounters.throws import Dice

Shape = Literal["1D6", "2D6", "D66"]
TOTALS = {
    "1D6": range(1, 7),
    "2D6": range(2, 13),
    "D66": [10 * tens + units for tens in range(1, 7) for units in range(1, 7)],
}
REFEREES_CHOICE = "Referee’s Choice"
CHOOSE = "Pick whatever suits the story, or throw again."


@dataclass(frozen=True)
class Chart:
    """An entry's meaning goes with its name, so it survives being moved to another row."""

    key: str
    title: str
    shape: Shape
    entries: tuple[str, ...]
    leads: Mapping[str, str] = field(default_factory=dict)
    """The entries that call for a throw on another chart, and its key."""
    notes: Mapping[str, str] = field(default_factory=dict)

    @property
    def rows(self) -> dict[int, str]:
        return dict(zip(TOTALS[self.shape], self.entries, strict=True))

    def rewritten(self, own: Mapping[str, str]) -> Self:
        """With a campaign's own entries, which are keyed by their total."""
        entries = (own.get(str(total)) or entry for total, entry in self.rows.items())
        return replace(self, entries=tuple(entries))

    def throw(self, dice: Dice) -> str:
        if self.shape == "D66":
            return self.rows[dice.d66(self.title)]
        return self.rows[dice.throw(self.title, int(self.shape[0]))]

    def printed(self) -> Table:
        return Table(self.title, (self.shape, "Result"), list(self.rows.items()))


Charts = Mapping[str, Chart]


def consult(key: str, charts: Charts, dice: Dice) -> Finding:
    """Throw on a chart, and on each that it leads to."""
    chart = charts[key]
    entry = chart.throw(dice)
    if further := _under(entry, chart.leads):
        found = consult(further, charts, dice)
        return found.but(charts=(key, *found.charts), via=(entry, *found.via))
    note = _under(entry, {REFEREES_CHOICE: CHOOSE, **chart.notes})
    return Finding(name=entry, text=note, charts=(key,), throws=tuple(dice.thrown))


def _under(entry: str, said: Mapping[str, str]) -> str:
    return next((text for name, text in said.items() if words(name) == words(entry)), "")
