from random import Random

import pytest

from campaign.crews.models import Member
from rules.dice import roller
from tests.campaign.archive.moving import offset_ids


@pytest.fixture(autouse=True)
def _ids_of_this_site(db):
    offset_ids()


@pytest.fixture
def seeded(monkeypatch):
    """Call it to start the dice, and the choice of moves, from a seed."""

    def start(seed):
        monkeypatch.setattr(Member, "roll", staticmethod(roller(chance := Random(seed))))
        return chance

    return start
