"""Spend the rest for me: what is proposed, and accepting it."""

import re

import pytest

from campaign.games.machinations.services import lifestyles, retainers
from campaign.market.services import loans, running_the_shop, standing_orders
from tests.table import (
    FIGHTER,
    PISTOL,
    ROPE,
    Table,
    api_of,
    browser_of,
    fresh,
    gp,
    loot,
    purse,
    said,
)


def address(table):
    return f"/api/v1/characters/{table.ace.pk}/basket/"


def proposed(table):
    return api_of(table.ann).get(address(table)).json()


def keys(basket):
    return [line["key"] for line in basket["lines"]]


def page(table):
    return browser_of(table.ann).get(table.url("spend-the-rest"), {"for": table.ace.pk})


def fields(response):
    """What a browser would send from the page as it stands."""
    inputs = re.findall(
        r'<input type="\w+" name="([^"]+)" value="([^"]*)"( checked)?', response.text
    )
    ticked = [value for name, value, checked in inputs if checked]
    return {name: value for name, value, _ in inputs} | {"take": ticked}


def send(table, form, **headers):
    url = f"{table.url('spend-the-rest')}?for={table.ace.pk}"
    return browser_of(table.ann).post(url, form, headers=headers)


def set_terms(table, **terms):
    usual = {"is_open": True, "level": 100, "hidden": []}
    running_the_shop.set_terms(**usual | terms, by=table.gm)


def test_what_is_due_comes_first_then_reloads_and_the_rest_goes_on_the_loan(table):
    table.campaign.house_rules = ["lifestyles"]
    table.campaign.save()
    table.buy(table.ace)
    loans.buy_on_loan(buyer=table.ace, goods=FIGHTER, by=table.ann)  # 200 gp a shore leave.
    table.play(loot(6000))
    lifestyles.choose(character=table.ace, lifestyle="poverty", by=table.ann)
    retainers.hire(employer=table.ace, key="accountant", by=table.ann)
    table.campaign.retainers.update(owed=gp(30))
    basket = proposed(table)
    first = [(line["key"].split("/")[0], line["price"]) for line in basket["lines"][:4]]
    assert [kind for kind, _ in first] == ["instalment", "wages", "lifestyle", "reload"]
    assert [first[0][1], first[1][1], first[3][1]] == ["200.00", "30.00", "5.00"]
    assert "early" in [line["group"] for line in basket["lines"]]
    assert float(basket["evaporates"]) < 1

    before = purse(table.ace)
    assert api_of(table.ann).post(address(table), basket).json() == {"total": basket["total"]}
    assert purse(table.ace) == pytest.approx(before - float(basket["total"]))
    assert (table.campaign.loans.get().owed, table.campaign.retainers.get().owed) == (0, 0)
    assert table.is_balanced


def test_a_part_of_a_debt_is_all_that_is_paid(table):
    retainers.hire(employer=table.ace, key="accountant", by=table.ann)
    table.campaign.retainers.update(owed=gp(1000))
    [line] = proposed(table)["lines"]
    assert line["price"] == "750.00"
    table.grant(table.ace, coins=500)
    api_of(table.ann).post(address(table), {"lines": [line]})
    assert (purse(table.ace), table.campaign.retainers.get().owed) == (500, gp(250))


def test_an_edited_basket_is_totalled_and_bought_once(table):
    table.play()  # The stipend makes 800 gp.
    form = fields(page(table)) | {"take": ["armour/ultralight", "gear/milrats"]}
    form |= {"price:gear/milrats": 200, "quantity:gear/milrats": 7}
    total = send(table, form | {"once": ""}, HX_Request="true").text
    assert "24 gp" in total
    assert "776 gp would still evaporate" in total
    assert said(send(table, form)) == "Spent 24 gp."
    assert "done once" in said(send(table, form))
    assert "now has 776 gp" in said(send(table, form | {"once": "another tab"}))
    assert purse(table.ace) == 776


