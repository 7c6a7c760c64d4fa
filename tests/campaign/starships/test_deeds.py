"""A ship's name, its refits, its loan and its log."""

import pytest

from campaign.market.services import funds, grants, loans, standing_orders, upgrades
from campaign.starships.selectors.log import log_of
from campaign.starships.services import damage, identity
from rules.errors import Conflict
from tests.campaign.starships.designs import TRADER, given
from tests.table import FIGHTER, PISTOL, api_of, browser_of, fresh, gp, purse

CARBINE = {"kind": "ranged-weapon", "base": "carbine-medium-calibre"}
WARP = FIGHTER | {"options": {"warp-drive": 1}}  # 400 gp more


def on_loan(table):
    """Ace's fighter: 2,000 gp, so 200 down and 4,000 in all."""
    return loans.buy_on_loan(buyer=table.ace, goods=FIGHTER | {"name": "Gnat"}, by=table.ann)


def test_a_new_name_reaches_the_deed_the_loan_and_its_orders_and_outlasts_a_return(table):
    deed = on_loan(table)
    label = standing_orders.loan_label("instalment", deed.loan)
    order = standing_orders.place(
        owner=table.ace, kind="instalment", label=label, loan=deed.loan, by=table.ann
    )
    upgrades.upgrade(item=deed, goods=WARP | {"name": "Gnat"}, by=table.ann)
    assert (
        api_of(table.ann).patch(f"/api/v1/ships/{deed.pk}/", {"name": "Wasp"}).json()["name"]
        == "Wasp"
    )
    upgrades.return_upgrade(item=deed, by=table.ann)
    deed = fresh(deed)
    assert (deed.name, deed.goods["name"], deed.loan.name) == ("Wasp", "Wasp", "Wasp")
    assert fresh(order).label == "Pay what is due on Wasp"


def test_a_name_that_is_sent_with_an_upgrade_reaches_the_loan_too(table):
    deed = on_loan(table)
    api_of(table.ann).post(f"/api/v1/items/{deed.pk}/upgrade/", WARP | {"name": "Wasp"})
    assert fresh(deed.loan).name == "Wasp"


def test_an_old_tab_saves_only_what_was_changed_in_it(table, trader):
    identity.edit(ship=trader, name="Ox", by=table.bob)
    sent = {"name": "Mule", "initial-name": "Mule", "motto": "Onward", "initial-motto": ""}
    browser_of(table.ann).post(table.url("ship-identity", trader), sent)
    assert (str(fresh(trader)), fresh(trader).motto) == ("Ox", "Onward")


@pytest.mark.parametrize(
    ("before", "after", "wear"),
    [
        ([PISTOL, CARBINE], [CARBINE], {"empty:1": 1}),
        ([PISTOL, PISTOL], [PISTOL], {"empty:1": 1}),
        ([PISTOL, CARBINE], [CARBINE, PISTOL], {"empty:1": 1, "weapon-destroyed:1": 1}),
        ([PISTOL, CARBINE], [PISTOL], {"weapon-destroyed:0": 1}),
    ],
)
def test_each_gun_keeps_its_own_wear_through_a_refit(table, before, after, wear):
    deed = given(table, TRADER | {"weapons": before}).item
    deed.wear = {"weapon-destroyed:0": 1, "empty:2": 1}  # The first is destroyed, the second empty.
    deed.save()
    deed = upgrades.upgrade(item=deed, goods=TRADER | {"weapons": after}, by=table.ann)
    assert deed.wear == wear
    upgrades.return_upgrade(item=deed, by=table.ann)
    assert fresh(deed).wear == {"weapon-destroyed:0": 1, "empty:2": 1}


def test_a_refit_keeps_a_name_that_is_not_in_its_design(table):
    table.grant(None, coins=800)
    found = grants.grant_item(to=None, goods=FIGHTER, name="Gnat", reason="Found", by=table.gm)
    built = given(table, FIGHTER | {"name": "Wasp"}).item
    for deed in (found, built):
        assert api_of(table.ann).post(f"/api/v1/items/{deed.pk}/upgrade/", WARP).status_code == 200
    assert [fresh(found).name, fresh(built).name] == ["Gnat", "Wasp"]


def test_a_refit_from_an_old_tab_asks_before_it_replaces_a_later_one(table):
    deed = given(table, FIGHTER, to=table.ace).item
    ann = browser_of(table.ann)
    url = table.url("machinations:upgrade", deed)
    form = {"base": "fighter-hopper", "option.solid": 1, "quantity": 1, "do": "upgrade"}
    opened = {"began_as": ann.get(url).context["began_as"]}
    upgrades.upgrade(item=deed, goods=WARP, by=table.ann)
    refused = ann.post(url, form | opened)
    assert "rebuilt since this page opened" in refused.text
    assert fresh(deed).goods["options"] == {"warp-drive": 1}
    identity.edit(ship=deed.ship, name="Wasp", by=table.ann)
    ann.post(url, form | {"began_as": refused.context["began_as"]})
    assert fresh(deed).goods["options"] == {"solid": 1}


