"""Favours and debts: owed, called in, and settled or refused."""

import pytest
from django.core.exceptions import PermissionDenied

from campaign.sessions.services import departures
from campaign.story.services import contacts, favours
from rules.errors import Conflict
from tests.campaign.addresses import SECRET
from tests.campaign.journal.pages import read
from tests.tab import Tab
from tests.table import Table, fresh, gp, purse


@pytest.fixture
def vex(table):
    return contacts.add(name="Vex", by=table.gm)


def test_a_player_calls_in_a_favour_and_the_gm_refuses_it_and_then_settles_it(table, vex):
    Tab(table.gm, table.url("new-favour", vex)).press("Record it", {"text": "A lift"})
    favour = vex.favours.get()
    first, second = (Tab(table.ann, table.url("call-favour", favour)) for _ in range(2))
    first.press("Call it in", {"request": "To the moon"})
    assert "already been called in" in second.press("Call it in")
    told = "Called in: Vex owes the crew a favour (A lift). “To the moon”"
    assert [each.text for each in table.gm.notices.filter(text__contains="Vex")] == [told]

    home = table.campaign.get_absolute_url()
    assert "still owed" in Tab(table.gm, home).press("Refuse: A lift")
    favours.call_in(favour=favour, by=table.bob)
    Tab(table.gm, home).press("Settle: A lift")
    assert fresh(favour).is_settled
    assert table.ann.notices.filter(text__startswith="Settled: Vex owes").exists()


def test_only_its_own_side_calls_one_in_and_only_a_gm_settles_it(table, vex):
    aces = favours.add(contact=vex, text="A lift", character=table.ace, amount=1, by=table.gm)
    owing = favours.add(contact=vex, text="A song", crew_owes=True, by=table.gm)
    for service, favour, by in (
        (favours.call_in, aces, table.bob),
        (favours.settle, aces, table.ann),
        (favours.call_in, owing, table.ann),
        (favours.settle, owing, table.ann),
    ):
        with pytest.raises(PermissionDenied):
            service(favour=favour, by=by)


@pytest.mark.parametrize(("crew_owes", "after"), [(True, 650), (False, 850)])
def test_a_debt_moves_its_money_once_and_reopening_sends_it_back(table, vex, crew_owes, after):
    terms = {"character": table.ace, "crew_owes": crew_owes, "amount": gp(100)}
    debt = favours.add(contact=vex, text="Cards", by=table.gm, **terms)
    payer = table.ann if crew_owes else table.gm
    first, second = (Tab(payer, vex.get_absolute_url()) for _ in range(2))
    first.press("Pay it: Cards")
    assert "already been settled" in second.press("Pay it: Cards")
    assert purse(table.ace) == after
    favours.reopen(favour=debt, by=table.gm)
    assert (purse(table.ace), table.is_balanced) == (750, True)


def test_a_debt_that_cannot_be_paid_stays_owed(table, vex):
    debt = favours.add(contact=vex, text="Cards", crew_owes=True, amount=gp(5), by=table.gm)
    assert "5 gp short" in Tab(table.bob, vex.get_absolute_url()).press("Pay it: Cards")
    assert not fresh(debt).is_settled


def test_a_secret_persons_payment_names_nobody(table):
    spy = contacts.add(name=SECRET, secret=True, by=table.gm)
    debt = favours.add(contact=spy, text=SECRET, character=table.ace, amount=gp(1), by=table.gm)
    favours.settle(favour=debt, by=table.gm)
    pages = (table.ace.purse.get_absolute_url(), table.url("activity"), table.url("campaign"))
    assert [SECRET in read(table.ann, url) for url in pages] == [False] * 3
    assert purse(table.ace) == 751


def test_an_heir_is_owed_what_the_dead_were(table, vex):
    debt = favours.add(contact=vex, text="Cards", character=table.ace, amount=gp(1), by=table.gm)
    departures.record_departure(character=table.ace, status="dead", heir=table.bolt, by=table.gm)
    before = purse(table.bolt)
    assert "Vex owes Bolt 1 gp" in favours.call_in(favour=debt, by=table.bob)
    favours.settle(favour=debt, by=table.gm)
    assert purse(table.bolt) == before + 1


def test_a_debt_that_became_a_sessions_loot_is_not_reopened_from_the_purse(table, vex):
    promise = {"kind": "deferred", "contact": vex.pk, "amount": "100", "text": "Later"}
    table.close(table.play(promise))
    debt = vex.favours.get()
    table.play({"kind": "collected", "favour": debt.pk})
    with pytest.raises(Conflict, match="Remove the award instead"):
        favours.reopen(favour=debt, by=table.gm)


def test_a_game_without_money_has_favours_and_no_debts(db):
    table = Table("mother")
    vex = contacts.add(name="Vex", by=table.gm)
    tab = Tab(table.gm, table.url("new-favour", vex))
    assert 'name="amount"' not in tab.text
    assert "Vex owes the crew a favour" in tab.press("Record it", {"text": "A lift"})
    with pytest.raises(Conflict, match="no money"):
        favours.add(contact=vex, text="Cards", amount=1, by=table.gm)
