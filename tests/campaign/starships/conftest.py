import pytest

from tests.campaign.starships.designs import TRADER, given


@pytest.fixture
def trader(table):
    """The crew's frigate. By the book it holds 200,000 tons, and its hull has a crew of 10."""
    return given(table, TRADER)
