import pytest

from campaign.galaxy.services import charting, travelling
from rules.dice import RealDice
from rules.errors import Conflict
from tests.campaign.addresses import API
from tests.campaign.junk import spoiled
from tests.campaign.visitor import Visitor
from tests.table import api_of, browser_of, fresh, said


def opened(table, world):
    """A function that saves the edit page, as it stands now, with some fields retyped."""
    browser = browser_of(table.gm)
    url = table.url("edit-world", world)
    shown = {field.name: field.value() for field in browser.get(url).context["form"]}
    sent = {
        prefix + name: "" if value is None else value
        for name, value in shown.items()
        for prefix in ("", "initial-")
    }
    return lambda **typed: browser.post(url, sent | typed)


def test_one_seed_gives_one_sector_by_page_and_by_api(table):
    url = f"{API}campaigns/{table.campaign.pk}/sectors/"
    made = api_of(table.gm).post(url, {"name": "One", "seed": "pulp", "quadrant": True})
    assert made.status_code == 201
    assert browser_of(table.gm).get(made.json()["url"]).status_code == 200
    form = {"name": "Two", "seed": " Pulp", "density": 5, "quadrant": "on"}
    browser_of(table.gm).post(table.url("new-sector"), form)
    one, two = (
        [world | dict.fromkeys(["id", "url", "sector"]) for world in sector["worlds"]]
        for sector in api_of(table.gm).get(url).json()["results"]
    )
    assert one == two
    assert one
    assert not any(world["revealed"] for world in one)


def test_a_blank_seed_is_random_and_sectors_are_limited(table, monkeypatch):
    monkeypatch.setattr(charting, "MOST_SECTORS", 2)
    one, two = (charting.create_sector(name="X", seed=" ", by=table.gm) for _ in range(2))
    assert one.seed != two.seed
    with pytest.raises(Conflict, match="at most 2"):
        charting.create_sector(name="X", seed="", by=table.gm)


def test_the_empty_galaxy_says_what_to_do(table):
    assert "Roll a sector" in browser_of(table.gm).get(table.url("galaxy")).text
    assert "When the GM charts" in browser_of(table.ann).get(table.url("galaxy")).text


def test_a_world_is_added_to_a_star_once(table, sector):
    browser = browser_of(table.gm)
    url = table.url("new-world", sector)
    browser.post(url, {"square": "B4", "name": "Haven"})
    haven = sector.worlds.get(name="Haven")
    assert (haven.column, haven.row, haven.stars) == (1, 3, "Blue subdwarf")
    for square in ("B4", "F1"):
        assert "square" in browser.post(url, {"square": square}).context["form"].errors


def test_a_sector_is_renamed_and_deleted(table, sector):
    browser = browser_of(table.gm)
    browser.post(table.url("rename-sector", sector), {"name": "The Grasp"})
    assert fresh(sector).name == "The Grasp"
    browser.post(table.url("delete-sector", sector))
    assert not table.campaign.worlds.exists()


def test_a_new_size_brings_new_moons_unless_they_were_set_by_hand(table, world, monkeypatch):
    monkeypatch.setattr(charting, "app_dice", RealDice([8, 8, 6, 3, 1, 1]))
    browser = browser_of(table.gm)
    url = table.url("reroll-world", world)
    assert said(browser.post(url, {"aspect": "size"})) == "Size: Gaseous megaplanet"
    assert (fresh(world).moons, fresh(world).throws["size"]) == (8, "d8: 8, 8")
    opened(table, world)(moons=2)
    browser.post(url, {"aspect": "size"})
    assert (fresh(world).size, fresh(world).moons) == ("asteroid", 2)
    assert fresh(world).facts_for(table.gm)["moons"].throws == "Edited, not rolled"
    assert "no such thing" in said(browser.post(url, {"aspect": "campaign_id"}))


def test_law_level_follows_authority_unless_the_world_is_balkanised(table, world):
    for authority, law in ((-5, 0), (2, 7), (5, 10)):
        opened(table, world)(government="Monarchy", authority=authority)
        assert fresh(world).law_level == law
    opened(table, world)(government="badly balkanized")
    assert fresh(world).law_level is None
    assert "authority" not in fresh(world).facts_for(table.gm)


def test_an_old_page_undoes_no_other_edit(table, world):
    charting.edit(world=world, changes={"hook": "One\ntwo"}, by=table.gm)
    old = opened(table, world)
    opened(table, world)(name="Haven", types=["ice", "deathworld"], price_level=" 1,500 %")
    old(religion="Golf", hook="One\r\ntwo\r\nthree", **{"initial-hook": "One\r\ntwo"})
    world = fresh(world)
    assert (world.name, world.types, world.price_level) == ("Haven", ["deathworld", "ice"], 1500)
    assert (world.religion, world.hook) == ("Golf", "One\ntwo\nthree")
    assert "size" in world.throws


def test_two_edits_of_one_field_conflict_and_keep_the_text(table, world):
    old = opened(table, world)
    opened(table, world)(notes="First")
    refused = old(notes="Second", religion="Golf")
    assert "it has become “First”" in refused.text
    assert "Second</textarea>" in refused.text
    assert (fresh(world).notes, fresh(world).religion) == ("First", "Polytheism")
    assert 'name="initial-notes" value="First"' in refused.text
    old(notes="Second", **{"initial-notes": "First"})
    assert fresh(world).notes == "Second"


def test_a_patch_is_all_or_nothing(table, world):
    api = api_of(table.gm)
    url = f"{API}worlds/{world.pk}/"
    changed = api.patch(url, {"name": "Haven", "revealed": True, "moons": 3}).json()
    assert (changed["name"], changed["revealed"], changed["moons"]) == ("Haven", True, 3)
    assert "Haven is now on" in table.campaign.activity.first().text
    assert "types" in api.patch(url, {"name": "Lost", "types": ["deathworld"]}).json()
    travelling.travel(world=world, by=table.gm)
    assert api.patch(url, {"name": "Lost", "revealed": False}).status_code == 409
    assert fresh(world).name == "Haven"


@pytest.mark.slow
@pytest.mark.stricter_on_postgres
def test_the_api_does_not_break_on_junk(table, world):
    gm = Visitor(table.gm)
    home = f"{API}campaigns/{table.campaign.pk}/"
    edit = {"name": "X", "revealed": True, "types": ["ice"], "size": "tiny", "moons": 1}
    edit |= {"authority": 0, "price_level": 100, "notes": ""}
    new = {"name": "X", "seed": 7, "quadrant": False, "density": 6}
    for method, url, body in (
        ("PATCH", f"{API}worlds/{world.pk}/", edit),
        ("POST", f"{home}sectors/", new),
    ):
        assert gm.send(method, url, body).status_code < 300
        assert max(gm.send(method, url, sent).status_code for sent in spoiled(body)) < 500
