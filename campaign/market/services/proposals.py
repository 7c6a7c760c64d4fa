"""Proposing how to spend a purse: what is due, then what is needed, then whatever is left."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from campaign.characters.services.health import require_free_to_act
from campaign.crews.models import Member
from campaign.market.services.dues import Commitments
from campaign.market.services.inventory import MOST_IN_A_STACK
from campaign.market.services.shopper import Shopper
from rules.errors import Conflict
from rules.money import COIN
from rules.shopping.advice import Comparison, Need
from rules.shopping.basket import Basket, Choice

DUE = "due"
EARLY = "early"
GROUPS = (DUE, *(need.name.lower() for need in Need), EARLY)


class Line(NamedTuple):
    """One thing to buy or pay. A payment ahead on a loan is so many of one coin."""

    key: str
    group: str
    name: str
    reason: str
    price: int
    """Of one."""
    quantity: int = 1
    most: int = 1
    """The largest quantity that may be asked for."""
    comparison: Comparison | None = None
    shelf: str = ""


class Totals(NamedTuple):
    """What a basket would do to a purse."""

    total: int
    left: int
    """Below zero if the purse is short."""
    promised: int
    """How much of that would go on standing orders and pledges when shore leave closes."""
    evaporates: int

    @property
    def short(self) -> int:
        return max(0, -self.left)


class Proposal:
    """A basket for one purse. Nothing is stored."""

    def __init__(self, shopper: Shopper, by: Member) -> None:
        self.shopper = shopper
        self.by = by
        self.balance = shopper.purse.balance
        self.commitments = Commitments(shopper.campaign, shopper.character)

    @cached_property
    def why_no_wares(self) -> str:
        """Why the character cannot shop now, or "" if it can."""
        try:
            self.shopper.shop.require_open()
            require_free_to_act(self.shopper.character, self.by)
        except Conflict as why:
            return str(why)
        return ""

    @cached_property
    def lines(self) -> list[Line]:
        """The basket, which leaves enough in the purse for its standing orders and pledges."""
        lines = self._due_lines()
        left = self.balance - _cost(lines)
        left -= self.commitments.promised(left)
        basket = self._basket(left)
        if basket:
            basket.add_what_is_needed()
            left = basket.left
        uses_up = self._should_use_up(left)
        early = self._early_lines(left) if uses_up else []
        if basket:
            basket.left -= _cost(early)
            if uses_up:
                basket.add_luxuries()
            lines += map(self._ware_line, basket.choices)
        return lines + early

    def totals(self, costs: Mapping[str, int]) -> Totals:
        """Return what paying these amounts, by the key of their line, would leave."""
        commitments = self.commitments
        owed = {each.key: each.amount for each in (*commitments.dues, *commitments.early_payments)}
        costs = {key: min(cost, owed.get(key, cost)) for key, cost in costs.items()}
        total = sum(costs.values())
        left = self.balance - total
        promised = commitments.promised(left)
        promised += commitments.taken_for_debts(max(0, left - promised), costs)
        return Totals(total, left, promised, max(0, min(left - promised, self.shopper.at_risk)))

    def _should_use_up(self, left: int) -> bool:
        """Say whether most of what is left would evaporate.

        Spared money is spent first, so the rest can be saved only by spending that too.
        """
        return 2 * self.shopper.at_risk > left and not self.commitments.puts_rest_on_a_loan

    def _due_lines(self) -> list[Line]:
        """Return a line for each thing that is owed, as far as the purse goes."""
        lines: list[Line] = []
        for due in self.commitments.dues:
            amount = min(due.amount, self.balance - _cost(lines))
            if amount == due.amount:
                lines.append(Line(due.key, DUE, due.name, due.reason, amount))
            elif amount and due.can_be_part_paid:
                reason = f"Part of the {self.shopper.campaign.money(due.amount)} that is owed."
                lines.append(Line(due.key, DUE, due.name, reason, amount))
        return lines

    def _early_lines(self, left: int) -> list[Line]:
        """Return lines that put as many whole coins as are left towards loans."""
        lines: list[Line] = []
        for due in self.commitments.early_payments:
            if coins := min(due.amount, left - _cost(lines)) // COIN:
                most = min(due.amount, self.balance) // COIN
                lines.append(Line(due.key, EARLY, due.name, due.reason, COIN, coins, most))
        return lines

    def _basket(self, budget: int) -> Basket | None:
        """Return an empty basket for a character who can shop, as if it had what it has ordered."""
        shopper = self.shopper
        if self.why_no_wares or not (adviser := shopper.adviser):
            return None
        ordered = {
            _identity(each.goods): each.quantity for each in self.commitments.orders if each.goods
        }
        for listing in (*shopper.listings.values(), *shopper.reloads.values()):
            quantity = ordered.get(_identity(listing.goods))
            if quantity and (ware := shopper.for_sale(listing)):
                adviser = adviser.expecting(ware, quantity)
        return Basket(adviser, shopper.returnable_wares, shopper.reload_for_sale, budget)

    def _ware_line(self, choice: Choice) -> Line:
        ware, advice, quantity = choice
        most = min(ware.stock or MOST_IN_A_STACK, MOST_IN_A_STACK, self.balance // ware.price)
        comparison = None
        if advice.need == Need.UPGRADE and self.shopper.adviser:
            comparison = self.shopper.adviser.compare(ware)
        listing = self.shopper.listings.get(ware.key)
        if comparison or (listing and self.shopper.shop.describe(listing.goods).single):
            most = 1
        group = advice.need.name.lower()
        line = Line(ware.key, group, ware.name, advice.reason, ware.price, quantity, most)
        return line._replace(comparison=comparison, shelf=listing.entry.section if listing else "")


def _cost(lines: Iterable[Line]) -> int:
    return sum(each.price * each.quantity for each in lines)


def _identity(goods: Mapping[str, object]) -> tuple[object, ...]:
    """Return what tells one ware from another, whatever its quality or damage type."""
    return goods.get("kind"), goods.get("base"), goods.get("name")