def test_the_page_is_accepted_as_it_stands_with_reloads_for_an_old_gun_and_a_new(table):
    table.buy(table.ace, {"kind": "ranged-weapon", "base": "pistol-small-calibre"})
    table.grant(table.ace, coins=5000)
    form = fields(page(table))
    assert len([key for key in form["take"] if key.startswith("reload/")]) == 2
    assert send(table, form).status_code == 302


def test_a_stale_basket_buys_nothing_and_comes_back_with_its_edits(table):
    table.grant(table.ace, coins=9000)
    form = fields(page(table))
    form["take"].remove("gear/space-suit")
    form["quantity:gear/milrats"] = 9
    running_the_shop.set_offer(listing="gear/backpack", price=gp(4), by=table.gm)
    answer = send(table, form)
    assert "Backpack has gone up to 4 gp, from 3 gp." in answer.text
    assert (purse(table.ace), table.ace.items.count()) == (9750, 0)
    again = fields(answer)
    assert (again["quantity:gear/milrats"], again["price:gear/backpack"]) == ("9", "400")
    assert "gear/space-suit" not in again["take"]
    assert send(table, again).status_code == 302


@pytest.mark.parametrize(
    ("line", "status", "why"),
    [
        ({"key": "gear/hotel-room", "price": "2"}, 400, "cannot go in a basket"),
        ({"key": "cybernetic/skin-armour", "price": "700"}, 400, "cannot go in a basket"),
        ({"key": "reload/pistol-high-calibre", "price": "5"}, 409, "go with their gun"),
        ({"key": "instalment/0", "price": "5"}, 409, "no longer owed"),
        ({"key": "gear/jet-pack", "price": "200", "quantity": 4}, 409, "58 gp too much"),
        ({"key": "gear/climbing-rope", "price": "8"}, 400, "twice"),
    ],
)
def test_one_bad_line_refuses_the_whole_basket(table, line, status, why):
    rope = {"key": "gear/climbing-rope", "price": "8"}
    answer = api_of(table.ann).post(address(table), {"lines": [rope, line]})
    assert (answer.status_code, why in answer.text, purse(table.ace)) == (status, True, 750)


def test_nothing_hidden_or_sold_out_is_proposed(table):
    table.buy(table.ace)
    assert {"armour/ultralight", "reload/pistol-high-calibre"} <= {*keys(proposed(table))}
    set_terms(table, hidden=["Ranged weapons", "Survival"])
    for listing in ("armour/ultralight", "close-weapon/small-deadly"):
        running_the_shop.set_offer(listing=listing, stock=0, by=table.gm)
    found = " ".join(keys(proposed(table)))
    assert found
    # The Fuso-Knux is made from a Small Deadly Weapon, and the Gigantor from a pistol.
    assert not re.search("ranged|reload|gigantor|ultralight|small-deadly|knux|space-suit", found)
    set_terms(table, is_open=False)
    assert keys(proposed(table)) == []


def test_a_standing_order_keeps_its_money_and_is_not_proposed_again(table):
    table.play()
    suit = {"kind": "armour", "base": "very-heavy"}  # 500 gp
    standing_orders.place_purchase(owner=table.ace, goods=suit, by=table.ann)
    basket = proposed(table)
    assert (basket["promised"], float(basket["total"]) <= 300) == ("500.00", True)
    assert float(basket["evaporates"]) == pytest.approx(300 - float(basket["total"]))
    assert {key for key in keys(basket) if key.startswith("armour")} <= {"armour/ultralight"}


def test_spared_money_is_not_used_up_on_luxuries(table):
    table.play(attending=[table.bolt])
    set_terms(table, hidden=["Ranged weapons", "Close weapons", "Armour", "Forcefields"])
    table.grant(table.ace, coins=40)
    basket = proposed(table)
    assert {line["group"] for line in basket["lines"]} == {"useful"}
    assert basket["evaporates"] == "40.00"
    table.grant(table.ace, coins=9000)
    assert "luxury" in [line["group"] for line in proposed(table)["lines"]]


def test_no_reloads_are_proposed_for_a_gun_that_is_only_on_order(table):
    standing_orders.place_purchase(owner=table.ace, goods=PISTOL, by=table.ann)
    assert api_of(table.ann).post(address(table), proposed(table)).status_code == 201


