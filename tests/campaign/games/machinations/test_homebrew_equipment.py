"""A campaign's own equipment in the shop, the workshop, ships and fights."""

import pytest

from campaign.games.machinations.selectors.content import content_of
from campaign.games.machinations.selectors.gear_list_import import items_to_grant
from campaign.games.machinations.services import designs
from campaign.homebrew.selectors.impacts import impacts_of
from campaign.homebrew.selectors.trials import rules_with
from campaign.homebrew.services import editions, entries
from campaign.market.services import (
    baskets,
    funds,
    grants,
    homebrew,
    loans,
    pawn,
    running_the_shop,
    standing_orders,
    trade,
    upgrades,
)
from campaign.market.services.shop import NOT_ON_OFFER, Shop
from campaign.market.services.shopper import Shopper
from campaign.starships.models import Cargo
from campaign.starships.services import damage
from rules.errors import Conflict, Invalid
from rules.registry import GAMES
from tests.campaign.archive.moving import moved
from tests.campaign.combat.moves import runner
from tests.campaign.homebrew.inventing import invent
from tests.tab import Tab
from tests.table import PISTOL, Table, api_of, browser_of, fresh, gp, loot, purse, said


def goods_of(entry, **more):
    return entry.definition.sample_goods(entry.key) | more


def retire(table, *retired):
    for entry in retired:
        entries.set_offer(entry=entry, is_retired=True, by=table.gm)


def change(table, entry, **changes):
    entries.edit(entry=entry, changes=changes, by=table.gm)


def hide(table, catalogue, *keys):
    editions.hide(catalogue=catalogue, hidden=keys, shown=(), by=table.gm)


def page(member, url, **query):
    response = browser_of(member).get(url, query)
    assert response.status_code == 200
    return said(response)


def test_a_gun_from_the_form_is_advised_marked_and_bought(table):
    tab = Tab(table.gm, table.url("new-own-entry", "ranged-weapon"))
    typed = {"name": "Zapper", "price": "1,5", "damage": "d20", "effects": "charm +1"}
    assert "That comma is ambiguous" in tab.press("Add it", typed)
    assert tab.press("Add it", typed | {"price": "150 gp"}) == "Added Zapper."
    shop = Tab(table.ann, table.url("shop"))
    assert 'Zapper</a> <span class="badge">Homebrew</span>' in shop.text
    [buy] = [each for each in shop.buttons if "Zapper" in each]
    assert "That leaves 600 gp" in shop.press(buy)
    assert fresh(table.ace).sheet.as_json()["saves"]["charm"]["value"] == 5 + 1
    assert items_to_grant("2 x zappers", content_of(fresh(table.campaign)))[0]["goods"]


