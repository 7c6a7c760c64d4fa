import csv
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.market.services import (
    funds,
    grants,
    inventory,
    pawn,
    purses,
    running_the_shop,
    standing_orders,
    upgrades,
)
from campaign.market.services import trade as market
from campaign.market.services.ware_import import read_csv
from campaign.sessions.selectors import loot_chart
from campaign.sessions.services import selling_treasure
from rules.errors import Conflict, Invalid
from rules.registry import GAMES
from tests.table import FIGHTER, PISTOL, api_of, browser_of, fresh, gp, loot, purse, said, xp

GUN = "ranged-weapon/pistol-high-calibre"
VICIOUS = PISTOL | {"options": {"vicious": 1}}  # 400 gp


def set_terms(table, **changes):
    running_the_shop.set_terms(
        **{"is_open": True, "level": 100, "hidden": []} | changes, by=table.gm
    )


def test_at_double_prices_every_way_of_buying_charges_the_quote(table):
    session = table.play(loot(1000))
    set_terms(table, level=200)
    page = browser_of(table.ann)
    api = api_of(table.ann)
    ace = table.ace
    form = {"quantity": 1, "buyer": ace.pk, "base": PISTOL["base"]}

    def together():
        funds.start(buyer=ace, goods=PISTOL, by=table.ann)
        funds.pledge(
            fund=(fund := table.campaign.funds.get()), payer=ace, amount=gp(300), by=table.ann
        )
        funds.complete(fund=fund, by=table.ann)

    assert (
        api.post(f"/api/v1/campaigns/{table.campaign.pk}/quotes/", PISTOL).json()["price"]
        == "200.00"
    )
    for buy in (
        lambda: page.post(table.url("ware", *PISTOL.values()), form),
        lambda: page.post(table.url("machinations:design", "ranged-weapon"), form),
        lambda: api.post(f"/api/v1/characters/{ace.pk}/purchases/", PISTOL),
        together,
    ):
        before = purse(ace)
        buy()
        assert before - purse(ace) == 200
    standing_orders.place_purchase(owner=ace, goods=PISTOL, by=table.ann)
    table.close(session)
    assert [item.paid for item in ace.items.all()] == [gp(200)] * 5


def test_a_price_that_rose_since_the_page_or_the_order_is_not_paid(table):
    session = table.play()
    standing_orders.place_purchase(owner=table.ace, goods=PISTOL, by=table.ann)
    set_terms(table, level=101)
    form = {"quantity": 1, "buyer": table.ace.pk, "terms": 0}
    assert "just changed" in said(
        browser_of(table.ann).post(table.url("ware", *PISTOL.values()), form)
    )
    assert "gone up to 101 gp" in table.close(session).recap
    assert not table.ace.items.exists()


def test_a_closed_market_and_a_hidden_shelf_refuse(table):
    gun = table.buy(table.ace)
    set_terms(table, is_open=False)
    for act in (lambda: table.buy(table.ace), lambda: market.sell(item=gun, by=table.ann)):
        with pytest.raises(Conflict, match="closed"):
            act()
    set_terms(table, hidden=["Ranged weapons"])
    with pytest.raises(Conflict, match="Nobody here deals"):
        table.buy(table.ace, VICIOUS)
    shop = browser_of(table.ann).get(table.url("shop"), {"q": "e"}).text
    assert ("Calibre Pistol<" in shop, "Gigantor" in shop, "Medium Armour" in shop) == (
        False,
        False,
        True,
    )


def test_a_one_off_price_and_a_stock_cover_what_is_built_on_the_listing(table):
    running_the_shop.set_offer(listing=GUN, price=gp(50), stock=2, by=table.gm)
    item = table.buy(table.ace, VICIOUS, quantity=2)
    assert purse(table.ace) == 750 - 2 * 200
    with pytest.raises(Conflict, match="sold out"):
        table.buy(table.bolt)
    market.return_purchase(item=item, quantity=1, by=table.ann)
    assert table.buy(table.bolt).paid == gp(50)


def test_a_fitted_weapon_keeps_its_own_price_stock_and_shelf(table):
    """The hull is 2,000 x 1.1 for the controls, and the gun is paid for twice, at Scale 2."""
    armed = FIGHTER | {"weapons": [PISTOL]}
    running_the_shop.set_offer(listing="ship/fighter-hopper", price=gp(100), by=table.gm)
    running_the_shop.set_offer(listing=GUN, price=gp(150), stock=1, by=table.gm)
    ship = table.buy(table.ace, armed)
    assert ship.value == gp(110 + 2 * 150)
    with pytest.raises(Conflict, match="Pistol: sold out"):
        table.buy(table.bolt, armed)
    with pytest.raises(Conflict, match="Pistol: sold out"):
        upgrades.upgrade(item=ship, goods=FIGHTER | {"weapons": [PISTOL] * 2}, by=table.ann)
    market.return_purchase(item=ship, by=table.ann)
    assert table.campaign.offers.get(listing=GUN).stock == 1
    set_terms(table, hidden=["Ranged weapons"])
    with pytest.raises(Conflict, match="Nobody here deals"):
        table.buy(table.bolt, armed)


