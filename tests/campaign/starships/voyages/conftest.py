from types import SimpleNamespace

import pytest

from campaign.galaxy.services import charting, travelling
from tests.campaign.starships.voyages.going import WARP_FRIGATE, a_ship


@pytest.fixture
def worlds(table):
    """The crew is at Home (A1). Far (E4) is 5 light years away, and Near (A3) is 2."""
    sector = charting.create_sector(name="The Reach", seed="pulp", is_sample=True, by=table.gm)
    sector.worlds.all().delete()
    squares = {"home": "A1", "far": "E4", "near": "A3", "hidden": "C1"}
    found = {
        key: charting.add_world(sector=sector, square=square, name=key.title(), by=table.gm)
        for key, square in squares.items()
    }
    for key in ("far", "near"):
        charting.reveal(world=found[key], by=table.gm)
    travelling.travel(world=found["home"], by=table.gm)
    return SimpleNamespace(**found)


@pytest.fixture
def ship(table, worlds):
    """A Scale 4 frigate of the crew's, with a Warp Drive."""
    return a_ship(table, WARP_FRIGATE | {"name": "Penny"})
