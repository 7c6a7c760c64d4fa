"""A world as it looks from orbit."""

from dataclasses import dataclass

from rules.catalogue import Catalogue, Entry, RollTable
from rules.dice import Roller
from rules.machinations.worlds.dice import TWICE, roll_results

DEATHWORLD = "deathworld"


@dataclass(frozen=True)
class Size(Entry):
    moons: int
    """Added to the d6 for its moons."""


# fmt: off
SIZES = Catalogue(
    "Planet sizes",
    Size("asteroid", "Asteroid or belt", "Jump too hard and you have emigrated.", -5),
    Size("planetoid", "Planetoid", "The horizon is a short walk away.", -4),
    Size("tiny", "Tiny rocky planet", "Everyone is an acrobat here.", -4),
    Size("small", "Small rocky planet", "It puts a spring in the step.", -4),
    Size("medium", "Medium rocky planet", "Things fall at the usual speed.", -3),
    Size("large", "Large rocky planet", "Stairs are unpopular.", -3),
    Size("huge", "Huge rocky planet", "Hard on the knees.", -2),
    Size("rocky-megaplanet", "Rocky megaplanet", "Bring a gravity suit, or lie down.", -1),
    Size("small-gas-giant", "Small gas giant", "Modest, as bottomless skies go.", -2),
    Size("medium-gas-giant", "Medium gas giant", "Weather all the way down.", -1),
    Size("large-gas-giant", "Large gas giant", "Its storms could swallow planets.", -1),
    Size("gaseous-megaplanet", "Gaseous megaplanet", "Very nearly a star, and bitter about it.",
         -1),
)
SIZE_TABLE = RollTable(
    "Planet size", 8,
    (2, "asteroid"), (3, "planetoid"), (4, "tiny"), ((5, 6), "small"), ((7, 8), "medium"),
    (9, "large"), (10, "huge"), (11, "rocky-megaplanet"), (12, "small-gas-giant"),
    ((13, 14), "medium-gas-giant"), (15, "large-gas-giant"), (16, "gaseous-megaplanet"),
    dice=2,
)

TYPES = Catalogue(
    "Planet types",
    Entry(DEATHWORLD, "Deathworld", "Beyond the fence, everything is trying to kill you."),
    Entry("desert", "Desert", "Sand, with intervals of rock."),
    Entry("ice", "Ice", "Frozen from one pole to the other."),
    Entry("tundra", "Tundra", "Moss, wind and a fortnight of summer."),
    Entry("plains", "Plains", "You can see visitors coming for days."),
    Entry("vacuum", "Vacuum", "Fine views and no air."),
    Entry("mixed", "Mixed", "A bit of everything, like old Earth."),
    Entry("forest", "Forest", "Trees as far as the scanner reaches."),
    Entry("jungle", "Jungle", "Hot, wet, and growing over your landing gear."),
    Entry("mountain", "Mountain", "Uphill in every direction."),
    Entry("volcanic", "Volcanic", "The ground is still being delivered."),
    Entry("waste", "Waste", "Ruined by its owners, or by the neighbours’ rubbish."),
    Entry("city", "City", "One street map covers the globe."),
    Entry("tropical", "Tropical", "Warm rain and loud birds."),
    Entry("island", "Island", "Ten thousand beaches and a ferry timetable."),
    Entry("water", "Water", "Land is a rumour."),
    Entry("exotic", "Exotic", "Physics has made an exception."),
    Entry("tomb", "Tomb", "The owners are dead, and left their things out."),
)
TYPE_TABLE = RollTable(
    "Planet type", 20,
    (1, DEATHWORLD), (2, "desert"), (3, "ice"), (4, "tundra"), (5, "plains"), (6, "vacuum"),
    ((7, 8), "mixed"), (9, "forest"), (10, "jungle"), (11, "mountain"), (12, "volcanic"),
    (13, "waste"), (14, "city"), (15, "tropical"), (16, "island"), (17, "water"), (18, "exotic"),
    (19, "tomb"), (20, TWICE),
)
# fmt: on


def roll_types(roll: Roller) -> list[str]:
    """Roll the keys of a world's planet types. A deathworld also rolls another."""
    return roll_results(TYPE_TABLE, roll, and_again=[DEATHWORLD])


def roll_moons(roll: Roller, size: str) -> int:
    """Roll how many moons a world of this size has. A six adds and rolls again."""
    total = SIZES[size].moons
    while (face := roll(6)) == 6:
        total += face
    return max(0, total + face)


def roll_neighbours(roll: Roller) -> str:
    """Roll the system's other planets, and return their sizes in words."""
    sizes = [SIZES[SIZE_TABLE.roll(roll)].name for _ in range(roll(12) - 1)]
    return ", ".join(sizes).capitalize() or "None"