def test_what_would_evaporate_is_what_does(table):
    session = table.play(loot(2001))
    standing_orders.place_purchase(owner=table.ace, goods=ROPE, by=table.ann)
    form = fields(page(table))
    form["take"] = form["take"][:2]
    shown = send(table, form | {"once": ""}, HX_Request="true").context["totals"]
    send(table, form)
    table.close(session)
    lost = table.campaign.transfers.get(kind="evaporation", source=table.ace.purse)
    assert lost.amount == shown.evaporates > 0


def test_little_of_a_fortune_is_left_to_evaporate(table):
    table.play(loot(60_000))
    basket = proposed(table)
    assert float(basket["evaporates"]) < float(basket["balance"]) / 100
    assert api_of(table.ann).post(address(table), basket).status_code == 201


def test_better_armour_is_equipped(table):
    old = table.buy(table.ace, {"kind": "armour", "base": "very-light"})
    api_of(table.ann).post(address(table), {"lines": [{"key": "armour/medium", "price": "100"}]})
    assert (fresh(old).equipped, table.ace.items.get(equipped=True).name) == (
        False,
        "Medium Armour",
    )


def test_the_basket_of_a_character_who_has_left_never_spends_the_crew_purse(table):
    table.grant(None, coins=750)
    form = fields(page(table))
    table.campaign.characters.filter(pk=table.ace.pk).update(status="dead")
    assert "can no longer shop for" in send(table, form).text
    assert table.crew_purse == 750


def test_in_mother_a_weapon_comes_with_its_magazines(db):
    table = Table("mother")
    table.grant(table.ace, xp=30)
    basket = proposed(table)
    weapon = next(key for key in keys(basket) if key.startswith("weapon/"))
    assert weapon.replace("weapon", "ammunition") in keys(basket)
    assert api_of(table.ann).post(address(table), basket).status_code == 201
    assert fresh(table.ace.purse).balance == 30 - basket["total"]


def test_paying_ahead_counts_for_no_more_than_is_left_on_the_loan(table):
    loans.buy_on_loan(buyer=table.ace, goods=FIGHTER, by=table.ann)  # 19 payments of 200 gp remain.
    table.play(loot(20_000))  # 750 - 200 + a stipend of 50 + 10,000.
    ahead = f"loan/{table.campaign.loans.get().pk}"
    form = fields(page(table)) | {"take": [ahead], f"quantity:{ahead}": 9000}
    shown = send(table, form | {"once": ""}, HX_Request="true").context["totals"]
    assert (shown.total, shown.evaporates) == (gp(3600), gp(7000))
    assert said(send(table, form)) == "Spent 3,600 gp."


def test_an_unticked_debt_that_a_standing_order_pays_does_not_evaporate(table):
    loan = loans.buy_on_loan(buyer=table.ace, goods=FIGHTER, by=table.ann).loan
    retainers.hire(employer=table.ace, key="medic", by=table.ann)
    session = table.play()
    table.campaign.retainers.update(owed=gp(30))
    for kind, details in ("instalment", {"loan": loan}), ("wages", {}):
        standing_orders.place(owner=table.ace, kind=kind, label=kind, by=table.ann, **details)
    before = purse(table.ace)
    form = fields(page(table)) | {"take": [], "once": ""}
    shown = send(table, form, HX_Request="true").context["totals"]
    table.close(session)
    lost = table.campaign.transfers.get(kind="evaporation", source=table.ace.purse)
    assert shown.evaporates == lost.amount == gp(before - 200 - 30)


def test_a_standing_order_for_the_crews_instalment_is_not_spent_on_gear(table):
    table.grant(None, coins=1000)
    loan = loans.buy_on_loan(buyer=None, goods=FIGHTER, by=table.ann).loan
    session = table.play()
    standing_orders.place(owner=table.ace, kind="instalment", label="", loan=loan, by=table.ann)
    assert send(table, fields(page(table))).status_code == 302
    table.close(session)
    assert table.campaign.loans.get().owed == 0
