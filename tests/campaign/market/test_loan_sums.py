"""The sums that Home and the briefing have the database add up."""

from campaign.market.selectors import unpaid_loans
from campaign.market.services import loans
from tests.table import FIGHTER, fresh, gp, loot


def sums(loan):
    return loan.remaining, loan.owed, loan.arrears


def test_each_loan_counts_its_own_payments_and_the_leaves_since_it_was_taken(table):
    """A fighter costs 4,000 gp in all: 200 gp down, and 200 gp each shore leave."""
    loans.buy_on_loan(buyer=table.ace, goods=FIGHTER, by=table.ann)
    table.close(table.play())
    table.grant(None, 200)
    loans.buy_on_loan(buyer=None, goods=FIGHTER, by=table.gm)
    table.play(continued=True)
    table.play()
    loans.pay(loan=table.campaign.loans.first(), payer=table.bolt, amount=gp(30), by=table.bob)
    found = unpaid_loans(table.campaign)
    assert [(each.debtor_name, *sums(each)) for each in found] == [
        ("Ace", gp(3_770), gp(370), gp(170)),
        (None, gp(3_800), gp(200), 0),
    ]
    assert [*map(sums, found)] == [sums(fresh(each)) for each in found]


def test_a_payment_that_went_back_is_due_again(table):
    table.grant(None, 200)
    loans.buy_on_loan(buyer=None, goods=FIGHTER, by=table.gm)
    session = table.play(loot(1_000), loans_first=True)
    assert [*map(sums, unpaid_loans(table.campaign))] == [(gp(3_600), 0, 0)]
    table.correct(session, loans_first=False)
    assert [*map(sums, unpaid_loans(table.campaign))] == [(gp(3_800), gp(200), 0)]
