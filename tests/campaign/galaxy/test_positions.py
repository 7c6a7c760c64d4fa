from importlib import import_module

import pytest
from django.apps import apps

from campaign.galaxy.selectors.neighbours import neighbours_of
from campaign.galaxy.services import charting, positions
from rules.errors import Conflict
from tests.campaign.addresses import API
from tests.table import Table, api_of, browser_of, fresh, said


def roll(table, name, **more):
    sector = charting.create_sector(name=name, seed="pulp", is_sample=True, by=table.gm, **more)
    sector.worlds.all().delete()
    return sector


def positions_in(campaign):
    return list(campaign.sectors.values_list("x", "y"))


@pytest.fixture
def three(table):
    return roll(table, "West"), roll(table, "Big", quadrant=True), roll(table, "East")


def test_a_new_sector_is_put_next_to_the_others(table, three):
    assert positions_in(table.campaign) == [(0, 0), (1, 0), (3, 0)]
    positions.move(sector=three[1], x=7, y=-3, by=table.gm)
    roll(table, "Newest")
    assert positions_in(table.campaign)[-1] == (9, -3)


def test_distances_cross_sectors_and_a_quadrant_is_ten_squares_wide(table, three):
    west, big, east = three
    a1, j10, b1 = (
        charting.add_world(sector=sector, square=square, by=table.gm)
        for sector, square in ((west, "A1"), (big, "J10"), (east, "B1"))
    )
    assert a1.light_years_to(b1) == b1.light_years_to(a1) == 16  # 5 + 10 + 1.
    assert a1.light_years_to(j10) == 17  # 14 east and 9 south is 16.6.
    positions.move(sector=east, x=-1, y=-1, by=table.gm)
    assert a1.light_years_to(fresh(b1)) == 7  # 4 west and 5 north is 6.4.


@pytest.mark.parametrize("to", [(0, 0), (1, 0), (2, 0), (1, 1), (2, 1)])
def test_a_sector_cannot_be_moved_onto_another(table, three, to):
    with pytest.raises(Conflict, match="would overlap"):
        positions.move(sector=three[2], x=to[0], y=to[1], by=table.gm)


def test_a_gm_moves_a_sector_on_the_page_or_through_the_api(table, three):
    west, big, _ = three
    page = browser_of(table.gm)
    assert "overlap West" in said(page.post(table.url("move-sector", big), {"x": -1, "y": -1}))
    page.post(table.url("move-sector", big), {"x": -1, "y": -2})
    moved = api_of(table.gm).patch(f"{API}sectors/{west.pk}/", {"y": 1}).json()
    assert (moved["x"], moved["y"]) == (0, 1)
    assert positions_in(table.campaign) == [(0, 1), (-1, -2), (3, 0)]


def test_the_map_leads_to_the_other_sectors_nearest_first(table, three):
    west, big, east = three
    positions.move(sector=west, x=0, y=2, by=table.gm)
    sectors = list(table.campaign.sectors.all())
    seen = [each[1:] for each in neighbours_of(fresh(west), sectors)]
    assert seen == [("Big", "north-east", True), ("East", "north-east", False)]
    assert [each.direction for each in neighbours_of(big, sectors)] == ["south-west", "east"]
    assert east.get_absolute_url() in browser_of(table.ann).get(big.get_absolute_url()).text


def test_sectors_from_before_positions_are_lined_up(table, three):
    other = Table(prefix="other")
    roll(other, "Alone")
    line_up = import_module("campaign.galaxy.migrations.0003_sector_positions").line_up
    for arrange in (lambda: line_up(apps, None), lambda: positions.spread_out(table.campaign)):
        table.campaign.sectors.update(x=0, y=0)
        arrange()
        assert positions_in(table.campaign) == [(0, 0), (1, 0), (3, 0)]
        assert positions_in(other.campaign) == [(0, 0)]
