"""What a character starts with stays its own until it has played."""

from functools import partial

import pytest

from campaign.characters.services import revisions as characters
from campaign.market.services import funds, grants, inventory, loans, pawn, purses, upgrades
from campaign.market.services import trade as market
from campaign.sessions.services import departures
from campaign.starships.services import damage
from rules.errors import Conflict
from tests.table import FIGHTER, PISTOL, fresh, gp, purse

HEART = {"kind": "cybernetic", "base": "heart"}  # 100 gp
EYE = {"kind": "cybernetic", "base": "eye"}


@pytest.fixture
def spare(table):
    return table.recruit("Spare", table.ann)


def retire(table, spare, by):
    departures.record_departure(character=spare, status="retired", heir=table.ace, by=by)


def test_unplayed_starting_cash_and_what_it_bought_are_not_inherited(table, spare):
    table.buy(spare)
    market.sell(item=table.buy(spare), by=table.ann)
    retire(table, spare, table.ann)
    assert (purse(table.ace), table.ace.items.count()) == (750, 0)
    departures.bring_back(character=spare, by=table.gm)
    assert (purse(spare), spare.items.count(), purse(table.ace)) == (750 - 200 + 50, 1, 750)


def test_what_others_gave_an_unplayed_character_is_inherited(table, spare):
    purses.give(giver=table.bolt, to=spare, amount=gp(300), by=table.bob)
    inventory.give(item=(gift := table.buy(table.bolt)), to=spare, by=table.bob)
    table.buy(spare, quantity=2)
    retire(table, spare, table.gm)
    assert (purse(table.ace), [*table.ace.items.all()]) == (750 + 300, [gift])


def test_only_a_gm_retires_an_unplayed_character_that_handed_its_cash_on(table, spare):
    purses.give(giver=spare, to=table.ace, amount=gp(750), by=table.gm)
    with pytest.raises(Conflict, match="Only the GM"):
        retire(table, spare, table.ann)


@pytest.mark.parametrize("act", [market.sell, market.return_purchase, pawn.pawn])
def test_the_kit_that_a_retired_character_kept_cannot_be_cashed_in(table, spare, act):
    item = table.buy(spare)
    retire(table, spare, table.ann)
    with pytest.raises(Conflict, match="Spare is retired"):
        act(item=item, by=table.ann)


def test_pawning_the_starting_kit_leaves_nothing_to_inherit(table, spare):
    pawn.pawn(item=table.buy(spare, quantity=7), by=table.ann)
    retire(table, spare, table.ann)
    assert purse(table.ace) == 750


def test_a_second_character_hands_nothing_on_until_it_has_played(table, spare):
    loan = loans.buy_on_loan(buyer=table.ace, goods=FIGHTER, by=table.ann).loan
    funds.start(buyer=table.ace, goods=PISTOL, by=table.ann)
    ways = [
        partial(purses.give, giver=spare, to=None, amount=gp(10)),
        partial(inventory.give, item=table.buy(spare), to=table.ace),
        partial(loans.pay, loan=loan, payer=spare, amount=gp(10)),
        partial(funds.pledge, fund=table.campaign.funds.get(), payer=spare, amount=gp(10)),
    ]
    for way in ways:
        with pytest.raises(Conflict, match="has not played yet"):
            way(by=table.ann)
    table.open([spare])
    for way in ways:
        way(by=table.ann)
    assert purse(spare) == 750 - 100 + 50 - 20


def drop_a_pick(table, character, left):
    build = fresh(character).build | {"traits": {"cybernetics": left} if left else {}}
    characters.revise(character=character, build=build, by=table.ann)


def test_a_free_implant_goes_with_the_pick_that_gave_it_and_a_paid_one_stays(table):
    cog = table.recruit("Cog", table.ann, traits={"cybernetics": 2})
    first, _, paid = (table.buy(cog, each) for each in (EYE, HEART, EYE))
    drop_a_pick(table, cog, left=1)
    assert {*cog.items.all()} == {first, paid}
    assert "Cybernetic Heart" in table.ann.notices.first().text
    drop_a_pick(table, cog, left=0)
    assert ([*cog.items.all()], purse(cog)) == ([paid], 650)


def test_rolling_back_to_before_the_trait_removes_its_implant(table):
    drop_a_pick(table, table.ace, left=1)
    table.buy(table.ace, HEART)
    characters.roll_back(revision=table.ace.revisions.last(), reason="No", by=table.gm)
    assert not table.ace.items.exists()


def test_a_free_implant_that_another_needs_is_not_pulled_out_from_under_it(table):
    cog = table.recruit("Cog", table.ann, traits={"cybernetics": 1})
    table.buy(cog, EYE)
    table.buy(cog, {"kind": "cybernetic", "base": "vision-mode"})
    with pytest.raises(Conflict, match="Vision Mode"):
        drop_a_pick(table, cog, left=0)
    assert cog.items.count() == 2


@pytest.mark.parametrize("owner", ["ace", None])
def test_a_second_character_pays_to_repair_only_its_own_craft(table, spare, owner):
    for holder in (owner and table.ace, spare):
        ship = grants.grant_item(to=holder, goods=FIGHTER, reason="Found", by=table.gm)
        damage.change_hit_points(ship=ship.ship, change=-1, by=table.gm)
    theirs = table.campaign.items.exclude(holder=spare).get()
    with pytest.raises(Conflict, match="has not played yet"):
        damage.repair(ship=theirs.ship, points=1, payer=spare, by=table.ann)
    assert purse(spare) == 750
    damage.repair(ship=spare.items.get().ship, points=1, payer=spare, by=table.ann)
    assert purse(spare) < 750


def test_a_second_character_does_not_hand_on_an_upgrade_that_it_paid_for(table, spare):
    gun = grants.grant_item(to=spare, goods=PISTOL, reason="Found", by=table.gm)
    upgrades.upgrade(item=gun, goods=PISTOL | {"options": {"vicious": 1}}, by=table.ann)
    with pytest.raises(Conflict, match="has not played"):
        inventory.give(item=gun, to=table.ace, by=table.ann)
    with pytest.raises(Conflict, match="has not played"):
        retire(table, spare, table.ann)


def test_a_second_character_does_not_hand_on_what_it_chipped_in_for(table, spare):
    funds.start(buyer=spare, goods=PISTOL, by=table.ann)
    fund = table.campaign.funds.get()
    for payer, coins in ((table.ace, 1), (spare, 99)):
        funds.pledge(fund=fund, payer=payer, amount=gp(coins), by=table.ann)
    with pytest.raises(Conflict, match="has not played yet"):
        inventory.give(item=funds.complete(fund=fund, by=table.ann), to=table.ace, by=table.ann)
