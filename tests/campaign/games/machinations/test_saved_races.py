import pytest

from campaign.games.machinations.services import races
from rules.errors import Invalid


def test_a_race_is_saved_only_if_someone_could_bear_its_penalties(table):
    # Three picks are free, and seven abilities bear two penalties each: 17 picks.
    races.save(name="Stretched", traits={"cybernetics": 17}, by=table.ann)
    with pytest.raises(Invalid, match=r"15 penalties.* at most 14"):
        races.save(name="Broken", traits={"cybernetics": 18}, by=table.ann)
    assert [race.name for race in table.campaign.races.all()] == ["Stretched"]
