"""The shop's front and shelves, and buying and undoing from a card."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.market.services import inventory, running_the_shop
from campaign.sessions.services import evaporation
from tests.table import PISTOL, ROPE, Table, browser_of, fresh, loot, purse, said

GUN = "ranged-weapon/pistol-high-calibre"  # 100 gp


def one_tap(table, **sent):
    form = {"buy": GUN, "buyer": table.ace.pk, "quantity": 1} | sent
    return browser_of(table.ann).post(table.url("shop") + "?q=pistol+high", form)


def offered(table):
    page = browser_of(table.ann).get(table.url("shop"), {"q": "e"}).text  # Every ware has an e.
    return set(re.findall(r'name="buy" value="([^@"]+)', page))


def test_one_tap_buys_and_returns_to_the_same_search(table):
    answer = one_tap(table)
    assert "That leaves 650 gp" in said(answer)
    assert answer.url == f"{table.url('shop')}?for={table.ace.pk}&q=pistol+high#{GUN}"
    assert purse(table.ace) == 650


def test_one_tap_pays_no_more_than_its_button_showed(table):
    shelf = browser_of(table.ann).get(table.url("shop"), {"shelf": "Ranged weapons"})
    assert f'value="{GUN}@10000"' in shelf.text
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
    assert "shop has just changed" in said(one_tap(table, terms=seen))
    assert "not on the shelves" in said(one_tap(table, buy="gear/unobtainium"))
    one_tap(table, buyer=table.bolt.pk)
    assert (purse(table.ace), purse(table.bolt)) == (750, 750)


def tap(table, key=GUN, client=None, **sent):
    """Press a card's button as htmx does, and return the card's foot as it is drawn again."""
    form = {"card": key, "buyer": table.ace.pk} | sent
    client = client or browser_of(table.ann)
    htmx = {"HX-Request": "true"}
    return client.get(client.post(table.url("shop"), form, headers=htmx)["Location"], headers=htmx)


def equipped(character):
    return sorted(character.items.filter(equipped=True).values_list("name", flat=True))


def test_the_front_has_shelves_a_few_suggestions_and_the_deadline(table):
    page = browser_of(table.ann).get(table.url("shop"))
    assert "shelf=Ranged%20weapons" in page.text
    assert page.text.count('name="buy"') == 6
    assert "You have no gun equipped." in page.text
    assert "Evaporates" not in page.text
    table.play(deadline=timezone.now() + timedelta(days=2, hours=3, minutes=5))
    page = browser_of(table.ann).get(table.url("shop")).text
    assert "Evaporates in" in page
    assert "2\xa0days, 3\xa0hours" in page


def test_a_newcomers_starting_cash_is_not_said_to_evaporate(table):
    table.play(attending=[table.bolt])
    assert "vaporates" not in browser_of(table.ann).get(table.url("shop")).text
    table.grant(table.ace, coins=40)
    assert "40 gp evaporates" in browser_of(table.ann).get(table.url("shop")).text


def test_a_card_says_better_and_worse_in_words(table):
    table.buy(table.ace, {"kind": "armour", "base": "medium"})
    page = browser_of(table.ann).get(table.url("shop"), {"q": "juggernaut"}).text
    assert "vs Medium Armour" in page
    assert '"Better:">▲</span> Armour d4 → <b>d12</b>' in page
    assert '"Worse:">▼</span> Close Defence 12 → <b>9</b>' in page


def test_a_double_tap_buys_once_and_the_next_tap_buys_again(table):
    client = browser_of(table.ann)
    card = tap(table, client=client, buy=f"{GUN}@10000", once="first").text
    assert "✓ Bought" in card
    assert "650 gp" in card
    again = tap(table, client=client, buy=f"{GUN}@10000", once="first").text
    assert purse(table.ace) == 650
    key = re.search(r'name="once" value="([^"]+)"', again)[1]
    assert "you have 2" in tap(table, client=client, buy=f"{GUN}@10000", once=key).text
    assert purse(table.ace) == 550


def test_undo_refunds_what_was_paid_and_only_the_latest_purchase(table):
    first = table.buy(table.ace)
    running_the_shop.set_offer(listing=GUN, price=7000, stock=1, by=table.gm)
    card = tap(table, buy=f"{GUN}@7000").text
    assert "Sold out" in card
    running_the_shop.set_offer(listing=GUN, price=9000, stock=0, by=table.gm)
    bought = re.search(r'name="undo" value="(\d+)"', card)[1]
    assert "1 in stock" in tap(table, undo=bought).text
    assert "already been returned" in tap(table, undo=bought).text
    assert (purse(table.ace), list(table.ace.items.all())) == (650, [first])


@pytest.mark.parametrize("was_worn", [True, False])
def test_undo_leaves_the_old_armour_as_it_was(table, was_worn):
    old = table.buy(table.ace, {"kind": "armour", "base": "light"})
    inventory.equip(item=old, on=was_worn, by=table.ann)
    before = equipped(table.ace)
    card = tap(table, "armour/heavy", buy="armour/heavy@20000").text
    new = table.ace.items.get(name="Heavy Armour")
    assert ('name="equip"' in card) == was_worn
    if was_worn:
        tap(table, "armour/heavy", equip=new.pk)
    assert equipped(table.ace) == ["Heavy Armour"]
    tap(table, "armour/heavy", undo=new.pk)
    assert (equipped(table.ace), purse(table.ace)) == (before, 700)


def test_undo_ends_with_the_shore_leave_and_is_back_when_that_reopens(table):
    session = table.play(loot(100))
    rope = table.buy(table.ace, ROPE)
    table.close(session)
    for member in (table.ann, table.gm):
        tap(table, "gear/climbing-rope", browser_of(member), undo=rope.pk)
    assert fresh(rope)
    evaporation.reopen(session=session, by=table.gm)
    assert "Undo buying Climbing Rope" in browser_of(table.ann).get(table.url("shop")).text


def test_a_refusal_is_shown_at_the_card_with_the_way_out(table):
    card = tap(table, "armour/ultra-heavy", buy="armour/ultra-heavy@100000").text
    assert 'role="alert">Ace is 250 gp short. The crew purse has 0 gp.' in card
    assert "Other ways to pay" in card
    card = tap(table, "armour/ultra-heavy", undo=10**6).text
    assert ("already been returned" in card, "Other ways to pay" in card) == (True, False)


def test_a_tap_from_before_the_shop_closed_is_told_so(table):
    seen = browser_of(table.ann).get(table.url("shop")).context["market"].version
    running_the_shop.set_terms(is_open=False, level=100, hidden=[], by=table.gm)
    assert said(one_tap(table, terms=seen)) == "The shop is closed."


@pytest.mark.parametrize("key", ["gear/hotel-room", "cybernetic/skin-armour"])
def test_what_cannot_be_undone_asks_first(table, key):
    assert "cannot be undone" in tap(table, key, buy=key).text
    assert purse(table.ace) == 750
    page = browser_of(table.ann).get(table.url("ware", *key.split("/"))).text
    assert 'value="buy" data-confirm=' in page


def test_an_old_card_of_a_character_who_has_left_never_spends_the_crew_purse(table):
    table.grant(None, coins=500)
    table.campaign.characters.filter(pk=table.ace.pk).update(status="dead")
    assert tap(table, buy=f"{GUN}@10000")["HX-Refresh"] == "true"
    assert table.crew_purse == 500


def test_a_reload_is_bought_from_its_suggestion(table):
    table.buy(table.ace)
    reload = "reload/pistol-high-calibre"  # A twentieth of 100 gp.
    assert f'value="{reload}@500"' in browser_of(table.ann).get(table.url("shop")).text
    assert "✓ Bought" in tap(table, reload, buy=f"{reload}@500").text
    assert purse(table.ace) == 645


def test_in_mother_a_full_holster_is_refused_at_the_card(db):
    table = Table("mother")
    table.grant(table.ace, xp=100)
    for _ in range(2):
        table.buy(table.ace, {"kind": "weapon", "base": "minigun"})
    assert "Drop something or hand it on" in tap(table, "weapon/laser", buy="weapon/laser@10").text
