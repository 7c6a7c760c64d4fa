"""The tables that give an animal its bulk, its weapons, its armour and its numbers."""

from typing import NamedTuple


class Size(NamedTuple):
    kg: int
    brawn: int
    """The dice for Strength and for Endurance. With none, each equals the size."""
    dexterity: int


SIZE_TOTALS = range(1, 21)
WEAPON_TOTALS = range(1, 20)
ARMOUR_TOTALS = range(3, 17)
SIZES = {
    1: Size(1, 0, 1),
    2: Size(3, 0, 1),
    3: Size(6, 1, 2),
    4: Size(12, 1, 2),
    5: Size(25, 2, 3),
    6: Size(50, 2, 4),
    7: Size(100, 3, 3),
    8: Size(200, 3, 3),
    9: Size(400, 4, 2),
    10: Size(800, 4, 2),
    11: Size(1_600, 5, 2),
    12: Size(3_200, 5, 1),
    13: Size(5_000, 6, 1),
    14: Size(10_000, 6, 1),
    15: Size(15_000, 7, 1),
    16: Size(20_000, 7, 1),
    17: Size(25_000, 8, 1),
    18: Size(30_000, 8, 1),
    19: Size(35_000, 9, 1),
    20: Size(40_000, 9, 1),
}

WEAPONS = {
    1: {"Hooves": 0},
    2: {"Hooves": 0, "Horns": 0},
    3: {"Horns": 0},
    4: {"Hooves": 0, "Teeth": 0},
    5: {"Horns": 0, "Teeth": 0},
    6: {"Thrasher": 0},
    7: {"Claws": 0},
    8: {"Teeth": 0},
    9: {"Claws": 0, "Teeth": 0},
    10: {"Claws": 1},
    11: {"Stinger": 0},
    12: {"Teeth": 1},
    13: {"Claws": 1, "Teeth": 1},
    14: {"Claws": 1, "Stinger": 1},
    15: {"Claws": 2},
    16: {"Teeth": 2},
    17: {"Claws": 2, "Teeth": 2},
    18: {"Claws": 2, "Stinger": 2},
    19: {"Projectile": 0},
}
"""Each weapon's extra dice of damage."""


class Reach(NamedTuple):
    """The ranges at which some weapons are an Average or a Difficult shot."""

    name: str
    weapons: tuple[str, ...]
    average: str
    difficult: str


REACHES = (
    Reach("Close quarters", ("Stinger", "Teeth", "Thrasher"), "Under 1.5 m", "1.5–3 m"),
    Reach("Extended reach", ("Claws", "Hooves", "Horns"), "1.5–3 m", "Under 1.5 m"),
    Reach("Thrown", ("Projectile",), "1.5–3 m", "3–50 m"),
)

PSEUDO_HEX = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"


def pseudo_hex(score: int) -> str:
    """Return a score as the one digit or letter that a profile prints."""
    return PSEUDO_HEX[min(score, len(PSEUDO_HEX) - 1)]


def damage_dice(strength: int) -> int:
    """Return how many D6 an animal of this Strength deals."""
    return min(10, (strength + 9) // 10)


def armour_on(total: int) -> int:
    """Return the armour that this total on the table gives."""
    return total // 2 - 1


def appearing(pack: int) -> tuple[int, int]:
    """Return the count and sides of the dice for how many appear. A solitary animal has no dice."""
    return (1, 3) if pack in (1, 2) else (min(5, pack // 3), 6)
