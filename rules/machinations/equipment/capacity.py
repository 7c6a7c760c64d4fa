"""How much a craft can carry: cargo, other craft and passengers."""

import re
from decimal import Decimal
from math import ceil

from rules import money
from rules.machinations.equipment.craft import CraftSheet
from rules.machinations.equipment.figures import Figure

KILOGRAMS_IN_A_TON = 1_000
LEAST_KILOGRAMS = 10
"""Tons have two decimals."""
SCALE_OF_A_BAY_SPACE = 2
"""The book's Shuttle Bay has room for a craft of a fighter's size."""


def as_tons(kilograms: int) -> Decimal:
    return (Decimal(kilograms) / KILOGRAMS_IN_A_TON).normalize()


def in_tons(kilograms: int) -> str:
    """Return a weight in words, such as "1 ton" or "1,200.5 tons"."""
    tons = as_tons(kilograms)
    return f"{tons:,f} {'ton' if tons == 1 else 'tons'}"


def parse_tons(text: str) -> int:
    """Read typed tons (`50,000`, `1.5 tons`) into kilograms, or say what is wrong."""
    hundredths = money.parse(re.sub(r"(?i)(t|tons?|tonnes?)\s*$", "", text))
    if not hundredths:
        raise ValueError("The least is 0.01 tons.")
    return hundredths * LEAST_KILOGRAMS


def hold_kilograms(craft: CraftSheet) -> int:
    return craft.tons * KILOGRAMS_IN_A_TON


def bay_spaces(craft: CraftSheet) -> int:
    return max(0, craft.goods.picks("shuttle-bay") + craft.goods.altered_by(Figure.BAY_SPACES))


def bay_spaces_taken_by(craft: CraftSheet) -> int:
    """Return one space for a craft of a fighter's Scale or less, and more for a larger one."""
    return ceil(craft.hull.scale / SCALE_OF_A_BAY_SPACE)


def berths(craft: CraftSheet) -> int:
    """Return the house rule's berths: one for each of its hull's usual crew and passengers."""
    return max(0, craft.hull.crew + craft.hull.passengers + craft.goods.altered_by(Figure.BERTHS))
