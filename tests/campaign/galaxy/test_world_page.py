from campaign.encounters.services import wildlife
from campaign.galaxy.services import charting, travelling
from campaign.market.services import running_the_shop
from campaign.story.services import contacts
from tests.campaign.journal.pages import read


def test_the_price_badge_follows_the_market_while_the_crew_is_there(table, world):
    charting.edit(world=world, changes={"price_level": 150}, by=table.gm)
    travelling.travel(world=world, by=table.gm)
    assert "Prices at 150%<" in read(table.ann, world.get_absolute_url())
    running_the_shop.set_terms(is_open=True, level=200, hidden=[], by=table.gm)
    assert "Prices at 200% today, usually 150%<" in read(table.ann, world.get_absolute_url())


def test_deleting_a_world_or_its_sector_names_all_that_goes(table, sector, world):
    gm = table.gm
    of_world, of_sector = table.url("delete-world", world), table.url("delete-sector", sector)
    assert f'href="{of_world}"' in read(gm, world.get_absolute_url())
    assert f'href="{of_sector}"' in read(gm, sector.get_absolute_url())
    assert "Delete this world for good?</p>" in read(gm, of_world)
    for terrain in ("hills", "forest"):
        wildlife.table_for(world=world, terrain=terrain, by=gm)
    wildlife.set_theme(world=world, text="Three legs", by=gm)
    contacts.describe(contact=contacts.add(name="Ada", by=gm), world=world, by=gm)
    charting.edit(world=world, changes={"notes": "A trap."}, by=gm)
    travelling.travel(world=world, by=gm)
    goes = "2 animal tables, 1 theme, 1 journey of the crew’s, the description and notes of 1 world"
    stays = "It leaves 1 contact without a home world."
    assert f"This also deletes: {goes}. {stays}" in read(gm, of_world)
    assert f"This also deletes: 2 worlds, {goes}. {stays}" in read(gm, of_sector)