def test_a_chip_in_does_not_undo_a_refit_that_was_made_meanwhile(table):
    deed = given(table, FIGHTER, to=table.bolt).item
    session = table.play()
    funds.start_for_upgrade(item=deed, goods=WARP, by=table.bob)
    with pytest.raises(Conflict, match="already has a chip-in"):
        funds.start_for_upgrade(item=deed, goods=WARP, by=table.bob)
    funds.pledge(fund=table.campaign.funds.get(), payer=table.ace, amount=gp(400), by=table.ann)
    upgrades.upgrade(item=deed, goods=FIGHTER | {"options": {"solid": 1}}, by=table.gm)
    assert not table.campaign.funds.exists()
    assert "is cancelled" in browser_of(table.bob).get(table.campaign.get_absolute_url()).text
    table.close(session)
    assert fresh(deed).goods["options"] == {"solid": 1}


def test_a_refit_that_its_damage_would_sink_is_refused(table):
    ship = given(table, FIGHTER | {"options": {"solid": 5}})  # 8 HD: 36 HP. Plain, it has 14.
    damage.change_hit_points(ship=ship, change=-30, by=table.ann)
    with pytest.raises(Conflict, match="at -16 HP"):
        upgrades.upgrade(item=ship.item, goods=FIGHTER, by=table.ann)


def test_the_log_writes_itself(table):
    deed = on_loan(table)
    ship = deed.ship
    upgrades.upgrade(item=deed, goods=WARP | {"name": "Gnat"}, by=table.ann)
    for _ in range(3):
        damage.change_hit_points(ship=ship, change=-1, by=table.ann)
    loans.pay(loan=deed.loan, payer=table.bolt, amount=gp(300), by=table.bob)
    api_of(table.bob).post(f"/api/v1/ships/{ship.pk}/log/", {"text": "It smells."})
    table.grant(None, coins=3_500)
    loans.pay(loan=deed.loan, payer=None, amount=gp(3_500), by=table.bob)
    rows = api_of(table.ann).get(f"/api/v1/ships/{ship.pk}/log/").json()["results"]
    assert [row["text"] for row in reversed(rows)] == [
        "Bought on a loan, with 200 gp down.",
        "Refitted for 400 gp. Fitted: Warp Drive.",
        "Damaged: 11 of 14 HP.",
        "Bolt paid 300 gp of the loan.",
        "It smells.",
        "The crew purse paid 3,500 gp of the loan.",
        "Paid off. Nobody is coming for it now.",
    ]
    found = api_of(table.ann).get(f"/api/v1/campaigns/{table.campaign.pk}/search/?q=smells")
    assert table.url("ship-log", ship) in found.text


def test_the_loan_says_what_is_next_and_how_long_is_left(table):
    loan = on_loan(table).loan
    assert (loan.next_payment, loan.leaves_left) == (gp(200), 19)
    table.close(table.play())
    assert (fresh(loan).owed, fresh(loan).next_payment, fresh(loan).leaves_left) == (
        gp(200),
        gp(200),
        18,
    )
    table.grant(None, coins=500)
    loans.pay(loan=loan, payer=None, amount=gp(500), by=table.ann)
    assert (fresh(loan).owed, fresh(loan).next_payment, fresh(loan).leaves_left) == (0, 0, 18)


def test_the_payment_box_offers_what_the_purse_can_afford(table):
    loan = on_loan(table).loan
    table.grant(table.ace, coins=-520)  # 750 - 200 - 520 = 30 is left.
    form = browser_of(table.ann).get(table.url("pay-loan", loan)).context["form"]
    assert (form.initial["payer"], form.initial["amount"]) == (table.ace, gp(30))


@pytest.mark.parametrize(
    ("typed", "instalment", "leaves"),
    [
        ({"remaining": "82,800"}, 4_140, 20),  # Over twice the 13,000 that it costs.
        ({"remaining": "5,200"}, 1_300, 4),
        ({"remaining": "5,200", "instalment": "500", "owed": "200"}, 500, 10),
    ],
)
def test_a_ship_that_the_crew_already_has_owes_what_was_typed(table, typed, instalment, leaves):
    form = {"base": "frigate-transport", "option.cargo-storage": 1, "option.shuttle-bay": 1}
    form |= {"name": "Mule", "quantity": 1, "do": "enter"} | typed
    url = table.url("machinations:design", "ship") + "?for=&owned"
    gm = browser_of(table.gm)
    preview = gm.post(url, form, headers={"HX-Request": "true"}).context["paper_loan"]
    assert not table.campaign.ships.exists()
    assert gm.post(url, form).url == table.campaign.ships.get().get_absolute_url()
    for loan in (preview, table.campaign.loans.get()):
        assert loan.remaining == gp(int(typed["remaining"].replace(",", "")))
        assert (loan.instalment, loan.leaves_left) == (gp(instalment), leaves)


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ({"remaining": "82,800", "instalment": "5"}, "each is at least 4,140 gp"),
        ({"remaining": "100", "owed": "200"}, "more than the 100 gp still owed"),
    ],
)
def test_a_loan_that_cannot_be_is_refused_and_adds_no_ship(table, typed, refusal):
    form = {"base": "fighter-hopper", "quantity": 1, "do": "enter"} | typed
    url = table.url("machinations:design", "ship") + "?for=&owned"
    page = browser_of(table.gm).post(url, form).text
    assert refusal in page
    assert "Nothing is owed" not in page
    assert not table.campaign.ships.exists()


