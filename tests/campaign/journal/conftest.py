import pytest

from campaign.galaxy.services import charting as galaxy


@pytest.fixture
def world(table):
    """Hidden, and called Kess."""
    sector = galaxy.create_sector(
        name="The Reach", seed="1", is_sample=True, quadrant=True, by=table.gm
    )
    world = sector.worlds.first()
    galaxy.edit(world=world, changes={"name": "Kess", "hook": "The moon is an egg."}, by=table.gm)
    return world
