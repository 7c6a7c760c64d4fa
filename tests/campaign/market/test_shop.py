"""Buying with one tap from the shelves, and finding the way back to them."""

import re

from campaign.market.services import running_the_shop
from tests.table import PISTOL, browser_of, purse, said

GUN = "ranged-weapon/pistol-high-calibre"  # 100 gp


def one_tap(table, **sent):
    form = {"buy": GUN, "buyer": table.ace.pk, "quantity": 1} | sent
    return browser_of(table.ann).post(table.url("shop") + "?q=pistol+high", form)


def offered(table):
    page = browser_of(table.ann).get(table.url("shop")).text
    return set(re.findall(r'name="buy" value="([^@"]+)', page))


def test_one_tap_buys_and_returns_to_the_same_search(table):
    answer = one_tap(table)
    assert "That leaves 650 gp" in said(answer)
    assert answer.url == f"{table.url('shop')}?for={table.ace.pk}&q=pistol+high#{GUN}"
    assert purse(table.ace) == 650


def test_one_tap_pays_no_more_than_its_button_showed(table):
    assert f'value="{GUN}@10000"' in browser_of(table.ann).get(table.url("shop")).text
    assert "gone up to 100 gp, from 90 gp" in said(one_tap(table, buy=f"{GUN}@9000"))
    assert purse(table.ace) == 750


def test_a_wares_own_page_returns_to_the_search_too(table):
    url = table.url("ware", *PISTOL.values()) + "?shelf=Ranged+weapons"
    answer = browser_of(table.ann).post(url, {"buyer": table.ace.pk, "quantity": 1})
    assert answer.url.endswith(f"&shelf=Ranged+weapons#{GUN}")


def test_only_what_is_affordable_and_can_be_returned_has_a_button(table):
    assert GUN in offered(table)
    assert "ranged-weapon/heavy-weapon-high-calibre" not in offered(table)  # 1,000 gp
    table.grant(table.ace, coins=10**6)
    assert "ranged-weapon/heavy-weapon-high-calibre" in offered(table)
    assert not {"cybernetic", "ship"} & {key.split("/")[0] for key in offered(table)}
    running_the_shop.set_terms(is_open=False, level=100, hidden=[], by=table.gm)
    assert offered(table) == set()


def test_a_tap_on_an_old_price_or_for_a_crewmate_buys_nothing(table):
    seen = browser_of(table.ann).get(table.url("shop")).context["market"].version
    running_the_shop.set_terms(is_open=True, level=200, hidden=[], by=table.gm)
    assert "market has just changed" in said(one_tap(table, terms=seen))
    assert "not on the shelves" in said(one_tap(table, buy="gear/unobtainium"))
    one_tap(table, buyer=table.bolt.pk)
    assert (purse(table.ace), purse(table.bolt)) == (750, 750)