def test_each_order_finds_the_stock_and_the_purse_as_the_last_one_left_them(table):
    running_the_shop.set_offer(listing=GUN, stock=3, by=table.gm)
    session = table.play()
    for owner, quantity in ((table.ace, 1), (table.ace, 1), (table.bolt, 2), (table.bolt, 1)):
        standing_orders.place_purchase(owner=owner, goods=PISTOL, quantity=quantity, by=table.gm)
    assert "only 1 left" in table.close(session).recap
    assert [each.quantity for each in table.campaign.orders.all()] == [2]
    assert table.campaign.offers.get().stock == 0
    receipts = [each.receipt for each in table.ace.items.order_by("pk")]
    assert [each.source_balance for each in receipts] == [gp(800 - 100), gp(800 - 200)]
    assert table.is_balanced


def test_what_is_priced_to_order_takes_no_one_off_price(table):
    with pytest.raises(Invalid, match="depends on what is asked for"):
        running_the_shop.set_offer(listing="beast/beast", price=gp(10), by=table.gm)


def test_exotech_is_on_sale_only_at_the_gms_price(table):
    blade = {"kind": "exotech", "base": "force-blade"}
    with pytest.raises(Conflict, match="not for sale"):
        table.buy(table.ace, blade)
    running_the_shop.set_offer(listing="exotech/force-blade", price=gp(600), by=table.gm)
    table.buy(table.ace, blade)
    assert (purse(table.ace), str(fresh(table.ace).sheet.strikes[0].damage)) == (150, "d4+3")


def test_an_upgrade_costs_the_difference_and_a_return_refunds_both_payers(table):
    stack = table.buy(table.ace, quantity=2)
    table.grant(None, coins=300)
    better = upgrades.upgrade(item=stack, goods=VICIOUS, crew_pays=True, by=table.ann)
    assert (table.crew_purse, better.value, fresh(stack).quantity) == (0, gp(400), 1)
    with pytest.raises(Invalid, match="keeps its base"):
        upgrades.upgrade(item=stack, goods=PISTOL | {"base": "pistol-small-calibre"}, by=table.ann)
    market.return_purchase(item=better, by=table.ann)
    assert (table.crew_purse, purse(table.ace)) == (300, 650)


def test_a_pawn_is_redeemed_for_the_same_sum_or_lapses_at_closing(table):
    session = table.play()
    stack = table.buy(table.ace, quantity=2)
    pawn.pawn(item=stack, quantity=1, by=table.ann)
    pawned = table.ace.items.get(pawned_for=gp(50))
    with pytest.raises(Conflict, match="in pawn"):
        inventory.give(item=pawned, to=None, by=table.ann)
    pawn.redeem(item=pawned, by=table.ann)
    assert purse(table.ace) == 600
    pawn.pawn(item=pawned, by=table.ann)
    assert "to the pawnbroker" in table.close(session).recap
    assert table.ace.items.get() == stack


@pytest.mark.parametrize("on_leave", [False, True])
def test_treasure_keeps_and_then_counts_once_as_loot(table, on_leave):
    case = grants.grant_item(
        to=table.ace, name="Briefcase", value=gp(100_000), treasure=True, reason="x", by=table.gm
    )
    with pytest.raises(Conflict, match="right buyer"):
        market.sell(item=case, by=table.ann)
    table.close(table.play())
    session = table.play() if on_leave else table.open()
    twin = fresh(case)
    selling_treasure.fence(item=case, amount=gp(60_000), by=table.gm)
    with pytest.raises(Conflict, match="gone"):
        selling_treasure.fence(item=twin, amount=gp(60_000), by=table.gm)
    on_leave or table.end(session)
    assert (purse(table.bolt), xp(table.bolt)) == (50 + 30_000, 3000)


def test_striking_a_fences_loot_brings_the_treasure_back_until_the_money_is_final(table):
    grants.grant_item(
        to=table.ace, name="Case", value=gp(90), treasure=True, reason="x", by=table.gm
    )
    session = table.play()

    def fence_it():
        selling_treasure.fence(item=table.campaign.items.get(), amount=gp(60), by=table.gm)
        return [session.awards.get().pk]

    table.correct(session, strike=fence_it())
    back = table.campaign.items.get()
    assert (back.name, back.value, back.treasure, purse(table.ace)) == ("Case", gp(90), True, 800)
    award = fence_it()
    with pytest.raises(Conflict, match="spent or gone"):
        table.correct(table.close(session), strike=award)


