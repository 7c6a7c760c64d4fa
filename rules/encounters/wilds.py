"""Encounter tables for a terrain, and the checks of a day spent in it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rules.catalogue import RollTable
from rules.dice import Roller
from rules.encounters import anatomy
from rules.encounters.charts import Charts, consult
from rules.encounters.events import EVENTS, LIFELESS_EVENTS
from rules.encounters.findings import Finding
from rules.encounters.generator import generate
from rules.encounters.subtypes import CARNIVORE, HERBIVORE, OMNIVORE, SCAVENGER, Diet
from rules.encounters.terrains import Terrain
from rules.encounters.throws import Dice

EVENT = None
TEMPLATES: dict[int, RollTable[Diet | None]] = {
    1: RollTable(
        "The 1D6 template", 6, (1, SCAVENGER), ((2, 4), HERBIVORE), (5, OMNIVORE), (6, CARNIVORE)
    ),
    2: RollTable(
        "The 2D6 template",
        6,
        (2, SCAVENGER),
        (3, OMNIVORE),
        (4, SCAVENGER),
        (5, OMNIVORE),
        ((6, 8), HERBIVORE),
        (9, CARNIVORE),
        (10, EVENT),
        ((11, 12), CARNIVORE),
        dice=2,
    ),
}
"""By their number of dice."""


def an_animal(terrain: Terrain, diet: Diet | None, roll: Roller) -> Finding:
    """With no type given, the 1D6 template picks one (E12)."""
    dice = Dice(roll)
    diet = diet or TEMPLATES[1][dice.throw("Type", 1)]
    assert diet
    animal = generate(terrain, diet, dice)
    return Finding(name=animal.kind.name, animal=animal, throws=tuple(dice.thrown))


@dataclass(frozen=True)
class Wilderness:
    terrain: Terrain
    is_lifeless: bool
    charts: Charts

    def event(self, roll: Roller) -> Finding:
        chart = LIFELESS_EVENTS if self.is_lifeless else EVENTS
        return consult(chart.key, self.charts, Dice(roll))

    def row(self, template: int, total: int, roll: Roller) -> Finding:
        diet = EVENT if self.is_lifeless else TEMPLATES[template][total]
        return an_animal(self.terrain, diet, roll) if diet else self.event(roll)

    def table(self, template: int, roll: Roller) -> dict[int, Finding]:
        totals = range(template, 6 * template + 1)
        if self.is_lifeless:
            return dict(zip(totals, self._dealt_events(roll), strict=False))
        return {total: self.row(template, total, roll) for total in totals}

    def _dealt_events(self, roll: Roller) -> Iterator[Finding]:
        """Each comes once. Thrown for in the usual way, a whole table would be mostly repeats."""
        left = list(self.charts[LIFELESS_EVENTS.key].entries)
        while left:
            dice = Dice(roll)
            entry = left.pop(dice.throw("Of the events left", 1, sides=len(left)) - 1)
            yield Finding(name=entry, charts=(LIFELESS_EVENTS.key,), throws=tuple(dice.thrown))


def met(row: Finding, dice: Dice) -> Finding:
    """The row as the party comes upon it, with the number appearing thrown."""
    count = 0
    if row.animal:
        many, sides = anatomy.appearing(row.animal.pack)
        count = dice.throw("Number appearing", many, sides=sides) if many else 1
    return row.but(count=count, throws=(*dice.thrown, *row.throws))


def a_day(table: Mapping[int, Finding], encounter_on: int, roll: Roller) -> list[Finding]:
    day = []
    for label in ("Travelling", "Halted"):
        check = Dice(roll)
        dice = Dice(roll)
        found = Finding()
        if check.throw(f"{label}, {encounter_on}+", 1) >= encounter_on:
            found = met(table[dice.throw("Encounter table", min(table))], dice)
        day.append(found.but(label=label, check=check.thrown[0]))
    return day
