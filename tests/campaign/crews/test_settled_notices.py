"""A notice that asks for something is withdrawn once that is settled."""

import pytest

from campaign.archive.services import newcomers
from campaign.crews.lock import locked
from campaign.games.nameless.services import growth
from campaign.homebrew.services import entries
from campaign.market.services import funds, trade
from tests.campaign.homebrew.inventing import invent
from tests.table import FIGHTER, PISTOL, ROPE, Table, browser_of, gp


def notices(member):
    return [each.text for each in member.notices.all()]


def buy_it(table, fund):
    funds.pledge(fund=fund, payer=table.ace, amount=gp(100), by=table.ann)
    funds.complete(fund=fund, by=table.ann)


@pytest.mark.parametrize("end", [buy_it, lambda table, fund: funds.cancel(fund=fund, by=table.ann)])
def test_a_chip_ins_notice_goes_with_it_and_leaves_anothers(table, end):
    for goods in (PISTOL, ROPE):
        funds.start(buyer=None, goods=goods, by=table.ann)
    pistol, rope = table.campaign.funds.all()
    end(table, pistol)
    [notice] = table.bob.notices.all()
    assert notice.text == f"ann has started a chip-in for {rope}."
    path, anchor = notice.url.split("#")
    assert f'id="{anchor}"' in browser_of(table.bob).get(path).text


def test_so_does_that_for_an_upgrade_to_something_that_is_sold(table):
    table.grant(table.ace, 2_000)
    item = table.buy(table.ace, FIGHTER)
    funds.start_for_upgrade(item=item, goods=FIGHTER | {"options": {"warp-drive": 1}}, by=table.ann)
    assert len(notices(table.bob)) == 1
    trade.sell(item=item, by=table.ann)
    assert notices(table.bob) == []


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (entries.accept, ["gm accepted Odd."]),
        (entries.decline, ["gm sent Odd back."]),
        (entries.delete, []),
    ],
)
def test_a_gm_is_no_longer_asked_about_homebrew_that_was_answered(table, answer, told):
    entry = invent(table, "trait", "Odd", effects="+1 Charm", by=table.ann)
    assert notices(table.gm) == ["ann proposes a race trait: Odd."]
    answer(entry=entry, by=table.gm)
    assert (notices(table.gm), notices(table.ann)[: len(told)]) == ([], told)


def test_nor_about_a_character_from_elsewhere(table):
    file = browser_of(table.ann).get(table.url("export-character", table.ace)).content
    newcomer = newcomers.send(file=file, by=table.ann)
    assert len(notices(table.gm)) == 1
    newcomers.decline(newcomer=newcomer, by=table.gm)
    assert notices(table.gm) == []


def test_nor_about_a_request_that_was_withdrawn(db):
    table = Table("nameless")
    with locked(table.campaign):
        first, _ = (growth._ask(table.ace, label, table.ann) for label in ("A hat", "A coat"))
    growth.decline(player_request=first, by=table.ann)
    assert notices(table.gm) == ["A coat."]
