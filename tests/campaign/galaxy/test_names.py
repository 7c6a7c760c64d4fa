"""Rolled names are unique in a campaign, and typed twins are told apart."""

from random import Random

from campaign.encounters.services import wildlife
from campaign.galaxy.services import charting, travelling
from campaign.journal.services.notes import write
from rules.dice import roller
from tests.campaign.journal.pages import links, read, search
from tests.table import fresh


def test_no_two_rolled_worlds_in_a_campaign_share_a_name(table):
    for number in range(6):
        charting.create_sector(name="X", seed=str(number), quadrant=True, density=4, by=table.gm)
    names = [*table.campaign.worlds.values_list("name", flat=True)]
    assert len(set(names)) == len(names) > 100


def test_an_added_or_rerolled_world_takes_no_name_that_is_in_use(table, sector, world, monkeypatch):
    def rewind_the_dice():
        monkeypatch.setattr(charting, "app_dice", roller(Random(1)))

    for square in ("A1", "A2"):
        rewind_the_dice()
        charting.add_world(sector=sector, square=square, by=table.gm)
    rewind_the_dice()
    charting.reroll(world=world, aspect="name", by=table.gm)
    names = [*sector.worlds.values_list("name", flat=True)]
    assert len(set(names)) == len(names) == 4


def test_two_sectors_or_worlds_of_one_name_are_told_apart(table, sector, world):
    gm = table.gm
    other = charting.create_sector(name="the reach", seed="", by=gm)
    other.worlds.all().delete()
    twin = charting.add_world(sector=other, square="A1", name="Haven", by=gm)
    charting.edit(world=world, changes={"name": "Haven"}, by=gm)
    for each in (world, twin):
        travelling.travel(world=each, by=gm)
    labels = ["Haven (The Reach, D1)", "Haven (the reach 2, A1)"]
    assert ">the reach 2</a>" in read(table.ann, sector.get_absolute_url())
    for label in labels:
        assert f">{label}</option>" in read(gm, table.url("encounters"))
        assert f">{label}</a>" in read(table.ann, sector.get_absolute_url())
    assert [hit["title"] for hit in search(table.ann, "haven")["worlds"]["hits"]] == labels
    note = write(title="Log", body=f"[[{labels[1]}]]", by=table.ann)
    assert links(table.ann, note) == {labels[1]: twin.get_absolute_url()}
    wildlife.table_for(world=twin, terrain="hills", by=gm)
    assert f"<small>{labels[1]}</small>" in read(gm, table.url("encounters"))


def test_a_hidden_twin_does_not_show_in_the_name_that_a_player_reads(table, sector, world):
    travelling.travel(world=world, by=table.gm)
    before = read(table.ann, sector.get_absolute_url()), search(table.ann, world.name)
    charting.add_world(sector=sector, square="A1", name=fresh(world).name, by=table.gm)
    assert (read(table.ann, sector.get_absolute_url()), search(table.ann, world.name)) == before


def test_a_player_finds_a_sector_by_its_name_and_not_by_its_seed(table, sector):
    [hit] = search(table.ann, "reach")["sectors"]["hits"]
    assert (hit["title"], hit["url"]) == ("The Reach", sector.get_absolute_url())
    assert "sectors" not in search(table.ann, "pulp")
