"""Nobody pays a price that their page did not show, and an old page undoes nobody's work."""

import pytest

from campaign.dashboard.services.campaign_setup import configure
from campaign.games.machinations.models import Business
from campaign.games.machinations.services import businesses, retainers
from campaign.market.models import Homebrew
from campaign.market.services import funds, running_the_shop, upgrades
from campaign.starships.services import damage
from tests.tab import Tab
from tests.table import FIGHTER, PISTOL, fresh, gp, purse

GUN = "ranged-weapon/pistol-high-calibre"
ROPE = "gear/climbing-rope"


def set_prices(table, percent):
    running_the_shop.set_terms(is_open=True, level=percent, hidden=[], by=table.gm)


def offers(table):
    return list(table.campaign.offers.values_list("listing", "price", "stock"))


@pytest.fixture
def offer_page(table):
    running_the_shop.set_offer(listing=GUN, stock=2, by=table.gm)
    return Tab(table.gm, f"{table.url('offer')}?listing={GUN}")


def test_changing_an_offers_price_leaves_its_stock_sold_out(table, offer_page):
    table.buy(table.ace, quantity=2)
    offer_page.press("Save", {"price": "80"})
    assert offers(table) == [(GUN, gp(80), 0)]


def test_changing_what_an_offer_is_for_moves_it(table, offer_page):
    offer_page.press("Save", {"listing": ROPE})
    assert offers(table) == [(ROPE, None, 2)]


def test_a_new_price_for_a_ware_with_a_limited_stock_keeps_the_stock(table, offer_page):
    Tab(table.gm, table.url("offer")).press("Save", {"listing": GUN, "price": "80"})
    assert offers(table) == [(GUN, gp(80), 2)]


def test_closing_the_market_from_an_old_page_keeps_todays_prices(table):
    page = Tab(table.gm, table.url("market"))
    set_prices(table, 200)
    page.press("Save", {"is_open": None})
    assert (fresh(table.campaign).market.is_open, fresh(table.campaign).market.level) == (
        False,
        200,
    )


def test_two_pages_on_one_homebrew_ware_each_save_their_own_change(table):
    running_the_shop.save_homebrew(
        wares=[ware := Homebrew(name="Coin", shelf="Odds", price=1)], by=table.gm
    )
    first, second = (Tab(table.gm, table.url("homebrew-ware", ware)) for _ in range(2))
    first.press("Save", {"price": "7"})
    second.press("Save", {"summary": "Lucky"})
    assert (fresh(ware).price, fresh(ware).summary) == (gp(7), "Lucky")


def test_renaming_a_business_from_an_old_page_keeps_its_new_level(table):
    bar = {"business": Business(), "owner": table.ace, "name": "Bar", "by": table.gm}
    businesses.set_by_hand(level=1, **bar)
    page = Tab(table.gm, table.url("machinations:set-business", bar["business"]))
    businesses.set_by_hand(level=2, **bar)
    page.press("Save", {"name": "Grill"})
    assert [*table.campaign.businesses.values_list("name", "level")] == [("Grill", 2)]


def test_an_old_settings_page_changes_only_what_was_touched(table):
    page = Tab(table.gm, table.url("settings"))
    configure(house_rules=["lifestyles"], newcomer_xp=500, has_fleet=True, by=table.gm)
    page.press("Save", {"name": "Renamed", "house_rules": ["no-carousing"]})
    campaign = fresh(table.campaign)
    assert (campaign.name, campaign.newcomer_xp, campaign.has_fleet) == ("Renamed", 500, True)
    assert campaign.house_rules == ["lifestyles", "no-carousing"]


@pytest.fixture
def deposit(table):
    """Ace has pledged 500 gp to the 200 gp deposit on a ship of 2,000 gp."""
    table.session = table.play()
    funds.start(buyer=None, goods=FIGHTER, on_loan=True, by=table.ann)
    fund = table.campaign.funds.get()
    funds.pledge(fund=fund, payer=table.ace, amount=gp(500), by=table.ann)
    return fund