def test_a_secret_shows_nowhere_until_the_gm_gives_it(table):
    gun = invent(table, "ranged-weapon", "Xyzzy gun", is_secret=True)
    option = invent(table, "customisation", "Xyzzy sight", is_secret=True)
    hull = invent(table, "hull", "Xyzzy hull", is_secret=True)
    designs.save(goods=PISTOL | {"name": "Xyzzy plan", "options": {option.key: 1}}, by=table.gm)
    running_the_shop.set_offer(listing=f"ranged-weapon/{gun.key}", price=gp(5), by=table.gm)
    design = table.url("machinations:design", "ranged-weapon")
    shipyard = table.url("machinations:design", "ship")
    for url in (table.url("shop"), table.url("machinations:workshop"), design, shipyard):
        assert "Xyzzy" not in page(table.ann, url, design=table.campaign.designs.get().pk)
    assert "Xyzzy" not in page(table.ann, table.url("shop"), q="homebrew")
    assert "Xyzzy" not in page(table.ann, table.url("search"), q="homebrew")
    assert not table.campaign.activity.filter(text__contains="Xyzzy")
    assert "Xyzzy hull" in page(table.gm, shipyard)
    ware = table.url("ware", "ranged-weapon", gun.key)
    assert browser_of(table.ann).get(ware).status_code == 404
    tab = Tab(table.ann, design)
    for typed in ({"base": gun.key}, {f"option.{option.key}": 1}, {f"option.{option.key}": 9}):
        for button in ("Buy", "Save the design"):
            answer = tab.press(button, typed | {"name": "Mine"})
            assert NOT_ON_OFFER in answer
            assert "Xyzzy" not in answer
    for refused in (
        lambda: standing_orders.place_purchase(owner=table.ace, goods=goods_of(gun), by=table.ann),
        lambda: trade.buy(buyer=table.ace, goods=goods_of(gun, kind="reload"), by=table.ann),
        lambda: funds.start(buyer=None, goods=goods_of(hull), by=table.ann),
        lambda: loans.buy_on_loan(buyer=table.ace, goods=goods_of(hull), by=table.ann),
    ):
        with pytest.raises(Conflict, match="not on offer"):
            refused()
    assert purse(table.ace) == 750

    typed = {"goods": f"ranged-weapon/{gun.key}", "to": table.ace.pk, "reason": "Found"}
    assert Tab(table.gm, table.url("grant-item")).press("Grant", typed) == "Granted Xyzzy gun."
    assert "Xyzzy gun" in page(table.ann, table.ace.get_absolute_url())
    assert "Xyzzy gun" in page(table.gm, table.url("market"))


def test_what_is_retired_is_kept_reloaded_upgraded_and_sold(table):
    gun = invent(table, "ranged-weapon", "Zapper", price="40")
    sight = invent(table, "customisation", "Sight", percent=50, most=2, effects="+1 to hit")
    kept = goods_of(gun, options={sight.key: 1})
    item = table.buy(table.ace, kept)  # 60 gp
    running_the_shop.set_offer(listing=item.listing, price=gp(80), stock=1, by=table.gm)
    card = Tab(table.ann, table.url("shop") + "?q=zapper")
    retire(table, gun, sight)
    [buy] = [each for each in card.buttons if "Zapper" in each and each.startswith("Buy")]
    assert "not on the shelves any more" in card.press(buy)
    pawn.pawn(item=item, by=table.ann)
    pawn.redeem(item=item, by=table.ann)
    with pytest.raises(Conflict, match="not on offer"):
        table.buy(table.ace, kept)
    reloads = Tab(table.ann, table.url("machinations:reloads", item, 0))
    assert "for 3 gp" in reloads.press("Buy")
    tab = Tab(table.ann, table.url("machinations:upgrade", item))
    [upgrade] = [each for each in tab.buttons if each.startswith("Upgrade")]
    assert NOT_ON_OFFER in tab.press(upgrade, {f"option.{sight.key}": 2})
    assert "is ready" in tab.press(upgrade, {f"option.{sight.key}": 1, "option.extra-capacity": 1})
    assert purse(table.ace) == 750 - 60 - 3 - 40  # Half of the special price.
    trade.sell(item=item, by=table.ann)
    assert purse(table.ace) == 647 + 50
    assert table.is_balanced


def test_nothing_bought_is_repriced(table):
    suit = invent(table, "armour", "Mesh", price="100")
    hull = invent(table, "hull", "Wasp", price="3000")
    sold, returned, rebuilt = (table.buy(table.ace, goods_of(suit)) for _ in range(3))
    ship = loans.buy_on_loan(buyer=table.bolt, goods=goods_of(hull), by=table.bob)
    owed = ship.loan.remaining
    change(table, suit, price="200")
    change(table, hull, price="9000")
    trade.sell(item=sold, by=table.ann)
    trade.return_purchase(item=returned, by=table.ann)
    with_air = goods_of(suit, options={"life-support": 1})
    assert upgrades.upgrade(item=rebuilt, goods=with_air, by=table.ann).value == gp(100 + 200)
    assert purse(table.ace) == 750 - 300 + 50 + 100 - 200
    assert (fresh(ship).value, fresh(ship.loan).remaining) == (gp(3000), owed)
    assert table.is_balanced


