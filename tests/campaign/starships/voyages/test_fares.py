import pytest
from django.core.exceptions import PermissionDenied

from campaign.galaxy.services import charting, travelling
from campaign.market.services import running_the_shop
from campaign.sessions.services import departures, evaporation
from campaign.starships.services import voyages
from campaign.starships.services.voyages import Ticket
from rules.errors import Conflict, Invalid
from tests.campaign.archive.campaigns import start_a_fight
from tests.campaign.starships.voyages.going import bunks, where
from tests.table import Table, fresh, loot, purse


def go(table, to, tickets, by=None):
    return voyages.set_out(to=to, tickets=tickets, by=by or table.gm).voyage


def set_prices(table, level, hidden=()):
    running_the_shop.set_terms(is_open=True, level=level, hidden=list(hidden), by=table.gm)


def notices(member):
    return " ".join(member.notices.values_list("text", flat=True))


def test_fares_are_the_books_at_the_prices_of_the_world_that_is_left(table, worlds, ship):
    ace, bolt = table.ace, table.bolt
    charting.edit(world=worlds.far, changes={"price_level": 300}, by=table.gm)
    table.grant(None, coins=5)
    tickets = [Ticket(ace, "stateroom", ace), Ticket(bolt, "bunk", ace)]
    go(table, worlds.far, [*tickets, Ticket(None, "cryo-berth", None)])
    # 5, 2 and 1 gp a light year, for five light years.
    assert (purse(ace), purse(bolt), table.crew_purse) == (715, 750, 0)
    assert where(table, ship) == ["Far", "Home"]
    assert "Ace paid 35 gp for the voyage to Far." in notices(table.ann)
    assert table.is_balanced


def test_one_short_purse_stops_every_payment(table, worlds):
    with pytest.raises(Conflict, match="The crew purse is 10 gp short"):
        go(table, worlds.far, [*bunks(table.ace), Ticket(table.bolt, "bunk", None)])
    assert (purse(table.ace), where(table)) == (750, ["Home"])


def test_tickets_that_make_no_sense_are_refused(table, worlds):
    ace = table.ace
    for tickets in ([], bunks(ace, ace), [Ticket(ace, "roof", ace)], bunks(None) * 201):
        with pytest.raises(Invalid):
            go(table, worlds.far, tickets)
    with pytest.raises(Conflict, match="already at Home"):
        go(table, worlds.home, bunks(ace))


def test_a_proposal_costs_nothing_until_the_gm_confirms_it(table, worlds):
    replaced = go(table, worlds.near, bunks(table.ace), by=table.ann)
    proposal = go(table, worlds.far, bunks(table.ace, table.bolt), by=table.ann)
    assert (purse(table.bolt), where(table), fresh(replaced).state) == (750, ["Home"], "withdrawn")
    assert "ann proposes a voyage to Far." in notices(table.gm)
    with pytest.raises(PermissionDenied):
        voyages.confirm(voyage=proposal, by=table.ann)
    voyages.confirm(voyage=proposal, by=table.gm)
    assert "proposes" not in notices(table.gm)
    assert "The crew has arrived at Far" in notices(table.ann)
    assert "Bolt paid 10 gp" in notices(table.bob)
    for answer in (voyages.confirm, voyages.decline):
        with pytest.raises(Conflict, match="already made"):
            answer(voyage=proposal, by=table.gm)
    assert (purse(table.ace), purse(table.bolt), where(table)) == (740, 740, ["Far"])


def test_a_declined_proposal_is_told_to_its_player(table, worlds):
    proposal = go(table, worlds.far, bunks(table.ace), by=table.ann)
    voyages.decline(voyage=proposal, by=table.gm)
    assert "gm has declined the voyage to Far." in notices(table.ann)
    with pytest.raises(Conflict, match="already declined"):
        voyages.confirm(voyage=proposal, by=table.gm)


STALE = {
    "The crew has moved": lambda t, w: travelling.travel(world=w.near, by=t.gm),
    "gone up to 15 gp, from 10 gp": lambda t, w: set_prices(t, 150),
    "Nobody here sells passage": lambda t, w: set_prices(t, 100, ["Passage"]),
    "Nobody sells bunk": lambda t, w: running_the_shop.set_offer(
        listing="gear/bunk", stock=0, by=t.gm
    ),
    "Bolt is 4 gp short": lambda t, w: t.grant(t.bolt, coins=-744),
    "Bolt is dead": lambda t, w: departures.record_departure(
        character=t.bolt, status="dead", heir=t.ace, by=t.gm
    ),
    "is in a fight": lambda t, w: start_a_fight(t),
}