def test_the_chart_sets_loot_against_spending_and_evaporation(table):
    first = table.play(loot(1000))
    market.return_purchase(item=table.buy(table.ace, quantity=3), quantity=1, by=table.ann)
    table.close(first)
    table.play(loot(400))
    table.buy(table.bolt)
    chart = [[bar.amount / 100 for bar in bars] for _, bars in loot_chart.chart(table.campaign)]
    assert chart == [[400, 100, 0], [1000, 200, 1600 + 1000 - 200]]


def test_a_statement_exports_with_formulas_as_text(table):
    sly = table.recruit("=1+1 Łucja 🚀")
    purses.give(giver=sly, to=None, amount=gp(6.25), by=table.gm)
    sent = browser_of(table.ann).get(table.url("statement-csv", sly.purse)).content
    *_, last = csv.reader(StringIO(sent.decode("utf-8-sig")))
    assert last[1].startswith("'=1+1 Łucja 🚀 gave")
    assert last[-2:] == ["-6.25", "743.75"]


CLEAN = 'Name,Price,Works as,Effects\nCafé Cloak,"1,250.50",Medium Armour,"+1 Stealth, -2 Charm"\n'


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        "My list;;\n\nEFFECTS;item;Cost (gp);based on\n;;;\n"
        "stealth +1, Charm save −2;Café Cloak;1.250,50;medium armor\n".encode(),
        "name\tprice\tlike\teffects\tnotes\n"
        "Café Cloak \t1250.5 gp\tmedium\t+1 to Stealth; -2 Charm\n".encode(),
    ],
)
def test_a_homebrew_list_is_previewed_imported_bought_and_worn(table, saved):
    gm = browser_of(table.gm)
    url = table.url("import-homebrew")
    preview = gm.post(url, {"file": SimpleUploadedFile("list.csv", saved)})
    assert "+1 Stealth · -2 Charm" in preview.text
    assert not table.campaign.homebrew.exists()
    for _ in range(2):
        gm.post(url, {"text": preview.context["text"]})
    ware = table.campaign.homebrew.get()
    table.grant(table.ace, coins=1000)
    item = table.buy(table.ace, {"kind": "homebrew", "base": str(ware.pk)})
    running_the_shop.drop_homebrew(ware=ware, by=table.gm)
    sheet = fresh(table.ace).sheet.as_json()
    assert (item.name, purse(table.ace), sheet["armour"]) == ("Café Cloak", 499.5, "d4")
    assert (sheet["skills"]["stealth"]["value"], sheet["saves"]["charm"]["value"]) == (2, 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Hat,5", "headings Name and Price"),
        ("Name,Price\nHat,1,500", "Line 2 has more cells"),
        ('Name,Price\nHat,"1,5"\nCap,', r"Line 2: .*ambiguous.*Line 3: Price"),
        ("Name,Price\nHat,5\nHAT,6", "listed twice"),
        ("Name,Price,Effects\nHat,5,+1 Swagger", "no total or skill called “Swagger”"),
        ('Name,Price\n"Hat,5\nCap,6', "cannot be read"),
        ("Name,Price\n" + "".join(f"Hat {n},5\n" for n in range(501)), "at most 500"),
    ],
)
def test_a_bad_list_names_the_line_and_the_cause(text, cause):
    with pytest.raises(Invalid, match=cause):
        read_csv(GAMES["machinations"], text)


def test_a_list_joins_existing_shelves_and_says_what_it_leaves_out(table):
    text = "Name,Price,Category,Stock\nVest,$5.00,ARMOUR,3\nHat,£2,hats,\nCap,1,Hats,\nTotal,8,,\n"
    wares, ignored = read_csv(GAMES["machinations"], text)
    running_the_shop.save_homebrew(wares=wares, by=table.gm)
    assert [(w.price, w.shelf) for w in wares] == [(500, "Armour"), (200, "hats"), (100, "hats")]
    assert ignored == ["The column “Stock”", "Line 5, “Total, 8”: a total"]


def test_unticking_a_shelf_hides_it_and_an_old_tab_leaves_the_others_alone(table):
    client = browser_of(table.gm)
    shown = client.get(table.url("market")).context["form"]["on_sale"].initial
    set_terms(table, hidden=["Ships"])
    ticked = [shelf for shelf in shown if shelf != "Armour"]
    form = {"is_open": "on", "level": 100, "initial-on_sale": shown, "on_sale": ticked}
    client.post(table.url("market"), form)
    assert fresh(table.campaign.market).hidden == ["Armour", "Ships"]
