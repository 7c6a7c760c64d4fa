import pytest

from campaign.market.services import purses
from campaign.sessions.services import departures
from rules.errors import Conflict
from tests.table import browser_of, fresh, loot, purse, xp


def kill(table, heir=None):
    departures.record_departure(
        character=table.ace, status="dead", heir=heir, epitaph="Ducked late", by=table.ann
    )


def test_everything_passes_on_and_the_sheet_is_kept(table):
    table.play()
    item = table.buy(table.ace)
    kill(table, heir=table.bolt)
    assert (purse(table.ace), purse(table.bolt), fresh(item).holder) == (0, 800 + 700, table.bolt)
    ann = browser_of(table.ann)
    assert "Ducked late" in ann.get(table.url("memorial")).text
    assert "Level 1 Killer" in ann.get(table.ace.get_absolute_url()).text
    assert "Roll me a character" in ann.get(table.url("campaign")).text
    with pytest.raises(Conflict):
        table.buy(table.ace)


def test_dying_in_play_earns_xp_but_no_loot(table):
    session = table.open()
    kill(table)
    table.end(session, loot(1000))
    assert (xp(table.ace), purse(table.ace)) == (50, 0)
    assert (purse(table.bolt), table.crew_purse) == (1800, 800)


def test_a_reversed_death_returns_what_is_left(table):
    table.play()
    item = table.buy(table.ace)
    kill(table)
    table.buy(None, quantity=2)
    departures.bring_back(character=table.ace, by=table.gm)
    assert (purse(table.ace), table.crew_purse, fresh(item).holder) == (500, 0, table.ace)
    assert fresh(table.ace).is_active


def test_a_character_who_never_played_can_be_discarded(table):
    table.buy(table.ace)
    departures.discard(character=table.ace, by=table.ann)
    assert browser_of(table.ann).get(table.ace.get_absolute_url()).status_code == 404
    assert not table.campaign.items.exists()
    assert table.is_balanced


def test_discarding_is_no_way_to_farm_starting_cash(table):
    purses.give(giver=table.ace, to=table.bolt, amount=1, by=table.ann)
    with pytest.raises(Conflict, match="Retire them instead"):
        departures.discard(character=table.ace, by=table.ann)


def test_a_correction_follows_the_estate_to_the_heir(table):
    session = table.play(loot(1000))
    kill(table, heir=table.bolt)
    table.correct(session, strike=[session.awards.get().pk], add=[loot(600)])
    assert (purse(table.bolt), table.crew_purse) == (2 * 800 + 600, 0)