def test_a_chip_in_is_bought_only_once_its_new_price_has_been_seen(table, deposit):
    page = Tab(table.ann, table.url("loans"))
    set_prices(table, 200)
    assert "gone up to 4,000 gp" in page.press("Buy it")
    assert (table.campaign.loans.count(), purse(table.ace)) == (0, 800)
    assert "8,000 gp" in page.text
    page.press("Buy it")
    assert table.campaign.loans.get().total == gp(8000)


@pytest.mark.parametrize(("percent", "debts"), [(200, []), (50, [gp(2000)])])
def test_closing_skips_a_chip_in_whose_price_has_risen(table, deposit, percent, debts):
    set_prices(table, percent)
    recap = table.close(table.session).recap
    assert [loan.total for loan in table.campaign.loans.all()] == debts
    assert ("gone up to 4,000 gp" in recap) == (percent == 200)


def test_pledging_again_accepts_the_new_price_once_it_has_been_seen(table, deposit):
    page = Tab(table.ann, table.url("pledge", deposit))
    set_prices(table, 200)
    assert "gone up to 4,000 gp" in page.press("Chip in", {"amount": "500"})
    page.press("Chip in")
    table.close(table.session)
    assert table.campaign.loans.get().total == gp(8000)


def test_an_implant_shown_as_free_is_not_charged_for(table):
    cog = table.recruit("Cog", table.ann, traits={"cybernetics": 1})
    page = Tab(table.ann, f"{table.url('ware', 'cybernetic', 'heart')}?for={cog.pk}")
    table.buy(cog, {"kind": "cybernetic", "base": "ear"})
    assert "gone up to 100 gp" in page.press("Buy")
    assert purse(cog) == 750
    page.press("Buy")
    assert purse(cog) == 650


def test_an_old_page_does_not_stake_a_higher_level_of_a_business(table):
    table.grant(table.ace, coins=65_000)
    bar = {"business": Business(), "owner": table.ace, "name": "Bar", "by": table.gm}
    businesses.set_by_hand(level=1, **bar)
    page = Tab(table.ann, table.url("machinations:holdings"))
    businesses.set_by_hand(level=2, **bar)
    assert "gone up" in page.press("Invest: Bar")
    assert purse(table.ace) == 65_750


def test_an_old_page_does_not_pay_wages_that_fell_due_since(table):
    table.grant(table.ace, coins=-750)
    retainers.hire(employer=table.ace, key="spy", by=table.ann)  # 150 gp a day
    retainers.charge_wages(days=1, by=table.gm)
    page = Tab(table.ann, table.url("machinations:holdings"))
    retainers.charge_wages(days=1, by=table.gm)
    table.grant(table.ace, coins=1000)
    assert "gone up to 300 gp" in page.press("Pay: Spy")
    page.press("Pay: Spy")
    assert purse(table.ace) == 700


def test_a_repair_is_paid_only_at_the_price_that_was_shown(table):
    table.grant(table.ace, coins=2000)
    ship = table.buy(table.ace, FIGHTER)
    damage.change_hit_points(ship=ship.ship, change=-2, by=table.gm)
    page = Tab(table.ann, table.url("repair-ship", ship))
    set_prices(table, 200)
    assert "gone up to 40 gp" in page.press("Pay the yard")
    page.press("Pay the yard")
    assert purse(table.ace) == 750 - 2 * 40


def test_an_upgrade_is_paid_only_at_the_difference_that_was_shown(table):
    gun = table.buy(table.ace, PISTOL | {"options": {"vicious": 1}})
    page = Tab(table.ann, table.url("machinations:upgrade", gun))
    before = purse(table.ace)
    upgrades.upgrade(item=gun, goods=PISTOL, by=table.ann)
    assert "gone up" in page.press("Upgrade", {"began_as": None})
    assert purse(table.ace) == before


def test_an_old_page_does_not_return_an_upgrade_that_it_did_not_show(table):
    gun = table.buy(table.ace)
    for picks in (1, 2):  # Each is 300 gp.
        upgrades.upgrade(item=gun, goods=PISTOL | {"options": {"vicious": picks}}, by=table.ann)
    first, second = (Tab(table.ann, gun.get_absolute_url()) for _ in range(2))
    first.press("Return the upgrade")
    assert "has been rebuilt since" in second.press("Return the upgrade")
    assert purse(table.ace) == 750 - 100 - 300
    second.press("Return the upgrade")
    assert purse(table.ace) == 750 - 100