def test_an_order_a_chip_in_and_a_basket_for_what_is_then_retired_spend_nothing(table):
    suit = invent(table, "armour", "Mesh")
    session = table.play(loot(200))
    before = purse(table.ace)
    standing_orders.place_purchase(owner=table.ace, goods=goods_of(suit), by=table.ann)
    funds.start(buyer=table.ace, goods=goods_of(suit), by=table.ann)
    funds.pledge(fund=table.campaign.funds.get(), payer=table.ace, amount=gp(100), by=table.ann)
    retire(table, suit)
    line = baskets.Wanted(f"armour/{suit.key}", 1, gp(100))
    with pytest.raises(Conflict, match="no longer on sale"):
        baskets.accept(buyer=table.ace, lines=[line], by=table.ann)
    for name in ("orders", "loans", "spend-the-rest"):
        page(table.ann, table.url(name))
    assert purse(table.ace) == before
    table.close(session)
    assert not table.campaign.items.exists()
    assert not table.campaign.transfers.filter(kind="purchase")
    assert table.ann.notices.filter(text__contains=NOT_ON_OFFER).exists()
    assert table.is_balanced


def test_the_books_wares_and_options_can_be_hidden(table):
    item = table.buy(table.ace)
    hide(table, "ranged-weapons", PISTOL["base"])
    hide(table, "forcefield-options", "visible")
    hide(table, "cybernetics", "inbuilt-weapon")
    hide(table, "gear", "climbing-rope")
    found = page(table.ann, table.url("shop"), affordable="1")
    assert not [name for name in (PISTOL["base"], "Gigantor", "Rope") if name in found]
    assert "Inbuilt weapon" not in page(table.ann, table.url("machinations:workshop"))
    assert "Visible" not in page(table.ann, table.url("machinations:design", "forcefield"))
    suit = {"kind": "armour", "base": "light", "weapons": [PISTOL]}
    response = api_of(table.ann).post(f"/api/v1/characters/{table.ace.pk}/purchases/", suit)
    assert response.status_code == 409
    assert designs.save(goods=suit | {"name": "Guard"}, by=table.gm) == "A design was saved: Guard."
    assert "Guard" not in page(table.ann, table.url("machinations:workshop"))
    trade.return_purchase(item=item, by=table.ann)
    assert purse(table.ace) == 750


def test_a_ship_on_an_own_hull_is_drawn_refitted_and_repaired(table):
    hull = invent(table, "hull", "Wasp", price="200", scale=7, effects="+1 bay space")
    gun = invent(table, "ranged-weapon", "Sting", price="10", damage="d20", sort="heavy")
    fins = invent(
        table, "customisation", "Fins", fits="ship", percent=10, effects="Whistles in air"
    )
    item = table.buy(table.ace, goods_of(hull, weapons=[goods_of(gun)], options={fins.key: 1}))
    assert item.value == gp(200 + 20 + 20 + 7 * 10)
    retire(table, hull, gun, fins)
    ship = fresh(item).ship
    shown = page(table.ann, ship.get_absolute_url())
    assert all(each in shown for each in ("Whistles in air", "Shuttle bay", "Sting"))
    assert ship.picture.code.startswith("cruiser-heavy-transport.")
    assert ship.picture.code.endswith(".heavy_12_7")
    assert browser_of(table.ann).get(ship.picture.url).status_code == 200
    tab = Tab(table.ann, table.url("machinations:upgrade", item))
    [refit] = [each for each in tab.buttons if each.startswith(("Upgrade", "Refit"))]
    assert "is ready" in tab.press(refit, {"option.warp-drive": 1})
    damage.change_hit_points(ship=fresh(ship), change=-5, by=table.gm)
    damage.repair(ship=fresh(ship), points=5, payer=table.ace, by=table.ann)
    assert purse(table.ace) == 750 - 310 - 40 - 5 * 2


