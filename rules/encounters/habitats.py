"""What a world's planet types mean for the life on it (E15)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.dice import Roller, choose
from rules.encounters.terrains import TERRAINS, Terrain

USUAL_CHANCE = 5
DEATHWORLD_CHANCE = 4
LIFELESS = {"vacuum", "tomb"}
EXOTIC_TERRAINS = 3
TERRAINS_OF = {
    "desert": ("desert", "rough", "hills"),
    "ice": ("desert", "mountain", "rough"),
    "tundra": ("plain", "hills", "swamp"),
    "plains": ("plain", "clear", "hills", "riverbank"),
    "vacuum": ("desert", "rough", "mountain"),
    "tomb": ("desert", "rough", "mountain"),
    "mixed": tuple(terrain.key for terrain in TERRAINS),
    "forest": ("forest", "woods", "hills", "riverbank"),
    "jungle": ("jungle", "rainforest", "swamp", "riverbank"),
    "mountain": ("mountain", "hills", "rough"),
    "volcanic": ("mountain", "rough", "desert"),
    "waste": ("rough", "desert", "swamp"),
    "city": ("clear", "rough"),
    "tropical": ("rainforest", "jungle", "beach", "ocean-shallows"),
    "island": ("beach", "woods", "ocean-shallows", "open-ocean"),
    "water": ("ocean-shallows", "open-ocean", "deep-ocean"),
}


@dataclass(frozen=True)
class Habitat:
    """A world's terrains, and the chance of meeting something. The defaults fit any world."""

    terrains: tuple[Terrain, ...] = tuple(TERRAINS)
    is_lifeless: bool = False
    encounter_on: int = USUAL_CHANCE


def habitat_of(types: Sequence[str], roll: Roller) -> Habitat:
    """Return the habitat of a world with these planet types. An exotic one's terrains are rolled.

    A deathworld is followed in `types` by the type that it rerolled.
    """
    lands = [each for each in types if each in TERRAINS_OF or each == "exotic"] or ["mixed"]
    keys = [key for each in lands for key in TERRAINS_OF.get(each) or _roll_exotic_terrains(roll)]
    return Habitat(
        terrains=tuple(TERRAINS[key] for key in dict.fromkeys(keys)),
        is_lifeless=LIFELESS.issuperset(lands),
        encounter_on=DEATHWORLD_CHANCE if "deathworld" in types else USUAL_CHANCE,
    )


def _roll_exotic_terrains(roll: Roller) -> Iterator[str]:
    """Yield the keys of three different terrains at random."""
    left = [terrain.key for terrain in TERRAINS]
    for _ in range(EXOTIC_TERRAINS):
        key = choose(left, roll)
        left.remove(key)
        yield key
