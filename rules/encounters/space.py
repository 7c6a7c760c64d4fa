"""Whether a ship meets anything, and how far off it is when that is noticed (E10)."""

from dataclasses import dataclass

from rules.dice import Roller
from rules.encounters.charts import Charts, consult
from rules.encounters.findings import Finding
from rules.encounters.ships import ASTROGATION, SPACE
from rules.encounters.throws import PASS, Dice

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


def a_passage(charts: Charts, roll: Roller) -> list[Finding]:
    """Into a busy region, and out of it again."""
    passage = []
    for label in ("Arriving", "Leaving"):
        check = Dice(roll)
        happens = check.throw(f"{label}, on a {ENCOUNTER_ON}", 1) == ENCOUNTER_ON
        found = consult(SPACE.key, charts, Dice(roll)) if happens else Finding()
        passage.append(found.but(label=label, check=check.thrown[0]))
    return passage


def a_contact(charts: Charts, roll: Roller, *, is_remote: bool) -> Finding:
    """An encounter that the referee has called for."""
    return consult(ASTROGATION.key if is_remote else SPACE.key, charts, Dice(roll))


@dataclass(frozen=True)
class Scan:
    skill: int | None = None
    dm: int = 0
    near_planet: bool = True
    transponder: bool = False
    in_dust: bool = False
    stealth: int = 0


def detect(scan: Scan, roll: Roller) -> Finding:
    dice = Dice(roll)
    total = dice.check(
        "Comms, 8+",
        scan.skill,
        scan.dm,
        ("transponder", TRANSPONDER if scan.transponder else 0),
        ("dust", DUST if scan.in_dust else 0),
        ("stealth", scan.stealth),
    )
    early, late = ("Medium", "Short") if scan.near_planet else ("Very Long", "Long")
    return at_range(early if total >= PASS else late).but(throws=tuple(dice.thrown))


def at_range(band: str) -> Finding:
    return Finding(label="Range", name=f"{band} range", text=f"{RANGES[band]}.")
