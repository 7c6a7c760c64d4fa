"""Yin and Yang (N6)."""

from collections.abc import Mapping

from rules.errors import Invalid

YIN = "yin"
YANG = "yang"
CHANCES = "chances"
OPPOSITE = {YIN: YANG, YANG: YIN}
FOR_A_POINT = 5
FOR_A_CHANCE = 10


def gain(has: Mapping[str, int], kind: str, amount: int, keeps_both: bool) -> dict[str, int]:
    """Return the change to Yin and Yang from an award, which first cancels its opposite."""
    cancelled = 0 if keeps_both else min(amount, has[OPPOSITE[kind]])
    return {kind: amount - cancelled, OPPOSITE[kind]: -cancelled}


def payment(has: Mapping[str, int], price: int, keeps_both: bool) -> dict[str, int]:
    """Return the change to Yin and Yang that pays a price, or raise `Invalid`.

    Only Jekyll and Hyde can make up a price from both.
    """
    first = max(OPPOSITE, key=has.__getitem__)
    taken = min(price, has[first])
    short = price - taken
    if keeps_both:
        short -= has[OPPOSITE[first]]
    if short > 0:
        raise Invalid(f"That takes {price} Yin or Yang, which is {short} more than there is.")
    return {first: -taken, OPPOSITE[first]: taken - price}
