"""What a purse owes, and what it has been promised to."""

from collections.abc import Mapping
from functools import cached_property, partial
from typing import Any

from django.db.models import Exists, F, QuerySet, Value

from campaign.characters.models import Character
from campaign.core.prepared import prepared
from campaign.crews.models import Campaign, Member
from campaign.ledger.models import Owner
from campaign.market import hooks
from campaign.market.hooks import Due
from campaign.market.models import Loan, Order, OrderKind, Pledge
from campaign.market.models.loans import running_loans
from campaign.market.services import loans


class Commitments:
    """The debts, standing orders and pledges of a character's purse or, with none, the crew's."""

    def __init__(self, campaign: Campaign, payer: Character | None) -> None:
        self.campaign = campaign
        self.payer = payer

    @cached_property
    def _outline(self) -> Any:
        return _outline_of(self.campaign, self.payer)[0]

    @cached_property
    def loans(self) -> list[Loan]:
        """The loans with something left to pay: the payer's own, and then the crew's.

        A character who has not played yet is not asked to pay for the crew.
        """
        unpaid = [each for each in running_loans(self.campaign) if each.remaining]
        own = [each for each in unpaid if each.debtor == self.payer]
        crews = [each for each in unpaid if not each.debtor]
        if crews and self.payer and (self.payer.veteran or self._outline.has_attended):
            return own + crews
        return own

    @cached_property
    def dues(self) -> list[Due]:
        """What is owed now.

        Of a crew loan's instalment, a character owes what the crew purse lacks, or all of it if
        they have a standing order to pay it.
        """
        found = []
        in_crew_purse = self._outline.in_crew_purse
        for loan in self.loans:
            owed = loan.owed
            reason = "The instalment that is due."
            if loan.debtor != self.payer and not self._has_order(OrderKind.INSTALMENT, loan):
                covered = min(owed, in_crew_purse)
                in_crew_purse -= covered
                owed -= covered
                reason = "The crew purse cannot cover this much of the instalment."
            if owed:
                pay = partial(self._pay_loan, loan)
                found.append(Due(f"instalment/{loan.pk}", f"Loan: {loan}", reason, owed, pay))
        return [*found, *hooks.GAMES[self.campaign.game].dues(self.campaign, self.payer)]

    @property
    def early_payments(self) -> list[Due]:
        """What could be paid on each loan before it falls due."""
        return [
            Due(
                f"loan/{loan.pk}",
                f"Pay ahead on {loan}",
                "Less to pay later.",
                loan.remaining - loan.owed,
                partial(self._pay_loan, loan),
            )
            for loan in self.loans
            if loan.remaining > loan.owed
        ]

    @cached_property
    def orders(self) -> list[Order]:
        """The purse's standing orders, in the order in which they are filled."""
        return _orders(self.campaign, self.payer) if self._outline.has_orders else []

    @cached_property
    def _pledges(self) -> list[int]:
        """The amounts that the payer has promised to chip-ins."""
        return _pledged(self.campaign, self.payer) if self._outline.has_pledges else []

    @cached_property
    def set_aside(self) -> int:
        """What the payer means to leave unspent."""
        return hooks.GAMES[self.campaign.game].set_aside(self.payer) if self.payer else 0

    def promised(self, balance: int) -> int:
        """Return how much of a balance is set aside, or would go on pledges and ordered purchases.

        One that the balance cannot cover is skipped at closing, so it counts for nothing.
        """
        left = balance
        ordered = [each.limit * each.quantity for each in self.orders if each.kind == OrderKind.BUY]
        for amount in (*self._pledges, self.set_aside, *ordered):
            if amount <= left:
                left -= amount
        return balance - left

    @property
    def first_claims(self) -> int:
        """What pledges and orders to pay debts would take, even from what is set aside."""
        kinds = {each.kind for each in self.orders}
        if OrderKind.REST in kinds:
            kinds.add(OrderKind.INSTALMENT)
        dues = self.dues if kinds - {OrderKind.BUY} else []
        ordered = [due.amount for due in dues if due.key.partition("/")[0] in kinds]
        return sum(self._pledges) + sum(ordered)

    def taken_for_debts(self, balance: int, paid: Mapping[str, int]) -> int:
        """Return how much of a balance the standing orders for debts would take at closing.

        `paid` is what a basket would already have paid, by the key of each `Due`.
        """
        left = balance
        for due in self.dues:
            kind = due.key.partition("/")[0]
            unpaid = due.amount - paid.get(due.key, 0)
            if self._has_order(kind) and (due.can_be_part_paid or unpaid <= left):
                left -= min(unpaid, left)
        for loan in self.loans:
            so_far = sum(paid.get(f"{kind}/{loan.pk}", 0) for kind in ("instalment", "loan"))
            if self._has_order(OrderKind.REST, loan):
                left -= min(loan.remaining - so_far, left)
            elif self._has_order(OrderKind.INSTALMENT, loan):
                left -= min(max(0, loan.owed - so_far), left)
        return balance - left

    @property
    def puts_rest_on_a_loan(self) -> bool:
        """Whether a standing order will put whatever is left towards a loan."""
        return any(self._has_order(OrderKind.REST, loan) for loan in self.loans)

    def _has_order(self, kind: str, loan: Loan | None = None) -> bool:
        return any((each.kind, each.loan_id) == (kind, loan and loan.pk) for each in self.orders)

    def _pay_loan(self, loan: Loan, amount: int, by: Member) -> None:
        loans.pay(loan=loan, payer=self.payer, amount=amount, by=by)


@prepared
def _outline_of(campaign: Campaign, payer: Character | None) -> QuerySet[Any]:
    """Return one row, with what is in the crew purse and which kinds of row the payer has."""
    attended = payer.attendances.exclude(session__number=None) if payer else None
    return campaign.accounts.filter(owner=Owner.CREW).annotate(
        in_crew_purse=F("balance"),
        has_attended=Value(False) if attended is None else Exists(attended),
        has_orders=Exists(campaign.orders.filter(owner=payer)),
        has_pledges=Exists(Pledge.objects.filter(fund__campaign=campaign, payer=payer)),
    )


@prepared
def _orders(campaign: Campaign, payer: Character | None) -> QuerySet[Order]:
    return campaign.orders.filter(owner=payer)


@prepared
def _pledged(campaign: Campaign, payer: Character | None) -> QuerySet[Pledge, int]:
    pledges = Pledge.objects.filter(fund__campaign=campaign, payer=payer)
    return pledges.values_list("amount", flat=True)
