import pytest

from campaign.galaxy.services import charting
from campaign.journal.services import notes


@pytest.fixture
def world(table):
    """Hidden, and called Kess."""
    sector = charting.create_sector(name="Reach", seed="1", is_sample=True, by=table.gm)
    world = sector.worlds.first()
    charting.edit(world=world, changes={"name": "Kess", "hook": "An egg."}, by=table.gm)
    return world


@pytest.fixture
def letter(table):
    """A secret handout."""
    texts = {"body": "Come **alone**.", "gm_part": "It is forged."}
    return notes.write(title="The letter", kind="handout", secret=True, by=table.gm, **texts)
