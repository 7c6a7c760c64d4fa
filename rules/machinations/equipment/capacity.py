"""How much a craft can carry: cargo, other craft and passengers."""

from decimal import Decimal

KILOGRAMS_IN_A_TON = 1_000


def in_tons(kilograms: int) -> str:
    """Return a weight in words, such as "1 ton" or "1,200.5 tons"."""
    tons = (Decimal(kilograms) / KILOGRAMS_IN_A_TON).normalize()
    return f"{tons:,f} {'ton' if tons == 1 else 'tons'}"
