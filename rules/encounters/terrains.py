"""The sixteen terrains, and how the animals in each get about."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rules.catalogue import Catalogue, Entry, RollTable, words


class Movement(StrEnum):
    WALKER = "walker"
    FLYER = "flyer"
    SWIMMER = "swimmer"
    AMPHIBIAN = "amphibian"


class Gait(NamedTuple):
    """How an animal moves, and what that does to its size."""

    movement: Movement
    size_dm: int

    @classmethod
    def of(cls, code: str) -> "Gait":
        """Read the book's shorthand, in which `F-6` is a flyer that is six sizes smaller."""
        [movement] = (each for each in Movement if each.name[0] == code[0])
        return cls(movement, int(code[1:] or 0))

    def __str__(self) -> str:
        letter = self.movement.name[0]
        return f"{letter}{self.size_dm:+}" if self.size_dm else letter


@dataclass(frozen=True)
class Terrain(Entry):
    subtype_dm: int
    size_dm: int
    gaits: RollTable[Gait]

    @property
    def facts(self) -> list[str]:
        gaits = " ".join(str(gait) for _, gait in self.gaits.rows)
        return [f"Subtype {self.subtype_dm:+}", f"Size {self.size_dm:+}", f"Movement {gaits}"]


def _terrain(name: str, summary: str, subtype_dm: int, size_dm: int, codes: str) -> Terrain:
    """Return a terrain. `codes` holds the gait for each face of a D6."""
    gaits = RollTable(name, 6, *enumerate(map(Gait.of, codes.split()), 1))
    return Terrain(words(name).replace(" ", "-"), name, summary, subtype_dm, size_dm, gaits)


TERRAINS = Catalogue(
    "Terrains",
    _terrain("Clear", "Open ground with no cover.", +3, 0, "W W W W W+2 F-6"),
    _terrain("Plain", "Prairie and steppe.", +4, 0, "W W W W+2 W+4 F-6"),
    _terrain("Desert", "Dry country, hot or cold.", +3, -3, "W W W W F-4 F-6"),
    _terrain("Hills", "Downs and foothills.", 0, 0, "W W W W+2 F-4 F-6"),
    _terrain("Mountain", "Peaks, passes and scree.", 0, 0, "W W W F-2 F-4 F-6"),
    _terrain("Forest", "Close-set trees.", -4, -4, "W W W W F-4 F-6"),
    _terrain("Woods", "Scattered trees and glades.", -2, -1, "W W W W W F-6"),
    _terrain("Jungle", "Tangled undergrowth.", -4, -3, "W W W W W+2 F-6"),
    _terrain("Rainforest", "A high, wet canopy.", -2, -2, "W W W W+2 W+4 F-6"),
    _terrain("Rough", "Broken ground and rubble.", -3, -3, "W W W W+2 F-4 F-6"),
    _terrain("Swamp", "Marsh and bog.", -2, +4, "S-6 A+2 W W F-4 F-6"),
    _terrain("Beach", "The shore, between the tides.", +3, +2, "S+1 A+2 W W F-4 F-6"),
    _terrain("Riverbank", "Beside running water.", +1, +1, "S-4 A W W W F-6"),
    _terrain("Ocean shallows", "Reefs and coastal water.", +4, +1, "S+4 S+2 S S F-4 F-6"),
    _terrain("Open ocean", "Out of sight of land.", +4, -4, "S+6 S+4 S+2 S F-4 F-6"),
    _terrain("Deep ocean", "Below the light.", +4, +2, "S+8 S+6 S+4 S+2 S S-2"),
)
