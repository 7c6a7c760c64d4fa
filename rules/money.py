"""Money is an integer count of hundredths of a coin. This module reads and writes it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate, pairwise

COIN = 100
MOST = 1_000_000_000 * COIN
"""The largest amount that may be typed."""

MONEY = "money"
XP = "xp"
"""The two currencies that the shared apps know. A game can count others."""

_UNIT = re.compile(r"(?:(?P<gp>gp)|(?P<GC>gc|(?:galactic )?crowns?))$")
"""Every game's coin as people type it. Each group is named for its `Currency.unit`."""
_POINTS_UNIT = re.compile(r"(xp|dps?)\s*$", re.IGNORECASE)
_AMOUNT = re.compile(r"(?P<whole>\d+|[1-9]\d{0,2}(?:[, ]\d{3})+)?(?:\.(?P<cents>\d*))?", re.ASCII)


def coins(amount: int | str) -> int:
    """Return a price as a book prints it, such as `25` or `"0.2"`, in hundredths."""
    return int(Decimal(amount) * COIN)


def parse(text: str) -> int:
    """Read an amount as people type it (`1,500`, ` 1500 gp`, `1500.5`), or say what is wrong."""
    typed = _UNIT.sub("", " ".join(text.lower().split())).removeprefix("+").strip()
    if typed.startswith(("-", "−")):
        raise ValueError("An amount cannot be negative.")
    match = _AMOUNT.fullmatch(typed)
    if not match and re.fullmatch(r"[\d. ]+,[\d,. ]*", typed):
        raise ValueError(
            "That comma is ambiguous. Use a point for decimals (1.5) and commas only between "
            "thousands (1,500)."
        )
    if not match or not (match["whole"] or match["cents"]):
        raise ValueError("Enter an amount in figures, such as 1,500 or 6.25.")
    whole = re.sub(r"[, ]", "", match["whole"] or "0")
    cents = match["cents"] or ""
    if len(cents) > 2:
        raise ValueError(
            "An amount has at most two decimals. Use a comma between thousands (1,500)."
        )
    if (amount := Decimal(f"{whole}.{cents}0")) > MOST // COIN:
        raise ValueError(f"An amount can be at most {show(MOST)}.")
    return int(amount * COIN)


def decimal(amount: int) -> str:
    """Return an amount as programs read it: `1500.00`."""
    return f"{Decimal(amount) / COIN:.2f}"


def show(amount: int) -> str:
    """Return an amount as people read it: `1,500` or `6.25`."""
    return f"{Decimal(amount) / COIN:,.2f}".removesuffix(".00")


@dataclass(frozen=True)
class Currency:
    """Something that the ledger counts: in hundredths if it is `divisible`, and else whole."""

    name: str
    unit: str
    divisible: bool = False
    singular: str = ""

    def figure(self, amount: int) -> str:
        """Return an amount as people read it, without its unit."""
        return show(amount) if self.divisible else f"{amount:,}"

    def show(self, amount: int) -> str:
        """Return an amount as people read it, with its unit."""
        unit = self.singular if amount == 1 and self.singular else self.unit
        return f"{self.figure(amount)} {unit}"

    def as_json(self, amount: int) -> str | int:
        """Return an amount as the API gives it: a decimal string for money, and else a number."""
        return decimal(amount) if self.divisible else amount

    def fault_in(self, text: str) -> str | None:
        """Return a message if the amount is typed in another game's coin, and otherwise None."""
        typed = _UNIT.search(text.lower().strip())
        if not typed or typed.lastgroup == self.unit or self is COINS:
            return None
        if not self.divisible:
            return f"This is not money. Enter a whole number, without “{typed[0]}”."
        return f"Money in this game is counted in {self.unit}, not {typed.lastgroup}."

    def parse(self, text: str) -> int:
        """Read a typed amount of this currency, or raise `ValueError` with what is wrong."""
        if fault := self.fault_in(text):
            raise ValueError(fault)
        if self.divisible:
            return parse(text)
        whole, fraction = divmod(parse(_POINTS_UNIT.sub("", text)), COIN)
        if fraction:
            raise ValueError("Enter a whole number.")
        return whole


COINS = Currency("Money", "coins", divisible=True)
POINTS = Currency("XP", "XP")


def apportion(amount: int, weights: Sequence[int]) -> list[int]:
    """Split an amount in proportion to the weights, into whole parts that add up to it exactly."""
    marks = [so_far * amount // (sum(weights) or 1) for so_far in accumulate(weights, initial=0)]
    return [later - earlier for earlier, later in pairwise(marks)]
