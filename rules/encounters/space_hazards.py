"""The seven things in space that carry rules, and what they do to a ship (E11)."""

from dataclasses import dataclass

from rules.catalogue import Catalogue, Entry, words
from rules.dice import Roller
from rules.encounters.findings import Finding
from rules.encounters.recorded_dice import PASS, RecordedDice
from rules.wording import counted

RADS_A_PIP = 100
EXPOSURES = {1000: "severe", 600: "high", 200: "moderate", 100: "low"}
DODGE = "Pass a Pilot check, or take 1D6 damage for each point of Thrust."


@dataclass(frozen=True)
class Hazard(Entry):
    may_hit: bool = False
    irradiates: bool = False
    dims: bool = False


HAZARDS = Catalogue(
    "Hazards in space",
    Hazard(
        "comet",
        "Comet",
        "Comms -2 in its tail. Once in a long while its core hides something, for a pilot who "
        "will risk an impact.",
        may_hit=True,
        dims=True,
    ),
    Hazard(
        "dust-cloud",
        "Interplanetary dust cloud",
        "Comms -2 inside it. It may hide a second encounter, or threaten an impact.",
        may_hit=True,
        dims=True,
    ),
    Hazard("micrometeorite-storm", "Micrometeorite storm", DODGE, may_hit=True),
    Hazard("solar-flares", "Solar flares", "Each hour brings 1D6 × 100 rads.", irradiates=True),
    Hazard("debris", "Debris from collision or attack", DODGE, may_hit=True),
    Hazard(
        "cargo-pod",
        "Jettisoned cargo pod",
        "Trade goods of your choosing. Somebody had a reason to dump them.",
    ),
    Hazard("garbage", "Lost or abandoned equipment or garbage", DODGE, may_hit=True),
)


def hazard_named(entry: str) -> Hazard | None:
    """Return the hazard with this name, however it is spelt, if there is one."""
    return next((each for each in HAZARDS if words(each.name) == words(entry)), None)


def roll_impact(thrust: int, skill: int | None, dm: int, roll: Roller) -> Finding:
    """Roll a Pilot check to dodge something, and the damage if that fails."""
    dice = RecordedDice(roll)
    if dice.check("Pilot, 8+", skill, dm) >= PASS:
        name = "Dodged"
    else:
        name = f"Hit for {dice.throw('Damage', thrust) if thrust else 0} damage"
    return Finding(label="Impact", name=name, throws=tuple(dice.thrown))


def roll_flare(hours: int | None, roll: Roller) -> Finding:
    """Roll the dose of radiation from so many hours of flares, and the hours if none are given."""
    dice = RecordedDice(roll)
    hours = hours or dice.throw("Hours", 1)
    rads = RADS_A_PIP * dice.throw("Hundreds of rads", hours)
    exposure = next(name for least, name in EXPOSURES.items() if rads >= least)
    return Finding(
        label="Flares",
        name=f"{rads:,} rads in {counted(hours, 'hour')}",
        text=f"That is a {exposure} dose.",
        throws=tuple(dice.thrown),
    )
