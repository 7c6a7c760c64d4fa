"""Encounter tables for a terrain, and the checks of a day spent in it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rules.catalogue import RollTable
from rules.dice import Roller
from rules.encounters import animal_tables
from rules.encounters.animal_generator import generate
from rules.encounters.animal_types import CARNIVORE, HERBIVORE, OMNIVORE, SCAVENGER, Diet
from rules.encounters.charts import Charts, roll_on_chart
from rules.encounters.event_tables import EVENTS, LIFELESS_EVENTS
from rules.encounters.findings import Finding
from rules.encounters.recorded_dice import RecordedDice
from rules.encounters.terrains import Terrain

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


def roll_animal(terrain: Terrain, diet: Diet | None, roll: Roller) -> Finding:
    """Roll an animal for this terrain. With no type given, the 1D6 template picks one (E12)."""
    dice = RecordedDice(roll)
    diet = diet or TEMPLATES[1][dice.throw("Type", 1)]
    assert diet
    animal = generate(terrain, diet, dice)
    return Finding(name=animal.kind.name, animal=animal, throws=tuple(dice.thrown))


@dataclass(frozen=True)
class Wilderness:
    """One terrain of one world, for which encounter tables are rolled."""

    terrain: Terrain
    is_lifeless: bool
    charts: Charts

    def roll_event(self, roll: Roller) -> Finding:
        """Roll an event, from the table for lifeless worlds if this is one."""
        chart = LIFELESS_EVENTS if self.is_lifeless else EVENTS
        return roll_on_chart(chart.key, self.charts, RecordedDice(roll))

    def roll_row(self, template: int, total: int, roll: Roller) -> Finding:
        """Roll the animal or the event that a template calls for at this total."""
        diet = EVENT if self.is_lifeless else TEMPLATES[template][total]
        return roll_animal(self.terrain, diet, roll) if diet else self.roll_event(roll)

    def roll_table(self, template: int, roll: Roller) -> dict[int, Finding]:
        """Roll a whole encounter table, by total."""
        totals = range(template, 6 * template + 1)
        if self.is_lifeless:
            return dict(zip(totals, self._shuffled_events(roll), strict=False))
        return {total: self.roll_row(template, total, roll) for total in totals}

    def _shuffled_events(self, roll: Roller) -> Iterator[Finding]:
        """Yield each lifeless event once, in a random order, so that a table has no repeats."""
        left = list(self.charts[LIFELESS_EVENTS.key].entries)
        while left:
            dice = RecordedDice(roll)
            entry = left.pop(dice.throw("Of the events left", 1, sides=len(left)) - 1)
            yield Finding(name=entry, charts=(LIFELESS_EVENTS.key,), throws=tuple(dice.thrown))


def roll_number_appearing(row: Finding, dice: RecordedDice) -> Finding:
    """Return a table's row as the party meets it, with the number of animals rolled."""
    count = 0
    if row.animal:
        many, sides = animal_tables.appearing(row.animal.pack)
        count = dice.throw("Number appearing", many, sides=sides) if many else 1
    return row.with_changes(count=count, throws=(*dice.thrown, *row.throws))


def roll_day(table: Mapping[int, Finding], encounter_on: int, roll: Roller) -> list[Finding]:
    """Roll a day's two checks for an encounter, travelling and halted, on this table."""
    day = []
    for label in ("Travelling", "Halted"):
        check = RecordedDice(roll)
        dice = RecordedDice(roll)
        found = Finding()
        if check.throw(f"{label}, {encounter_on}+", 1) >= encounter_on:
            found = roll_number_appearing(table[dice.throw("Encounter table", min(table))], dice)
        day.append(found.with_changes(label=label, check=check.thrown[0]))
    return day
