import pytest

from campaign.ledger.services import crew_purse
from campaign.market.services import funds, inventory, loans, pawn, standing_orders
from campaign.market.services import trade as market
from campaign.sessions.services import departures, evaporation
from rules.errors import Conflict, Invalid
from tests.table import FIGHTER, PISTOL, api_of, browser_of, fresh, gp, loot, purse


def finance(table, buyer, **more):
    return loans.buy_on_loan(buyer=buyer, goods=FIGHTER, by=table.gm, **more).loan


def figures(loan):
    loan = fresh(loan)
    return [amount / 100 for amount in (loan.paid, loan.owed, loan.arrears)]


def crew_loan(table):
    table.grant(None, coins=200)
    return finance(table, None)


def test_an_instalment_falls_due_each_shore_leave_and_a_missed_one_stays_owed(table):
    loan = finance(table, table.ace)
    assert (purse(table.ace), figures(loan)) == (550, [200, 0, 0])
    session = table.play()
    assert figures(loan) == [200, 200, 0]
    assert "200 gp in arrears" in table.close(session).recap
    table.play(continued=True)
    table.play()
    assert figures(loan) == [200, 400, 200]


def test_a_bigger_deposit_pays_ahead_and_a_smaller_one_is_refused(table):
    with pytest.raises(Invalid, match="at least 200 gp"):
        finance(table, table.ace, deposit=gp(199.99))
    loan = finance(table, table.ace, deposit=gp(500))
    table.close(table.play())
    table.play()
    assert figures(loan) == [500, 100, 0]
    with pytest.raises(Invalid, match="craft and property"):
        loans.buy_on_loan(buyer=table.bolt, goods=PISTOL, by=table.gm)


def test_the_last_payment_absorbs_the_rounding(table):
    loan = table.campaign.loans.create(name="X", price=1009, due_at_start=100)
    assert [loan.owed_after(n) for n in (18, 19, 30)] == [1900, 2018, 2018]


def test_financed_goods_change_hands_only_when_paid_off(table):
    loan = finance(table, table.ace)
    ship = loan.items.get()
    for act in (market.sell, pawn.pawn, lambda **k: inventory.give(to=None, **k)):
        with pytest.raises(Conflict, match="not paid off"):
            act(item=ship, by=table.ann)
    table.grant(table.bolt, coins=4000)
    with pytest.raises(Invalid, match="Only 3,800 gp"):
        loans.pay(loan=loan, payer=table.bolt, amount=gp(3801), by=table.bob)
    assert "paid off" in loans.pay(loan=loan, payer=table.bolt, amount=gp(3800), by=table.bob).text
    market.sell(item=ship, by=table.ann)
    assert purse(table.ace) == 550 + 1000


def test_repossession_takes_the_ship_and_ends_the_debt(table):
    loan = finance(table, table.ace)
    table.play()
    loans.repossess(loan=loan, by=table.gm)
    assert (table.campaign.items.count(), figures(loan)) == (0, [200, 0, 0])


def test_the_debt_passes_to_the_heir(table):
    loan = finance(table, table.ace)
    departures.record_departure(character=table.ace, status="dead", heir=table.bolt, by=table.gm)
    assert loan.debtor == table.bolt


def test_the_ship_is_paid_first_and_a_correction_follows(table):
    loan = crew_loan(table)
    session = table.play(loot(1000), loans_first=True)
    assert (purse(table.ace), table.crew_purse, figures(loan)) == (800 + 400, 0, [400, 0, 0])
    table.correct(session, strike=[session.awards.get().pk], add=[loot(150)])
    assert (purse(table.ace), figures(loan)) == (800, [350, 50, 0])
    table.correct(session, loans_first=False)
    assert (purse(table.ace), table.crew_purse, figures(loan)) == (875, 0, [200, 200, 0])


def pool(table, amounts, **more):
    funds.start(buyer=None, by=table.ann, **more)
    fund = table.campaign.funds.get()
    for payer, coins in zip((table.ace, table.bolt), amounts, strict=True):
        funds.pledge(fund=fund, payer=payer, amount=gp(coins), by=table.gm)
    return fund


def test_pledges_past_the_price_are_scaled_and_a_return_refunds_each(table):
    item = funds.complete(fund=pool(table, (100, 200), goods=PISTOL), by=table.bob)
    assert (purse(table.ace), purse(table.bolt)) == (716.67, 683.33)
    market.return_purchase(item=item, by=table.ann)
    assert (purse(table.ace), purse(table.bolt)) == (750, 750)


def test_a_pooled_deposit_shows_who_paid_and_can_be_returned(table):
    fund = pool(table, (150, 40), goods=FIGHTER, on_loan=True)
    with pytest.raises(Conflict, match="needs 10 gp more"):
        funds.complete(fund=fund, by=table.bob)
    funds.pledge(fund=fund, payer=table.bolt, amount=gp(100), by=table.bob)
    ship = funds.complete(fund=fund, by=table.bob)
    assert {name: n for (_, name), n in ship.loan.paid_by_purse.items()} == {
        "Ace": 150_00,
        "Bolt": 100_00,
    }
    market.return_purchase(item=ship, by=table.ann)
    assert (purse(table.ace), purse(table.bolt), fresh(ship.loan).remaining) == (750, 750, 0)