@pytest.mark.parametrize("why", STALE)
def test_a_stale_proposal_says_why_and_takes_nothing(table, worlds, why):
    proposal = go(table, worlds.far, bunks(table.ace, table.bolt), by=table.ann)
    STALE[why](table, worlds)
    with pytest.raises(Conflict, match=why):
        voyages.confirm(voyage=proposal, by=table.gm)
    assert purse(table.ace) == 750
    assert where(table) != ["Far"]


def test_a_fare_that_has_fallen_is_paid_at_the_lower_price(table, worlds):
    proposal = go(table, worlds.far, bunks(table.ace), by=table.ann)
    set_prices(table, 50)
    voyages.confirm(voyage=proposal, by=table.gm)
    assert purse(table.ace) == 745


def test_a_refund_goes_to_the_heir_of_a_payer_who_has_died(table, worlds):
    table.play(loot(10))
    voyage = go(table, worlds.far, bunks(table.ace, table.bolt))
    departures.record_departure(character=table.bolt, status="dead", heir=table.ace, by=table.gm)
    before = purse(table.ace)
    voyages.undo(voyage=voyage, by=table.gm)
    assert (purse(table.ace), purse(table.bolt)) == (before + 20, 0)
    assert table.is_balanced


def test_a_refund_after_the_closing_evaporates_and_comes_back_with_a_reopening(table, worlds):
    session = table.play(loot(100))
    table.grant(None, coins=10)
    before = purse(table.ace)
    voyage = go(table, worlds.far, [*bunks(table.ace), Ticket(table.bolt, "bunk", None)])
    table.close(session)
    told = voyages.undo(voyage=voyage, by=table.gm).text
    assert "Ace got 10 gp back, but it evaporated" in told
    assert (purse(table.ace), table.crew_purse) == (0, 0)
    evaporation.reopen(session=session, by=table.gm)
    assert (purse(table.ace), table.crew_purse) == (before, 10)
    assert table.is_balanced


def test_a_refund_in_a_later_shore_leave_evaporates_too(table, worlds):
    session = table.play(loot(100))
    voyage = go(table, worlds.far, bunks(table.ace))
    table.close(session)
    table.play(loot(100))
    before = purse(table.ace)
    voyages.undo(voyage=voyage, by=table.gm)
    assert purse(table.ace) == before


def test_a_late_refund_evaporates_even_from_an_heir_who_has_not_played(table, worlds):
    session = table.play(loot(100), attending=[table.ace])
    voyage = go(table, worlds.far, bunks(table.ace))
    table.close(session)
    departures.record_departure(character=table.ace, status="dead", heir=table.bolt, by=table.gm)
    voyages.undo(voyage=voyage, by=table.gm)
    assert purse(table.bolt) == 750


def test_a_refund_is_kept_if_no_closing_would_have_taken_it(table, worlds):
    session = table.play(loot(100), attending=[table.ace])
    before = purse(table.ace)
    first = go(table, worlds.near, bunks(table.bolt))
    second = go(table, worlds.far, bunks(table.ace))
    table.close(session)
    evaporation.reopen(session=session, by=table.gm)
    voyages.undo(voyage=second, by=table.gm)
    assert purse(table.ace) == before
    table.close(fresh(session))
    voyages.undo(voyage=first, by=table.gm)
    assert purse(table.bolt) == 750  # Starting cash is spared until its owner has played.


def test_one_who_paid_a_crewmates_fare_cannot_be_discarded_for_fresh_cash(table, worlds):
    go(table, worlds.far, [Ticket(table.bolt, "bunk", table.ace)])
    with pytest.raises(Conflict, match="shared money"):
        departures.discard(character=table.ace, by=table.ann)


@pytest.mark.parametrize("game", ["nameless", "mother"])
def test_a_game_without_fares_has_free_voyages(db, game):
    table = Table(game)
    sector = charting.create_sector(name="X", seed="pulp", is_sample=True, by=table.gm)
    near, far = sector.worlds.all()
    for world in (far, near):
        travelling.travel(world=world, by=table.gm)
    transfers = table.campaign.transfers.count()
    proposal = go(table, far, [], by=table.ann)
    voyages.confirm(voyage=proposal, by=table.gm)
    assert (where(table), proposal.light_years) == ([far.name], 3)  # D1 to E3.
    voyages.undo(voyage=proposal, by=table.gm)
    assert (where(table), table.campaign.transfers.count()) == ([near.name], transfers)