def test_a_change_shows_the_designs_ships_and_orders_that_it_touches(table):
    hull = invent(table, "hull", "Wasp", price="200")
    table.buy(table.ace, goods_of(hull, name="Buzz"))
    designs.save(goods=goods_of(hull, name="Plan"), by=table.ann)
    funds.start(buyer=None, goods=goods_of(hull), by=table.ann)
    standing_orders.place_purchase(owner=table.bolt, goods=goods_of(hull), by=table.bob)
    entries.redraft(hull, {"price": "300", "attack": 2}, table.gm)
    found = impacts_of(table.campaign, rules_with(table.campaign, [hull]))
    dearer = [("List price", "200 gp", "300 gp")]
    assert {each.name: each.changes for each in found} == {
        "Aboard Buzz": [("Attack", "+0", "+2")],
        "The design Plan": dearer,
        "The order “Buy Wasp for up to 200 gp”": dearer,
        "The chip-in for Wasp": dearer,
    }


def test_a_change_that_would_break_something_is_refused(table):
    hull = invent(table, "hull", "Wasp", price="100", effects="+10 tons")
    item = table.buy(table.ace, goods_of(hull, options={"faster": 1}))
    Cargo.objects.create(campaign=table.campaign, ship=item.ship, name="Ore", kilograms=8_000)
    upgrades.upgrade(item=item, goods=goods_of(hull), by=table.ann)
    damage.change_hit_points(ship=fresh(item).ship, change=-10, by=table.gm)
    for changes, why in (
        ({"effects": "+7 tons"}, "8 of 7 tons in use"),
        ({"hit_dice": 2}, "at -1 HP"),
        ({"speed": "racing"}, "An earlier design of an item could not be built"),
        ({"scale": 2}, "is in use"),
        ({"sort": "vehicle"}, "is in use"),
    ):
        with pytest.raises((Conflict, Invalid), match=why):
            change(table, fresh(hull), **changes)
    assert fresh(hull).version == 1


def test_an_older_ware_works_as_an_own_weapon_even_once_that_is_retired(table):
    gun = invent(table, "ranged-weapon", "Zapper", damage="d12")
    typed = {"name": "Old Faithful", "price": "9", "like": "zapper"}
    ware = homebrew.read_ware(table.campaign.rules, typed)
    running_the_shop.save_homebrew(wares=[ware], by=table.gm)
    retire(table, gun)
    tab = Tab(table.gm, table.url("homebrew-ware", ware))
    assert tab.press("Save", {"price": "12"}) == "Old Faithful is in the shop."
    trade.buy(buyer=table.ace, goods=ware.goods, by=table.ann)
    strike = fresh(table.ace).sheet.strikes[0]
    assert (strike.name, str(strike.damage)) == ("Old Faithful", "d12")
    assert f'href="{table.url("homebrew")}"' in page(table.gm, table.url("market"))


def test_a_copy_that_keeps_the_books_name_is_another_ware(table):
    twin = invent(table, "ranged-weapon", "High Calibre Pistol")
    grants.grant_item(to=table.ace, goods=PISTOL, reason="Found", by=table.gm)
    shopper = Shopper(Shop(table.campaign), table.ace)
    keys = (f"ranged-weapon/{base}" for base in (PISTOL["base"], twin.key))
    assert [len(shopper.owned(shopper.listings[key])) for key in keys] == [1, 0]


def test_with_every_ware_hidden_the_pages_still_open(table):
    for key in table.campaign.rules.can_be_emptied:
        hide(table, key, *(each.key for each in GAMES["machinations"].catalogues[key]))
    for name in ("shop", "spend-the-rest", "ships", "machinations:workshop"):
        assert "frigate" not in page(table.ann, table.url(name))
    shipyard = table.url("machinations:design", "ship")
    assert "Nothing of that kind is on offer" in said(browser_of(table.ann).get(shipyard))


