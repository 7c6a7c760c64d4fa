"""A ship's sheet, laid out for a page."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from rules.explained import Explained
from rules.fleet import fate
from rules.fleet.repairs import crew_with, repair_skill
from rules.fleet.ship_design import ConsequenceSlot, Slot
from rules.fleet.ship_state import Consequence, Vessel
from rules.fleet.skills import SKILLS, TRACKS
from rules.fleet.stunts import STUNTS, Stunt
from rules.wording import counted


class StressTrack(NamedTuple):
    name: str
    boxes: list[tuple[int, bool]]
    """Each number, and whether it is ticked."""
    is_lost: bool
    note: str = ""

    @property
    def ticked(self) -> list[int]:
        """The numbers of the boxes that are filled."""
        return [number for number, is_ticked in self.boxes if is_ticked]


@dataclass
class SheetLayout:
    ship: Vessel

    def __post_init__(self) -> None:
        self.sheet = self.ship.sheet

    @property
    def faults(self) -> list[str]:
        """The rules that its design breaks."""
        return [fault.message for fault in self.sheet.faults()]

    @property
    def figures(self) -> dict[str, Explained]:
        """Its headline totals, by title."""
        sheet = self.sheet
        figures = {
            "Refresh": sheet.refresh,
            "Crew actions": sheet.crew_actions,
            "Defence": Explained.of(("Tactics", sheet.rating("tactics"))),
            "Repairs": repair_skill(self.ship),
            "Cargo": sheet.cargo,
            "Maintenance": sheet.maintenance(),
        }
        if sheet.slots_with("salvage-drones"):
            figures["Salvage"] = crew_with(self.ship, "salvage-drones")
        return figures

    @property
    def facts(self) -> list[str]:
        """Short phrases about its crew, range, speed and capacity."""
        sheet = self.sheet
        facts = [f"{sheet.crew_aboard:,} crew", f"Sensor range {sheet.rating('sensors')}"]
        if engines := self.ship.working_rating("engines"):
            facts.append(f"A week’s journey takes {fate.shift_time('a week', -engines)}")
        if sheet.shuttles:
            facts.append(counted(sheet.shuttles, "shuttle"))
        if sheet.hangar:
            facts.append(f"Carries hulls adding up to {sheet.hangar}")
        if sheet.rating("cargo-holds"):
            facts.append(f"Maintenance {sheet.maintenance(trading=True).value} when trading")
        return facts

    @property
    def column(self) -> list[tuple[str, list[tuple[Slot, list[str], bool]]]]:
        """The skill column: each rung, with its skills, their notes, and whether they work."""
        return [
            (fate.rung(rank), [(s, self._notes(s), self.ship.works(s.key)) for s in slots])
            for rank, slots in groupby(self.sheet.slots.values(), lambda slot: slot.rank)
        ]

    def _notes(self, slot: Slot) -> list[str]:
        """Return what to print under a skill: its real rating, its reach and its Boosts."""
        notes = []
        rating = self.sheet.rating(slot.key)
        if rating != slot.rank:
            notes.append(f"Rolls {rating:+}")
        notes += [fact for fact in slot.skill.facts if fact.startswith(("Range", "Moves"))]
        if pool := self.sheet.boosts.get(slot.key):
            notes.append(counted(pool.value, "Boost"))
        return notes

    @property
    def tracks(self) -> Iterator[StressTrack]:
        """Each of the ship's stress tracks, with which boxes are filled."""
        ship = self.ship
        for key, track in self.sheet.tracks.items():
            boxes = [(n, n in ship.ticked(key)) for n in range(1, track.boxes.value + 1)]
            is_marines = self.sheet.slot(key).skill.key == "marines"
            note = f"{self.sheet.marines_in(key)} marines" if is_marines else ""
            yield StressTrack(track.name, boxes, key in ship.condition.lost, note)

    @property
    def consequence_slots(self) -> Iterator[tuple[str, str, Consequence | None]]:
        """Each place for a consequence: its severity, the tracks that can use it, its filling."""
        slots = self.sheet.consequence_slots
        harms = self.ship.condition.consequences
        outlived = [each for each in harms if not any(map(each.fills, slots))]
        for slot in slots + [
            ConsequenceSlot(each.severity, (each.track,), each.extra) for each in outlived
        ]:
            names = [self.sheet.tracks[key].name for key in slot.tracks if slot.tracks != TRACKS]
            severity = f"{fate.SEVERITIES[slot.severity]} {slot.severity}"
            yield severity, ", ".join(names), self.ship.consequence_in(slot)

    @property
    def stunts(self) -> list[Stunt]:
        return [STUNTS[key] for key in self.ship.design.stunts]

    @property
    def stations(self) -> list[str]:
        """A line for each character who mans a system: who, which, and how well."""
        return [
            f"{each.name}: {SKILLS[each.skill].name}, {fate.rung(each.rank)}"
            for each in self.ship.stations
        ]
