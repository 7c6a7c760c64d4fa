from campaign.starships.services import stations
from tests.table import FIGHTER, browser_of


def test_each_way_to_lose_a_craft_names_its_stations(table):
    table.grant(table.ace, coins=2000)
    craft = table.buy(table.ace, FIGHTER)
    browser = browser_of(table.gm)
    url = craft.get_absolute_url()
    assert 'data-confirm="Take this away for good? Its log is lost."' in browser.get(url).text
    stations.assign(ship=craft.ship, who=table.ace, role="pilot", by=table.gm)
    page = browser.get(url).text
    for question in ("half its value?", "Remove this for good?", "Take this away for good?"):
        assert f'{question} Its 1 crew station goes too. Its log is lost."' in page
