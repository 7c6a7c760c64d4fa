import pytest
from django.core.exceptions import PermissionDenied

from campaign.market.services import grants, inventory, purses, trade
from rules.errors import Conflict, Invalid
from tests.table import PISTOL, browser_of, fresh, gp, purse, said, xp

MEDIUM, HEAVY, LAYER = ({"kind": "armour", "base": b} for b in ("medium", "heavy", "ultralight"))


def test_a_bought_weapon_is_paid_for_and_ready_to_use(table):
    table.buy(table.ace)
    assert purse(table.ace) == 650
    assert str(fresh(table.ace).sheet.strikes[0].damage) == "d8"


def test_a_refusal_names_the_shortfall_and_the_way_out(table):
    table.grant(None, coins=40)
    table.grant(table.ace, coins=-662.5)
    with pytest.raises(Conflict, match=r"Ace is 12.50 gp short. The crew purse has 40 gp."):
        table.buy(table.ace)
    assert not table.ace.items.exists()


def test_nothing_rounds_to_free(table):
    cheap = next(each for each in table.campaign.rules.listings if each.price == gp(0.2))
    goods = {"kind": cheap.kind, "base": cheap.entry.key, "quality": "shoddy"}
    assert table.buy(table.ace, goods, quantity=7).paid == 70


def test_the_page_charges_what_it_quoted(table):
    ann = browser_of(table.ann)
    url = table.url("ware", "gear", "space-suit")
    form = {"quantity": 3, "quality": "good", "buyer": table.ace.pk}
    quote = ann.post(url, form, headers={"HX-Request": "true"}).text
    assert ">300 gp<" in quote  # 3 suits at 50 gp, doubled for their quality
    assert purse(table.ace) == 750
    ann.post(url, form)
    assert purse(table.ace) == 450


def test_selling_gives_half_and_part_of_a_stack_can_go(table):
    item = table.buy(table.ace, quantity=3)
    trade.sell(item=item, quantity=2, by=table.ann)
    assert (purse(table.ace), fresh(item).quantity) == (550, 1)
    with pytest.raises(Conflict, match="only 1"):
        trade.sell(item=item, quantity=2, by=table.ann)


def test_a_gift_keeps_its_value_and_a_return_refunds_whoever_paid(table):
    item = table.buy(table.ace, quantity=2)
    inventory.give(item=item, to=table.bolt, by=table.ann)
    trade.sell(item=item, quantity=1, by=table.bob)
    trade.return_purchase(item=item, by=table.bob)
    assert (purse(table.ace), purse(table.bolt)) == (650, 800)
    assert not table.campaign.items.exists()


def test_what_the_crew_paid_for_is_refunded_to_the_crew(table):
    table.grant(None, coins=100)
    trade.return_purchase(item=table.buy(table.ace, crew_pays=True), by=table.ann)
    assert (table.crew_purse, purse(table.ace)) == (100, 750)


def test_once_a_session_opens_only_the_gm_can_undo_a_purchase(table):
    item = table.buy(table.ace)
    table.open()
    with pytest.raises(Conflict, match="Sell it instead"):
        trade.return_purchase(item=item, by=table.ann)
    trade.return_purchase(item=item, by=table.gm)
    assert purse(table.ace) == 800


def test_a_service_is_final(table):
    service = next(e for e in table.campaign.rules.catalogues["gear"] if e.service and e.price)
    item = table.buy(table.ace, {"kind": "gear", "base": service.key})
    for undo in (trade.sell, trade.return_purchase):
        with pytest.raises(Conflict, match="service"):
            undo(item=item, by=table.ann)


def test_one_suit_and_one_layer_are_worn_at_a_time(table):
    medium, heavy, layer = (table.buy(table.ace, goods) for goods in (MEDIUM, HEAVY, LAYER))
    assert [item.equipped for item in (medium, heavy, layer)] == [True, False, True]
    inventory.equip(item=heavy, on=True, by=table.ann)
    assert [fresh(item).equipped for item in (medium, heavy, layer)] == [False, True, True]


def test_anyone_takes_from_the_locker_but_nobody_from_a_crewmate(table):
    item = table.buy(table.ace)
    with pytest.raises(PermissionDenied):
        inventory.give(item=item, to=table.bolt, by=table.bob)
    inventory.give(item=item, to=None, by=table.ann)
    inventory.give(item=item, to=table.bolt, by=table.bob)
    inventory.use_up(item=item, by=table.bob)
    assert table.campaign.activity.first().text == "Bolt used up High Calibre Pistol."


def test_a_gift_of_money_can_be_undone_once(table):
    gift = purses.give(giver=table.ace, to=table.bolt, amount=gp(50), by=table.ann)
    assert (purse(table.ace), purse(table.bolt)) == (700, 800)
    assert "Ace gave 50 gp" in table.bob.notices.get().text
    purses.undo_gift(gift=gift, by=table.gm)
    with pytest.raises(Conflict, match="already"):
        purses.undo_gift(gift=gift, by=table.gm)
    assert (purse(table.ace), purse(table.bolt)) == (750, 750)


def test_money_cannot_be_given_to_oneself(table):
    with pytest.raises(Invalid, match="someone else"):
        purses.give(giver=table.ace, to=table.ace, amount=1, by=table.ann)


def test_a_taking_is_all_or_nothing(table):
    with pytest.raises(Conflict, match="5 XP short"):
        table.grant(table.ace, coins=-10, xp=-5)
    assert (purse(table.ace), xp(table.ace)) == (750, 0)


def test_a_grant_needs_a_reason_which_the_log_shows(table):
    gm = browser_of(table.gm)
    form = {"to": table.ace.pk, "sign": 1, "xp": "2,000"}
    assert 'value="2,000"' in said(gm.post(table.url("grant"), form))
    gm.post(table.url("grant"), form | {"reason": "Heroics"})
    assert "Ace was granted 2,000 XP: Heroics" in gm.get(table.url("activity")).text
    assert fresh(table.ace).level == 2


def test_a_granted_item_sells_for_half_its_valuation_and_cannot_be_returned(table):
    item = grants.grant_item(to=table.ace, goods=PISTOL, value=gp(31), reason="Gift", by=table.gm)
    with pytest.raises(Conflict, match="not bought"):
        trade.return_purchase(item=item, by=table.gm)
    trade.sell(item=item, by=table.ann)
    assert purse(table.ace) == 765.5


def test_the_shop_searches_and_filters(table):
    def found(**query):
        page = browser_of(table.ann).get(table.url("shop"), query)
        return [card.listing.entry.key for card in page.context["cards"]]

    assert found(q="  PISTOL high ") == ["pistol-high-calibre"]
    assert len(found(shelf="Ranged weapons")) == 12
    assert len(found(shelf="Ranged weapons", affordable="on")) == 11  # One costs 1,000 gp.
