import pytest

from campaign.archive.demos import machinations


@pytest.mark.slow
def test_the_demos_pilot_can_fly(table):
    crew = machinations.load(table.person("host")).campaign.characters
    juno = crew.get(name="Juno Sixpence")
    assert juno.build["skills"]["pilot-starship"] >= 2