def test_a_weapon_that_does_its_wielder_harm_is_not_advised(table):
    gun = invent(table, "ranged-weapon", "Leech", damage="d20", effects="-4 Will, +1 Charm")
    shopper = Shopper(Shop(table.campaign), table.ace)
    assert "Leech" not in [each.ware.name for each in shopper.suggestions()]
    compared = shopper.compare(shopper.listings[f"ranged-weapon/{gun.key}"])
    assert ("Will", "5", "1", -4) in compared.changes


def test_two_campaigns_shelves_are_kept_apart(table):
    other = Table(prefix="other-")
    suit = invent(table, "armour", "Mesh")
    invent(other, "armour", "Weave")
    key = f"armour/{suit.key}"

    def prices(each):
        return {k: v.price for k, v in Shopper(Shop(each.campaign), each.ace).listings.items()}

    assert (prices(table)[key], key in prices(other)) == (gp(100), False)
    running_the_shop.set_terms(level=150, by=table.gm)
    assert prices(table)[key] == gp(150)
    running_the_shop.set_offer(listing=key, price=gp(7), by=table.gm)
    assert prices(table)[key] == gp(7)
    with pytest.raises(Invalid, match="no armour called"):
        other.buy(other.ace, goods_of(suit))


def test_a_customisation_too_strong_for_its_sample_still_has_a_page(table):
    drum = invent(table, "customisation", "Drum", effects="+9 Ammo Save, +3 range bands")
    assert "+9 Ammo Save" in page(table.ann, drum.get_absolute_url())


def test_a_secret_hull_joins_a_fight_and_a_change_to_it_is_shown_first(table):
    hull = invent(table, "hull", "Wasp", is_secret=True)
    do = runner(table)
    do(None, "add-craft", goods=hull.key, name="Raider")
    assert "<b>18</b> / 18" in page(table.gm, do.fight.tracker_url)
    tab = Tab(table.gm, table.url("edit-own-entry", hull))
    assert "Raider, in Brawl" in tab.press("Save", {"hit_dice": 6})
    assert tab.press("Save", {"hit_dice": 6}) == "Saved Wasp."
    assert "<b>27</b> / 27" in page(table.gm, do.fight.tracker_url)


def test_it_all_moves_to_another_site_even_when_it_is_unlisted(table):
    hull = invent(table, "hull", "Wasp", price="100", effects="+10 tons")
    gun = invent(table, "ranged-weapon", "Zapper", is_secret=True, effects="+1 Charm")
    fins = invent(table, "customisation", "Fins", fits="ship", effects="+2 Defence")
    design = goods_of(hull, name="Buzz", options={fins.key: 1}, weapons=[PISTOL])
    item = table.buy(table.ace, goods_of(hull))
    upgrades.upgrade(item=item, goods=design, by=table.ann)
    designs.save(goods=design, by=table.ann)
    standing_orders.place_purchase(owner=table.bolt, goods=design, by=table.bob)
    grants.grant_item(to=table.ace, goods=goods_of(gun), reason="Found", by=table.gm)
    for listing in (f"ranged-weapon/{gun.key}", "ranged-weapon/pistol-high-calibre"):
        running_the_shop.set_offer(listing=listing, stock=3, by=table.gm)
    runner(table)(None, "add-craft", goods=hull.key, gun=gun.key)
    retire(table, hull, fins)
    hide(table, "ranged-weapons", PISTOL["base"])
    copy = moved(table.gm).campaign
    assert copy.ships.get().sheet.defence.value == 12 - 4 + 2
    assert copy.characters.get(name="Ace").sheet.as_json()["saves"]["charm"]["value"] == 6
    assert (copy.offers.count(), copy.designs.count(), copy.orders.count()) == (2, 1, 1)
