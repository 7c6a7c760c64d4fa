"""Returning an upgrade, and returning purchases after shore leave is reopened."""

import pytest

from campaign.market.services import grants, inventory, loans, upgrades
from campaign.market.services import trade as market
from campaign.sessions.services import evaporation
from rules.errors import Conflict
from tests.tab import Tab
from tests.table import FIGHTER, PISTOL, api_of, browser_of, fresh, loot, purse, unticked

VICIOUS = PISTOL | {"options": {"vicious": 1}}
HOME = {"kind": "gear", "base": "prefab-colonial-box"}


def paper_gun(table):
    return grants.grant_item(to=table.ace, goods=PISTOL, reason="From paper", by=table.gm)


def test_an_upgrade_to_a_paper_item_is_returned_and_the_item_stays(table):
    gun = paper_gun(table)
    before = (gun.name, gun.goods, gun.value)
    upgrades.upgrade(item=gun, goods=VICIOUS, by=table.ann)
    assert purse(table.ace) < 750
    page = Tab(table.ann, gun.get_absolute_url())
    page.press("Return the upgrade")
    gun = fresh(gun)
    assert ((gun.name, gun.goods, gun.value), purse(table.ace)) == (before, 750)
    assert "Return the upgrade" not in Tab(table.ann, gun.get_absolute_url()).buttons


def test_upgrades_come_off_newest_first_and_each_refunds_its_own_payer(table):
    table.grant(None, coins=500)
    gun = upgrades.upgrade(item=table.buy(table.ace), goods=VICIOUS, by=table.ann)
    after_first = purse(table.ace)
    twice = PISTOL | {"options": {"vicious": 2}}
    upgrades.upgrade(item=gun, goods=twice, crew_pays=True, by=table.ann)
    ann = api_of(table.ann)
    url = f"/api/v1/items/{gun.pk}/return-upgrade/"
    ann.post(url)
    assert (table.crew_purse, purse(table.ace)) == (500, after_first)
    ann.post(url)
    assert (purse(table.ace), ann.post(url).status_code) == (650, 409)
    market.return_purchase(item=gun, by=table.ann)
    assert (purse(table.ace), table.crew_purse, table.is_balanced) == (750, 500, True)


def test_only_a_gm_returns_an_upgrade_after_a_session_has_opened(table):
    gun = upgrades.upgrade(item=paper_gun(table), goods=VICIOUS, by=table.ann)
    table.open()
    url = f"/api/v1/items/{gun.pk}/return-upgrade/"
    assert [api_of(each).post(url).status_code for each in (table.ann, table.gm)] == [409, 200]


def test_reopening_lets_that_shore_leaves_purchases_be_returned_and_no_older_one(table):
    old = table.buy(table.ace)
    paper = paper_gun(table)
    session = table.play()
    gun = table.buy(table.ace)
    ship = loans.buy_on_loan(buyer=table.ace, goods=FIGHTER, by=table.ann)
    upgrades.upgrade(item=paper, goods=VICIOUS, by=table.ann)
    for _ in range(2):
        evaporation.reopen(session=table.close(session), by=table.gm)
    for item in (gun, ship):
        market.return_purchase(item=item, by=table.ann)
    Tab(table.ann, paper.get_absolute_url()).press("Return the upgrade")
    assert purse(table.ace) == 650 + 50
    assert "A session has opened" in fresh(old).why_not_returnable(table.ann)


def test_the_preview_of_a_correction_shows_a_shortfall(table):
    session = table.play(loot(3000))
    table.buy(table.bolt, quantity=20)
    page = Tab(table.gm, table.url("correct-session", session))
    struck = session.awards.get().pk
    assert "Bolt is 1,200 gp short" in page.preview(
        "Post the correction", unticked(session.awards.get())
    )
    answer = api_of(table.gm).post(f"/api/v1/sessions/{session.pk}/preview/", {"strike": [struck]})
    assert "Bolt is 1,200 gp short" in answer.json()["refusal"]
    assert (session.awards.count(), purse(table.ace)) == (1, 2300)


@pytest.mark.parametrize("then", ["correct", "close"])
def test_reopening_is_not_refused_for_a_correction_that_must_wait_for_a_return(table, then):
    session = table.play(loot(3000))
    guns = table.buy(table.bolt, quantity=20)
    table.correct(table.close(session), strike=[session.awards.get().pk])
    page = Tab(table.gm, session.get_absolute_url())
    page.press("Reopen shore leave")
    assert fresh(session).state == "shore-leave"
    assert "A correction is waiting" in page.text
    market.return_purchase(item=guns, by=table.bob)
    if then == "close":
        assert table.close(fresh(session)).recap.count("blew 800 gp") == 2
    else:
        table.correct(session)
        assert (purse(table.ace), purse(table.bolt)) == (800, 800)
    assert "correction is waiting" not in browser_of(table.gm).get(page.url).text


def test_what_is_left_of_a_loans_goods_is_not_returned_for_the_whole_loan(table):
    table.grant(table.ace, coins=50)
    homes = loans.buy_on_loan(buyer=table.ace, goods=HOME, quantity=2, by=table.ann)
    loans.pay(loan=homes.loan, payer=table.ace, amount=fresh(homes.loan).remaining, by=table.ann)
    market.sell(item=homes, quantity=1, by=table.ann)
    with pytest.raises(Conflict, match="only part"):
        market.return_purchase(item=homes, by=table.ann)


def test_an_upgrade_on_a_loan_is_returned_and_then_the_craft(table):
    table.grant(table.ace, coins=5000)
    ship = loans.buy_on_loan(buyer=table.ace, goods=FIGHTER, by=table.ann)
    upgrades.upgrade(item=ship, goods=FIGHTER | {"options": {"warp-drive": 1}}, by=table.ann)
    upgrades.return_upgrade(item=ship, by=table.ann)
    assert purse(table.ace) == 5750 - 200
    market.return_purchase(item=ship, by=table.ann)
    assert purse(table.ace) == 5750


def test_an_upgrade_to_a_gift_refunds_the_giver(table):
    gun = upgrades.upgrade(item=table.buy(table.ace), goods=VICIOUS, by=table.ann)
    inventory.give(item=gun, to=table.bolt, by=table.ann)
    upgrades.return_upgrade(item=gun, by=table.bob)
    assert (purse(table.ace), purse(table.bolt)) == (650, 750)
