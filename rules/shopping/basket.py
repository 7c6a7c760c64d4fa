"""Choosing what to buy with a sum of money."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from rules.game import Sheet
from rules.parsing import Json
from rules.shopping.advice import Advice, Adviser, ForSale, Need, advised

MOST_USEFUL = 6
MOST_LUXURIES = 8
MOST_SUGGESTED = 6

Pricer = Callable[[Json], ForSale | None]
"""Returns goods that are on no shelf at today's price, or None if they cannot be bought."""


class Choice(NamedTuple):
    """So many of a ware, and why."""

    ware: ForSale
    advice: Advice
    quantity: int = 1

    @property
    def cost(self) -> int:
        return self.ware.price * self.quantity


def suggest(
    adviser: Adviser[Sheet], wares: Sequence[ForSale], price: Pricer, budget: int
) -> list[Choice]:
    """Return a few wares worth buying, of which the budget covers any one.

    No two have the same purpose, and the needs take turns, so that no one need fills the list.
    """
    best: dict[str, Choice] = {}
    on_offer = [*wares, *filter(None, map(price, adviser.reloads()))]
    for ware, advice in advised(adviser, _in_reach(on_offer, budget)):
        if advice.need != Need.LUXURY:
            best.setdefault(advice.purpose, Choice(ware, advice))
    by_need = [[each for each in best.values() if each.advice.need == need] for need in Need]
    in_turn = chain.from_iterable(zip_longest(*by_need))
    return list(filter(None, in_turn))[:MOST_SUGGESTED]


class Basket:
    """Wares that are chosen one after another, each judged with those before it in hand."""

    def __init__(
        self, adviser: Adviser[Sheet], wares: Sequence[ForSale], price: Pricer, budget: int
    ) -> None:
        self.adviser = adviser
        self.wares = wares
        self.price = price
        self.left = budget
        self.choices: list[Choice] = []

    def add_what_is_needed(self) -> None:
        """Add reloads, the best upgrades in reach, reloads for a new gun, and useful gear."""
        self._add_each(self._advised(Need.RELOAD))
        self._add_each(best_together(self._advised(Need.UPGRADE), self.left))
        self._add_each(self._advised(Need.RELOAD))
        self._add_each(self._advised(Need.USEFUL), MOST_USEFUL)

    def add_luxuries(self) -> None:
        """Use up as much as it can of what is left, dearest ware first."""
        wanted = self._advised(Need.USEFUL, Need.LUXURY)
        self._add_each(sorted(wanted, key=lambda each: -each.ware.price), MOST_LUXURIES)

    def _advised(self, *needs: Need) -> list[Choice]:
        """Return the wares in reach that meet one of these needs, best first."""
        on_offer = [*self.wares, *filter(None, map(self.price, self.adviser.reloads()))]
        found = advised(self.adviser, _in_reach(on_offer, self.left))
        return [Choice(ware, advice) for ware, advice in found if advice.need in needs]

    def _add_each(self, wanted: Iterable[Choice], most: int | None = None) -> None:
        """Add as many of each as are advised, affordable, in stock and can be carried."""
        before = len(self.choices)
        for ware, advice, _ in wanted:
            quantity = min(advice.quantity, self.left // ware.price, ware.stock or advice.quantity)
            is_met = any(advice.purpose == each.advice.purpose for each in self.choices)
            if quantity and not is_met and self.adviser.can_take(ware, quantity):
                self.choices.append(Choice(ware, advice, quantity))
                self.left -= ware.price * quantity
                self.adviser = self.adviser.carrying(ware, quantity)
            if len(self.choices) - before == most:
                return


def best_together(options: Iterable[Choice], budget: int) -> list[Choice]:
    """Return the options, at most one for each purpose, whose worth adds up to the most."""
    by_purpose = defaultdict(list)
    for each in options:
        by_purpose[each.advice.purpose].append(each)
    sets: list[list[Choice]] = [[]]
    for alternatives in by_purpose.values():
        sets += [[*chosen, each] for chosen in sets for each in alternatives]
        sets = _worth_their_cost(sets, budget)
    return sorted(sets[-1], key=lambda each: -each.advice.worth)


def _worth_their_cost(sets: list[list[Choice]], budget: int) -> list[list[Choice]]:
    """Return the affordable sets that are worth more than every cheaper one, cheapest first."""
    kept: list[list[Choice]] = []
    for chosen in sorted(sets, key=lambda each: (_cost(each), -_worth(each))):
        if _cost(chosen) <= budget and (not kept or _worth(chosen) > _worth(kept[-1])):
            kept.append(chosen)
    return kept


def _cost(choices: list[Choice]) -> int:
    return sum(each.cost for each in choices)


def _worth(choices: list[Choice]) -> float:
    return sum(each.advice.worth for each in choices)


def _in_reach(wares: Iterable[ForSale], budget: int) -> list[ForSale]:
    """Return the wares that are in stock, and of which the budget covers one."""
    return [each for each in wares if 0 < each.price <= budget and each.stock != 0]
