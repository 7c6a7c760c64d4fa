import pytest

from campaign.galaxy.selectors import journeys
from campaign.galaxy.services import charting, travelling
from campaign.market.services import running_the_shop
from campaign.market.services.shop import Shop
from rules.errors import Conflict
from tests.campaign.addresses import API
from tests.table import Table, api_of, browser_of, fresh, gp, purse, said


@pytest.fixture
def ports(table, sector):
    """A1 to E4 is five light years. Prices are at 200% on the first, and 50% on the second."""
    ports = [charting.add_world(sector=sector, square=at, by=table.gm) for at in ("A1", "E4", "A2")]
    for port, level in zip(ports, (200, 50, None), strict=True):
        charting.edit(world=port, changes={"price_level": level}, by=table.gm)
    return ports


def level(table):
    return Shop(table.campaign).market.level


def go(table, *worlds):
    for world in worlds:
        travelling.travel(world=world, by=table.gm)


def back(table):
    travelling.take_back(leg=table.campaign.legs.last(), by=table.gm)


def test_travel_reveals_a_world_and_adds_to_the_route(table, ports):
    dear, cheap, plain = ports
    assert journeys.location(table.campaign) is None
    go(table, dear, cheap, dear)
    assert journeys.location(table.campaign) == dear
    assert set(table.campaign.worlds.seen_by(table.ann)) == {dear, cheap}
    assert [each.light_years for each in journeys.route(table.campaign)] == [None, 5, 5]
    page = browser_of(table.ann).get(table.url("galaxy")).text
    assert "10 light years" in page
    assert page.count('class="track"') == 1
    api = api_of(table.gm)
    assert api.post(f"{API}worlds/{dear.pk}/travel/").status_code == 409
    assert api.post(f"{API}worlds/{plain.pk}/travel/").json()["revealed"]
    route = api.get(f"{API}campaigns/{table.campaign.pk}/route/").json()["results"]
    assert [leg["world"] for leg in route] == [plain.pk, dear.pk, cheap.pk, dear.pk]


def test_prices_follow_the_crew_and_go_back_to_what_they_were(table, ports):
    dear, cheap, plain = ports
    running_the_shop.set_terms(is_open=False, level=110, hidden=["Housing"], by=table.gm)
    seen = []
    for port in (dear, cheap, plain):
        go(table, port)
        seen.append(level(table))
    for _ in ports:
        back(table)
        seen.append(level(table))
    assert seen == [200, 50, 110, 50, 200, 110]
    market = Shop(table.campaign).market
    assert (market.is_open, market.hidden) == (False, ["Housing"])


def test_the_market_follows_an_edit_or_the_end_of_the_crews_world(table, sector, ports):
    dear, cheap, _ = ports
    go(table, dear, cheap)
    for price_level, expected in ((70, 70), (None, 100), (80, 80)):
        charting.edit(world=cheap, changes={"price_level": price_level}, by=table.gm)
        assert level(table) == expected
    charting.delete(place=cheap, by=table.gm)
    assert (journeys.location(table.campaign), level(table)) == (dear, 200)
    charting.delete(place=sector, by=table.gm)
    assert (journeys.location(table.campaign), level(table)) == (None, 100)


def test_prices_set_by_hand_survive_other_edits(table, ports):
    dear, cheap, _ = ports
    go(table, dear)
    running_the_shop.set_terms(is_open=True, level=175, hidden=[], by=table.gm)
    charting.edit(world=dear, changes={"notes": "A sale."}, by=table.gm)
    charting.delete(place=cheap, by=table.gm)
    assert level(table) == 175


def test_only_the_last_leg_is_taken_back_and_a_visited_world_stays_known(table, ports):
    dear, cheap, _ = ports
    go(table, dear, cheap)
    first = table.campaign.legs.first()
    browser = browser_of(table.gm)
    assert "moved on" in said(browser.post(table.url("take-back-leg", first)))
    with pytest.raises(Conflict, match="has been to"):
        charting.hide(world=cheap, by=table.gm)
    back(table)
    assert fresh(cheap).is_revealed
    browser.post(table.url("hide-world", cheap))
    assert not fresh(cheap).is_revealed


def test_the_fare_shown_is_the_fare_charged(table, ports):
    dear, cheap, _ = ports
    go(table, cheap, dear)
    fares = browser_of(table.ann).get(cheap.get_absolute_url()).context["fares"]
    # 1, 2 and 5 gp a light year, for five light years, at 200%.
    assert [fare.price for fare in fares] == [gp(10), gp(20), gp(50)]
    table.buy(table.ace, {"kind": "gear", "base": "stateroom"}, quantity=5)
    assert purse(table.ace) == 700
    running_the_shop.set_terms(is_open=True, level=200, hidden=["Passage"], by=table.gm)
    assert journeys.TicketOffice(table.campaign).fares(5) == []


def test_the_route_crosses_sectors(table, world):
    far = charting.create_sector(
        name="Beyond", seed="pulp", is_sample=True, by=table.gm
    ).worlds.last()
    go(table, world, far)
    page = browser_of(table.ann).get(table.url("galaxy"))
    assert page.context["sector"] == far.sector
    assert [each.light_years for each in page.context["route"]] == [
        7,
        None,
    ]  # D1 to E3, 5 further east.
    assert page.text.count('class="track"') == 1


@pytest.mark.parametrize("game", ["nameless", "mother"])
def test_other_games_have_distances_and_no_fares(db, game):
    table = Table(game)
    near, far = charting.create_sector(
        name="X", seed="pulp", is_sample=True, by=table.gm
    ).worlds.all()[:2]
    go(table, far, near)
    page = browser_of(table.ann).get(far.get_absolute_url())
    assert "3 light years from" in page.text  # D1 to E3.
    assert page.context["fares"] == []
