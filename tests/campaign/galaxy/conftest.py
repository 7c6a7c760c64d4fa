import pytest

from campaign.galaxy.services import charting


@pytest.fixture
def sector(table):
    """Hidden worlds at D1 and E3, and lone stars at B4 and C5."""
    return charting.create_sector(name="The Reach", seed="pulp", is_sample=True, by=table.gm)


@pytest.fixture
def world(sector):
    return sector.worlds.get(column=3, row=0)
