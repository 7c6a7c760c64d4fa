"""What a purse owes, and what it has been promised to."""

from functools import cached_property, partial

from campaign.characters.models import Character
from campaign.crews.models import Campaign, Member
from campaign.ledger.services import crew_purse
from campaign.market import hooks
from campaign.market.hooks import Due
from campaign.market.models import Loan, Order, OrderKind, Pledge
from campaign.market.models.loans import with_progress
from campaign.market.services import loans


class Commitments:
    """The debts, standing orders and pledges of a character's purse or, with none, the crew's."""

    def __init__(self, campaign: Campaign, payer: Character | None) -> None:
        self.campaign = campaign
        self.payer = payer

    @cached_property
    def loans(self) -> list[Loan]:
        """The loans with something left to pay: the payer's own, and then the crew's.

        A character who has not played yet is not asked to pay for the crew.
        """
        rows = self.campaign.loans.filter(called_in=False).prefetch_related("items__holder")
        unpaid = [each for each in with_progress(rows) if each.remaining]
        own = [each for each in unpaid if each.debtor == self.payer]
        crews = [each for each in unpaid if not each.debtor]
        return own + crews if crews and self.payer and self.payer.has_played else own

    @cached_property
    def dues(self) -> list[Due]:
        """What is owed now. Of the crew's loans, a character owes what the crew purse lacks."""
        found = []
        in_crew_purse = crew_purse(self.campaign).balance
        for loan in self.loans:
            owed = loan.owed
            reason = "The instalment that is due."
            if loan.debtor != self.payer:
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
        return list(self.campaign.orders.filter(owner=self.payer))

    @cached_property
    def _pledges(self) -> list[int]:
        pledges = Pledge.objects.filter(fund__campaign=self.campaign, payer=self.payer)
        return list(pledges.values_list("amount", flat=True))

    def promised(self, balance: int) -> int:
        """Return how much of a balance its pledges and ordered purchases would take at closing.

        One that the balance cannot cover is skipped then, so it counts for nothing.
        """
        left = balance
        ordered = [each.limit * each.quantity for each in self.orders if each.kind == OrderKind.BUY]
        for amount in (*self._pledges, *ordered):
            if amount <= left:
                left -= amount
        return balance - left

    @property
    def rest_for_loans(self) -> int:
        """The most that standing orders to put the rest towards a loan would take at closing."""
        orders = [each for each in self.orders if each.kind == OrderKind.REST]
        rows = self.campaign.loans.filter(orders__in=orders)
        return sum(each.remaining for each in with_progress(rows))

    def _pay_loan(self, loan: Loan, amount: int, by: Member) -> None:
        loans.pay(loan=loan, payer=self.payer, amount=amount, by=by)
