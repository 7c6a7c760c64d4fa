import pytest

from campaign.starships.services import stations
from tests.table import browser_of

VAN = {"kind": "vehicle", "base": "group-transport"}


@pytest.mark.parametrize(
    ("fittings", "role", "knack"),
    [
        ({}, "pilot", "Drive 2"),
        ({"locomotion": "aerial"}, "pilot", "Pilot Starship 1"),
        ({"options": {"improved-sensors": 2}}, "sensors", "Search 3"),
        ({}, "medic", "First Aid 1"),
    ],
)
def test_a_station_shows_the_skill_that_this_craft_calls_for(table, fittings, role, knack):
    skills = {"drive": 2, "pilot-starship": 1, "first-aid": 1}
    hand = table.recruit("Hand", table.ann, skills=skills, hit_rolls=[6], **{"class": "expert"})
    table.grant(hand, coins=2_000)
    stations.assign(
        ship=(van := table.buy(hand, VAN | fittings)).ship, who=hand, role=role, by=table.ann
    )
    page = browser_of(table.ann).get(table.url("ship", van))
    assert f'Hand<span class="in-the-list">{knack}</span>' in page.text
