"""What burns at the middle of a system."""

import re

from rules.catalogue import RollTable
from rules.dice import Roller

EXOTIC = "exotic star"
STARS = RollTable(
    "Star",
    8,
    (1, "blue subdwarf"),
    ((2, 3), "blue dwarf"),
    (4, "yellow subgiant"),
    (5, "yellow giant"),
    (6, "red bright giant"),
    (7, "red supergiant"),
    (8, EXOTIC),
)
EXOTIC_COLOURS = RollTable(
    "Exotic colour",
    8,
    (1, "black"),
    (2, "brown"),
    ((3, 4), "orange"),
    (5, "ultraviolet"),
    (6, "infrared"),
    (7, "green"),
    (8, "purple"),
)
COLOURS = {"blue", "yellow", "red", "white", *(colour for _, colour in EXOTIC_COLOURS.rows)}


def roll_stars(roll: Roller) -> str:
    """Roll a system's stars, and return them in words."""
    count = 1
    while roll(4) == 4:
        count += 1
    return ", ".join(_roll_star(roll) for _ in range(count)).capitalize()


def _roll_star(roll: Roller) -> str:
    """Roll one star's kind, with a colour if it is exotic."""
    star = STARS.roll(roll)
    return f"{EXOTIC_COLOURS.roll(roll)} {star}" if star == EXOTIC else star


def colours_of(stars: str) -> list[str]:
    """Return the colour of each star in a description, which may have been written by hand."""
    return [word for word in re.findall(r"\w+", stars.lower()) if word in COLOURS] or ["white"]
