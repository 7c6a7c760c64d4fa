"""Whether a ship meets anything, and how far off it is when that is noticed (E10)."""

from dataclasses import dataclass

from rules.dice import Roller
from rules.encounters.charts import Charts, roll_on_chart
from rules.encounters.findings import Finding
from rules.encounters.recorded_dice import PASS, RecordedDice
from rules.encounters.space_tables import ASTROGATION, SPACE

ENCOUNTER_ON = 6
TRANSPONDER = +4
DUST = -2
RANGES = {
    "Adjacent": "Under 1 km",
    "Close": "Up to 10 km",
    "Short": "Up to 1,250 km",
    "Medium": "Up to 10,000 km",
    "Long": "Up to 25,000 km",
    "Very Long": "Up to 50,000 km",
    "Distant": "Beyond 50,000 km",
}


def roll_passage(charts: Charts, roll: Roller) -> list[Finding]:
    """Roll for an encounter on the way into a busy region, and on the way out."""
    passage = []
    for label in ("Arriving", "Leaving"):
        check = RecordedDice(roll)
        happens = check.throw(f"{label}, on a {ENCOUNTER_ON}", 1) == ENCOUNTER_ON
        found = roll_on_chart(SPACE.key, charts, RecordedDice(roll)) if happens else Finding()
        passage.append(found.with_changes(label=label, check=check.thrown[0]))
    return passage


def roll_contact(charts: Charts, roll: Roller, *, is_remote: bool) -> Finding:
    """Roll an encounter that the referee has called for. A remote one is on Astrogation."""
    return roll_on_chart(ASTROGATION.key if is_remote else SPACE.key, charts, RecordedDice(roll))


@dataclass(frozen=True)
class Scan:
    """The circumstances of a Comms check to detect something."""

    skill: int | None = None
    dm: int = 0
    near_planet: bool = True
    transponder: bool = False
    in_dust: bool = False
    stealth: int = 0


def roll_detection(scan: Scan, roll: Roller) -> Finding:
    """Roll Comms, and return the range at which the contact is noticed."""
    dice = RecordedDice(roll)
    total = dice.check(
        "Comms, 8+",
        scan.skill,
        scan.dm,
        ("transponder", TRANSPONDER if scan.transponder else 0),
        ("dust", DUST if scan.in_dust else 0),
        ("stealth", scan.stealth),
    )
    early, late = ("Medium", "Short") if scan.near_planet else ("Very Long", "Long")
    return at_range(early if total >= PASS else late).with_changes(throws=tuple(dice.thrown))


def at_range(band: str) -> Finding:
    """Return a finding that names a band of range and its distance."""
    return Finding(label="Range", name=f"{band} range", text=f"{RANGES[band]}.")
