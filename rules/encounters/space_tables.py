"""The master table for space, and the tables under it."""

from dataclasses import replace

from rules.encounters.charts import REFEREES_CHOICE, Chart
from rules.encounters.space_hazards import HAZARDS

NOTES = {hazard.name: hazard.summary for hazard in HAZARDS}


def _chart(title: str, *entries: str) -> Chart:
    """Return a 1D6 table whose key is made from its title."""
    return Chart(title.lower().replace(" ", "-"), title, "1D6", entries, notes=NOTES)


# fmt: off
WARSHIPS = _chart("Warship", "Dreadnought", *["Heavy cruiser"] * 2, *["Light cruiser"] * 3)
ASTROGATION = _chart(
    "Astrogation", "Asteroid (inhabited)", "Asteroid (uninhabited)", "Comet",
    "Interplanetary dust cloud", "Micrometeorite storm", "Solar flares")
MILITARY = _chart(
    "Military Vessel", "Corvette", "Destroyer", "Patrol frigate",
    "System defense boat", "System monitor", "Warship")
CATEGORIES = (
    _chart("Alien Vessel", "Alien courier", "Alien frontier trader", "Alien merchant freighter",
           "Alien military vessel", "Alien raider", "Alien research vessel"),
    _chart("Derelict", "Escape pod or life boat", "Merchant vessel", "Military vessel",
           "Personal vessel", "Research vessel", "Space habitat"),
    _chart("Space Habitat", "Medical facility", "Military facility", "Orbital factory",
           "Orbital habitat", "Refueling station or spaceport", "Research facility"),
    ASTROGATION,
    _chart("Space Junk", "Astrogational buoy or beacon", "Communications satellite",
           "Debris from collision or attack", "Defense satellite",
           "Jettisoned cargo pod", "Lost or abandoned equipment or garbage"),
    _chart("Merchant Vessel", "Frontier trader", "Frontier trader", "Merchant freighter",
           "Merchant liner", "Merchant trader", "Merchant trader"),
    _chart("Personal Vessel", "Asteroid miner", "Courier", "Research vessel",
           "Survey vessel", "Unusual ship", "Yacht"),
    _chart("Hostile Vessel", "Captured merchant vessel", "Captured military vessel",
           "Enemy military vessel", "Raider",
           "Ship in distress (false)", "Ship in distress (true)"),
    replace(MILITARY, leads={WARSHIPS.title: WARSHIPS.key}),
    _chart("Spacecraft", "Cutter", "Launch or life boat", "Fighter",
           "Pinnace", "Ship’s boat", "Shuttle"),
)
# fmt: on
SPACE = Chart(
    "space",
    "Space encounters",
    "2D6",
    (*(each.title for each in CATEGORIES), REFEREES_CHOICE),
    leads={each.title: each.key for each in CATEGORIES},
    notes=NOTES,
)
SPACE_CHARTS = (SPACE, *CATEGORIES, WARSHIPS)
LAWFUL = {"merchant-vessel", "personal-vessel", "spacecraft", MILITARY.key}
"""The tables of ships that would have a transponder on."""
