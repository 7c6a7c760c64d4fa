"""Names fit for the cover of a pulp magazine."""

from rules.dice import Roller, choose

GIVEN = (
    "Bex Cal Dax Drus Fen Jor Kest Lum Mar Nyx Oph Quil Riv Sab Thes Ul Vesp Wyl Yar Zeph",
    "a ander ara ek ella en ia ik ix o on yra",
)
FAMILY = (
    "Astro Blaze Chrome Comet Dusk Flux Halo Ion Nebula Nova Pulse Quasar Rocket Umbra Void Warp",
    "bane bolt crest fall flare gale hawk jack lance quist spur strider vane wick",
)


def roll_name(roll: Roller) -> str:
    """Roll a given name and a family name for a character."""
    return " ".join(
        "".join(choose(parts.split(), roll) for parts in name) for name in (GIVEN, FAMILY)
    )