def test_a_gm_corrects_a_loan_and_an_old_tab_does_not_forget_a_payment(table):
    loan = on_loan(table).loan
    for _ in range(3):
        table.close(table.play())
    url = table.url("correct-loan", loan)
    form = {"remaining": "1,000", "instalment": "100", "owed": "", "paid_seen": gp(200)}
    browser_of(table.gm).post(url, form)
    loan = fresh(loan)
    assert (loan.remaining, loan.owed, loan.next_payment, loan.leaves_left) == (
        gp(1_000),
        0,
        gp(100),
        10,
    )
    assert "has changed since" in browser_of(table.gm).post(url, form | {"remaining": "5"}).text
    too_small = {"remaining": "9,800", "instalment": "100", "paid_seen": loan.paid}
    assert "each is at least 500 gp" in browser_of(table.gm).post(url, too_small).text


def test_correcting_a_loan_keeps_what_was_paid_ahead(table):
    loan = on_loan(table).loan
    loans.pay(loan=loan, payer=table.bolt, amount=gp(400), by=table.bob)  # Two payments early.
    loans.correct(loan=loan, remaining=gp(3_000), instalment=None, owed=0, by=table.gm)
    assert [fresh(loan).owed_after(leaves) for leaves in (1, 2, 3)] == [0, 0, gp(200)]


def test_a_typed_deposit_is_what_the_bill_shows_and_the_chip_in_asks_for(table):
    url = table.url("ware", "ship", "fighter-hopper")
    form = {"quantity": 1, "deposit": "500", "do": "fund-loan"}
    ann = browser_of(table.ann)
    bill = ann.post(url, form, headers={"HX-Request": "true"}).context["new_loan"]
    assert (bill.paid, bill.remaining, bill.total) == (gp(500), gp(3_500), gp(4_000))
    ann.post(url, form)
    fund = table.campaign.funds.get()
    funds.pledge(fund=fund, payer=table.ace, amount=gp(499), by=table.ann)
    with pytest.raises(Conflict, match="needs 1 gp more"):
        funds.complete(fund=fund, by=table.ann)
    page = ann.get(table.url("loans")).text
    assert all(shown in page for shown in ("/pictures/ships/", "Scale 2", "2,000 gp", "4,000 gp"))


def test_a_chip_in_pays_for_a_refit_and_a_return_refunds_everyone(table):
    ship = given(table, FIGHTER | {"name": "Gnat"}, to=table.ace)
    form = {"base": "fighter-hopper", "option.warp-drive": 1, "quantity": 1, "do": "fund"}
    browser_of(table.ann).post(table.url("machinations:upgrade", ship), form)
    fund = table.campaign.funds.get()
    funds.pledge(fund=fund, payer=table.ace, amount=gp(100), by=table.ann)
    funds.pledge(fund=fund, payer=table.bolt, amount=gp(300), by=table.bob)
    identity.edit(ship=ship, name="Wasp", by=table.ann)
    deed = funds.complete(fund=fund, by=table.bob)
    assert (deed.name, deed.goods["options"]) == ("Wasp", {"warp-drive": 1})
    assert (purse(table.ace), purse(table.bolt)) == (650, 450)
    upgrades.return_upgrade(item=deed, by=table.ann)
    assert (purse(table.ace), purse(table.bolt)) == (750, 750)
    assert log_of(fresh(ship))[0].text == "A refit was returned for 400 gp. Taken out: Warp Drive."


def test_with_no_ship_the_tab_shows_each_deposit_and_what_the_crew_is_short(table):
    page = browser_of(table.ann).get(table.url("ships"))
    courier, trader = page.context["for_sale"][:2]
    # The two purses hold 1,500 gp. By its parts the trader costs 41,400 gp.
    assert (trader.quote.name, trader.deposit, trader.short) == (
        "Cympulse Light Trader",
        gp(4_140),
        gp(2_640),
    )
    assert courier.short == 0


def test_the_tab_opens_a_crews_only_ship(table, trader):
    assert browser_of(table.ann).get(table.url("ships")).url == trader.get_absolute_url()


def test_a_name_is_kept_on_one_line(table, trader):
    answer = api_of(table.ann).patch(f"/api/v1/ships/{trader.pk}/", {"name": "Old\x1f\n Mule"})
    assert (answer.json()["name"], fresh(trader).sheet.goods.name) == ("Old Mule", "Old Mule")