def test_a_pledge_that_was_spent_is_named_and_one_that_bought_nothing_evaporates(table):
    session = table.play()
    fund = pool(table, (50, 50), goods=PISTOL)
    table.buy(table.bolt, quantity=8)
    with pytest.raises(Conflict, match="Bolt is 50 gp short"):
        funds.complete(fund=fund, by=table.ann)
    assert purse(table.ace) == 800
    table.close(session)
    assert (purse(table.ace), fund.pledged) == (0, 0)


def test_standing_orders_run_in_order_and_skip_what_they_cannot_meet(table):
    loan = crew_loan(table)
    session = table.play()
    ace = {"owner": table.ace, "by": table.ann}
    standing_orders.place(kind="rest", label="Rest", loan=loan, **ace)
    for quantity in (9, 2):
        order = standing_orders.place_purchase(goods=PISTOL, quantity=quantity, **ace)
        standing_orders.promote(order=order, by=table.ann)
    notes, stakes = evaporation.preview_close(session)
    assert ([each.loss for each in stakes], purse(table.ace)) == ([0, gp(800), 0], 800)
    recap = table.close(session).recap
    assert all(note in recap for note in notes)
    assert "Ace is 100 gp short" in recap
    assert (table.ace.items.get().quantity, figures(loan)) == (2, [200 + 600, 0, 0])
    assert [order.quantity for order in table.ace.orders.all()] == [9, 1]
    evaporation.reopen(session=session, by=table.gm)
    table.close(session)
    assert (table.ace.items.count(), figures(loan)[0]) == (1, 800)


def test_the_gm_enters_a_half_paid_ship_at_no_charge(table):
    form = {"do": "enter", "quantity": 1, "remaining": "2,000", "owed": "200"}
    url = table.url("ware", "ship", "fighter-hopper")
    assert browser_of(table.ann).post(url, form).status_code == 403
    browser_of(table.gm).post(url, form)
    assert (table.crew_purse, figures(table.campaign.loans.get())) == (0, [2000, 200, 200])


def test_the_api_buys_on_a_loan_and_pays_it(table):
    ann = api_of(table.ann)
    ship = ann.post(f"/api/v1/characters/{table.ace.pk}/purchases/", FIGHTER | {"deposit": "200"})
    payment = {"payer": table.ace.pk, "amount": "50"}
    loan = ann.post(f"/api/v1/loans/{ship.json()['loan']}/payments/", payment).json()
    assert (loan["paid"], loan["remaining"], purse(table.ace)) == ("250.00", "3750.00", 500)


def test_a_ship_from_paper_keeps_its_debt_and_its_arrears(table):
    form = {"do": "enter", "quantity": 1, "remaining": "6000", "owed": "600"}
    browser_of(table.gm).post(table.url("ware", "ship", "fighter-hopper"), form)
    loan = table.campaign.loans.get()
    assert (loan.instalment, figures(loan)) == (gp(300), [0, 600, 600])


def test_a_debt_cannot_be_thrown_away_with_its_ship(table):
    with pytest.raises(Conflict, match="not paid off"):
        inventory.use_up(item=finance(table, table.ace).items.get(), by=table.ann)


def test_the_ship_is_not_paid_first_once_it_has_been_paid(table):
    loan = crew_loan(table)
    session = table.play(loans_first=True)
    loans.pay(loan=loan, payer=table.ace, amount=gp(200), by=table.ann)
    table.correct(session, add=[loot(1000)])
    assert (purse(table.bolt), figures(loan)) == (800 + 500, [400, 0, 0])


def test_two_short_purses_make_up_an_instalment_between_them(table):
    loan = crew_loan(table)
    session = table.play()
    for who in (table.ace, table.bolt):
        table.grant(who, coins=-650)
        standing_orders.place(owner=who, kind="instalment", label="Ship", loan=loan, by=table.gm)
    assert "Bolt paid 50 gp" in table.close(session).recap
    assert figures(loan) == [400, 0, 0]


@pytest.mark.parametrize(("pledge", "note"), [(50, "was bought"), (49, "needs 1 gp more")])
def test_closing_finishes_a_chip_in_or_says_why_not(table, pledge, note):
    session = table.play()
    pool(table, (50, pledge), goods=PISTOL)
    assert note in evaporation.preview_close(session)[0][0]
    assert note in table.close(session).recap
    assert table.campaign.items.exists() == (pledge == 50)


def test_part_of_a_joint_purchase_is_refunded_in_proportion(table):
    item = funds.complete(fund=pool(table, (100, 300), goods=PISTOL, quantity=4), by=table.bob)
    market.return_purchase(item=item, quantity=2, by=table.ann)
    assert (purse(table.ace), purse(table.bolt)) == (700, 600)


def test_the_crew_purse_can_order_something_for_a_character(table):
    session = table.play()
    table.grant(None, coins=100)
    standing_orders.place_purchase(owner=table.ace, goods=PISTOL, crew_pays=True, by=table.ann)
    table.close(session)
    assert table.ace.items.get().receipt.source == crew_purse(table.campaign)
