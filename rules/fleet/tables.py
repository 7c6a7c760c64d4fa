"""This app's defaults for the tables that the book has lost. A GM can change any figure."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.catalogue import Catalogue, Entry
from rules.errors import Fault

HULLS = {
    1: ("Tiny", "launch"),
    2: ("Small", "courier"),
    3: ("Medium", "freighter"),
    4: ("Large", "cruiser"),
    5: ("Huge", "battleship"),
    6: ("Colossal", "dreadnought"),
    7: ("Planetoid", "station"),
    8: ("Planetary", "worldship"),
}
TERRAINS = {
    "open": "Open space",
    "dust": "Dust or orbit",
    "nebula": "Nebula or debris",
    "asteroids": "Asteroids",
    "well": "Gravity well",
}
Columns = Mapping[int | str, str]
BY_HULL: Columns = {size: f"Hull {size}" for size in HULLS}
BY_RANK: Columns = {rank: f"Rank {rank}" for rank in range(9)}
FROM_ONE: Columns = {rank: f"Rank {rank}" for rank in range(1, 9)}
BY_TERRAIN: Columns = {key: name for key, name in TERRAINS.items() if key != "open"}
ALONE: Columns = {0: "Value"}


@dataclass(frozen=True)
class Row(Entry):
    """One table: a default figure for each hull size, rank or terrain."""

    columns: Columns
    usual: Sequence[int]
    allowed: range = range(13)

    @property
    def facts(self) -> list[str]:
        return [f"{at}: {n:,}" for at, n in zip(self.columns.values(), self.usual, strict=True)]

    def faults(self, values: Sequence[int]) -> Iterator[Fault]:
        """Yield a fault unless there is an allowed figure for each column."""
        span = self.allowed
        if len(values) != len(self.usual) or not all(value in span for value in values):
            which = "even numbers" if span.step == 2 else "whole numbers"
            yield Fault(self.key, f"{self.name}: enter {which} from {span[0]} to {span[-1]:,}.")


# fmt: off
ROWS = Catalogue(
    "This app’s default tables",
    Row("maintenance", "Maintenance", "The shifts of Resources that a month costs.",
        BY_HULL, (1, 2, 3, 4, 5, 6, 7, 8)),
    Row("aspects", "Aspects", "How many a ship has besides its High Concept.",
        BY_HULL, (1, 2, 2, 3, 3, 4, 4, 5)),
    Row("crew-per-box", "Crew per box", "The people that one Crew box stands for.",
        BY_HULL, (1, 2, 5, 25, 100, 500, 2500, 10000), range(1, 1_000_001)),
    Row("top-rank", "Top rank", "Where the skill column starts.",
        BY_HULL, (1, 2, 3, 4, 5, 6, 7, 8), range(1, 9)),
    Row("boxes", "Stress boxes", "For each of Structure, Systems and Crew.",
        BY_RANK, (2, 3, 4, 5, 6, 7, 8, 9, 10), range(1, 13)),
    Row("consequences", "Extra consequences", "The worst that a track adds, with all milder ones.",
        BY_RANK, (0, 0, 0, 2, 2, 4, 4, 6, 6), range(0, 7, 2)),
    Row("actions", "Free crew actions", "In each exchange, by the rank of Crew.",
        BY_RANK, (2, 3, 4, 5, 6, 7, 8, 9, 10), range(21)),
    Row("crew-skill", "Crew skill", "What the crew repairs and fights with.",
        BY_RANK, (0, 1, 2, 3, 4, 5, 6, 7, 8)),
    Row("stunts", "Stunts", "By the rank of Systems.",
        BY_RANK, (2, 3, 4, 5, 6, 7, 8, 9, 10), range(21)),
    Row("squadron-boxes", "Squadron boxes", "The stress track of fighters or bombers.",
        FROM_ONE, (2, 2, 3, 3, 4, 4, 5, 5), range(1, 13)),
    Row("squadron-skill", "Squadron skill", "What fighters and bombers roll.",
        FROM_ONE, (1, 2, 3, 4, 5, 6, 7, 8)),
    Row("marines-boxes", "Marines boxes", "The stress track of one squad.",
        FROM_ONE, (2, 3, 4, 5, 6, 7, 8, 9), range(1, 13)),
    Row("marines-per-box", "Marines per box", "The people that one of their boxes stands for.",
        FROM_ONE, (2, 4, 6, 8, 10, 12, 14, 16), range(1, 1001)),
    Row("squad-consequence", "Squad’s consequence", "The only one that a squadron or marines have.",
        FROM_ONE, (2, 2, 4, 4, 6, 6, 6, 6), range(2, 7, 2)),
    Row("drones", "Drone skill", "What drones roll, or add to a repair or a salvage.",
        FROM_ONE, (1, 1, 2, 2, 3, 3, 4, 4)),
    Row("bay", "Bay bonus", "What a Medical Bay or a Repair Bay adds.",
        FROM_ONE, (1, 2, 3, 4, 5, 6, 7, 8)),
    Row("zones", "Zone difficulty", "The Full Speed total that it takes to enter or leave.",
        BY_TERRAIN, (1, 2, 3, 4)),
    Row("station", "Station bonus", "What a station adds to a repair.", ALONE, (2,)),
    Row("unopposed", "Unopposed difficulty", "For advantages, and for replenishing.", ALONE, (2,)),
)
# fmt: on


@dataclass(frozen=True)
class Tables:
    """A campaign's tables: the defaults, with any rows that its GM has changed."""

    changed: Mapping[str, Sequence[int]]
    """The rows that differ from the defaults."""

    def row(self, key: str) -> dict[int | str, int]:
        """Return a row's figures by column."""
        values = self.changed.get(key, ROWS[key].usual)
        return dict(zip(ROWS[key].columns, values, strict=True))

    def at(self, key: str, column: int | str = 0) -> int:
        """Return one figure. A column that the row lacks, such as rank 0 or open space, is 0."""
        return self.row(key).get(column, 0)
