import html
import re

import pytest

from campaign.combat.services import tracker
from campaign.crews.models import Activity
from campaign.encounters.models import Encounter, findings_as_json
from campaign.encounters.services import encounters, wildlife
from campaign.galaxy.services import charting as galaxy
from campaign.galaxy.services import travelling
from rules.encounters.findings import Finding
from rules.errors import Conflict
from tests.campaign.junk import fields_of
from tests.rules.dice import loaded
from tests.rules.encounters.odds import animal
from tests.table import Table, browser_of, fresh, said


@pytest.fixture
def gm(table):
    return browser_of(table.gm)


@pytest.fixture
def world(table):
    world = galaxy.create_sector(name="Rim", seed="rim", is_sample=True, by=table.gm).worlds.first()
    world.name = "Ys"
    world.types = ["city"]
    world.government = "Monarchy"
    world.authority = 2
    world.save()
    return world


@pytest.fixture
def hills(table):
    """Every row is a Chaser, of which 2D6 appear."""
    saved = wildlife.table_for(terrain="hills", by=table.gm)
    saved.findings = findings_as_json(
        [Finding(name="Chaser", animal=animal("chaser", size=9))] * 11
    )
    saved.save()
    return saved


def with_real_dice(table, gm, url, faces, **fields):
    table.campaign.members.update(real_dice=True)
    return gm.post(url, fields | {"faces": faces})


def latest():
    return Encounter.objects.first()


def test_the_front_page_starts_where_the_crew_is(table, gm, world):
    travelling.travel(world=world, by=table.gm)
    here = gm.get(table.url("encounters"))
    assert (here.context["world"], fields_of(here.text)["law_level"]) == (world, "7")
    assert gm.get(table.url("encounters"), {"world": ""}).context["world"] is None


def test_a_week_reads_the_worlds_law_and_stays_as_it_was_thrown(table, gm, world):
    logged = Activity.objects.count()
    url = gm.post(table.url("week-in-port"), {"world": world.pk}).url
    before = gm.get(url).context["happenings"]
    gm.post(table.url("encounter-chart", "random"), dict.fromkeys(map(str, range(11, 67)), "Nuns"))
    assert gm.get(url).context["happenings"] == before
    assert before[0][1].name == "Law level 7 (high)"
    assert Activity.objects.count() == logged


def test_a_week_needs_a_world_or_a_law_level(table, gm):
    assert "enter a law level" in said(gm.post(table.url("week-in-port")))
    gm.post(table.url("week-in-port"), {"law_level": 0})
    assert latest().found[0].text == "Nothing is banned."


def test_a_campaigns_own_entries_are_thrown_and_a_blank_restores_the_book(table, gm):
    def contact():
        table.gm.roll = loaded(3, 4, 1)
        return encounters.fly(occasion="contact", by=table.gm).found[0].name

    url = table.url("encounter-chart", "merchant-vessel")
    gm.post(url, {"1": " Tea clipper "})
    gm.post(url, {"2": "Ore barge"})  # From a tab that was opened before the first was saved.
    assert contact() == "Tea clipper"
    gm.post(url, {"1": "", "initial-1": "Tea clipper"})
    assert contact() == "Frontier trader"
    assert table.campaign.charts.get().entries == {"2": "Ore barge"}


def test_a_table_is_made_once_for_a_world_and_terrain(table, gm, world):
    asked = {"world": world.pk, "terrain": "rough", "dice": 2}
    first, second = (gm.post(table.url("new-animal-table"), asked).url for _ in range(2))
    gm.post(table.url("explore"), asked)
    assert first == second == latest().table.get_absolute_url()
    assert first in gm.get(world.get_absolute_url()).text


def test_an_exotic_world_keeps_its_three_terrains(world):
    world.types = ["exotic"]
    terrains = wildlife.habitat(world).terrains
    world.name = "Renamed"
    assert (len(terrains), wildlife.habitat(world).terrains) == (3, terrains)


def test_nothing_lives_on_a_vacuum_world(table, world):
    world.types = ["vacuum"]
    world.save()
    rows = wildlife.table_for(world=world, by=table.gm).rows.values()
    found = wildlife.find_animal(world=world, diet="carnivore", by=table.gm).found[0]
    assert {each.animal for each in (*rows, found)} == {None}


def test_the_theme_shows_with_a_worlds_animals(table, gm, world):
    gm.post(table.url("world-theme", world), {"text": "Everything hums."})
    page = gm.post(table.url("find-animal"), {"world": world.pk}, follow=True)
    assert "Everything hums." in page.text
    assert latest().found[0].animal.terrain in ("clear", "rough")


def test_a_row_is_renamed_or_rerolled_alone(table, gm, hills):
    before = hills.rows
    gm.post(table.url("describe-row", hills, 9), {"name": "Sabre hound", "text": "Drools."})
    gm.post(table.url("reroll-row", hills, 7))
    after = fresh(hills).rows
    assert after.pop(9) == before.pop(9).with_changes(name="Sabre hound", text="Drools.")
    assert after.pop(7).animal.kind.diet.key == "herbivore"
    assert after == {total: row for total, row in before.items() if total != 7}


def test_a_day_and_a_reaction_with_real_dice(table, gm, hills):
    url = table.url("spend-day", hills)
    assert "Number appearing" in with_real_dice(table, gm, url, "5 4 5").text
    with_real_dice(table, gm, url, "5 4 5 6 2 4")
    day = Encounter.objects.get()
    assert [each.count for each in day.found.values()] == [8, 0]
    react = table.url("follow-up-finding", day, 0, "reaction")
    with_real_dice(table, gm, react, "2 3")
    with_real_dice(table, gm, react, "", outnumbers="on")
    assert [each.name for each in fresh(day).found[0].sequels] == ["It attacks", "It flees"]


def test_a_new_table_is_the_same_each_time_that_real_dice_start_the_day_again(table):
    def rows():
        table.campaign.animal_tables.all().delete()
        return wildlife.explore(seed="one request", by=table.gm).table.rows

    assert rows() == rows()


def test_a_hazard_offers_its_own_throws(table, gm):
    with_real_dice(table, gm, table.url("space-encounter"), "2 3 5", occasion="contact")
    [(_, found, checks)] = gm.get((storm := latest()).get_absolute_url()).context["happenings"]
    assert (found.name, list(checks)) == ("Micrometeorite storm", ["impact", "detection"])

    def throw(key, faces="", **fields):
        url = table.url("follow-up-finding", storm, 0, key)
        return with_real_dice(table, gm, url, faces, skill=0, dm=0, **fields)

    assert "does not go with" in said(throw("flare"))
    throw("impact", "1 1 6 6", thrust=2)
    throw("detection", "2 2", stealth=0, transponder="on")
    throw("detection", stealth=0, band="Close")
    names = [each.name for each in fresh(storm).found[0].sequels]
    assert names == ["Close range", "Very Long range", "Hit for 12 damage"]


def test_referees_choice_can_be_thrown_again(table, gm, monkeypatch):
    with_real_dice(table, gm, table.url("space-encounter"), "6 6 6 1", occasion="passage")
    monkeypatch.setattr(encounters, "app_dice", loaded(4, 4, 6))
    gm.post(table.url("rethrow-finding", latest(), 0))
    found = latest().found[0]
    assert (found.label, found.check.total, found.name) == ("Arriving", 6, "Yacht")


def test_one_click_brings_the_animals_into_a_fight(table, gm, hills):
    response = with_real_dice(table, gm, table.url("fight-row", hills, 9), "2 1")
    fight = table.campaign.fights.get()
    assert (response.url, said(response)) == (fight.tracker_url, "Chaser × 3, on 2D6 (2, 1).")
    blocks = [each["stats"]["block"] for each in fight.state["combatants"] if each["hostile"]]
    assert [block["hit_dice"] for block in blocks] == [6, 6, 6]
    assert "Chaser 3" in gm.get(fight.tracker_url).text


def test_a_herd_is_cut_to_the_room_in_the_fight(table, gm, hills):
    herd = Finding(name="Herd", animal=animal(weapons={"Projectile": 0}), count=28)
    fight = wildlife.fight(found=herd, by=table.gm).fight
    tracker.make_move(combat=fight, move="start", by=table.gm)
    wildlife.fight(found=herd, by=table.gm)
    last = wildlife.fight(found=herd, by=table.gm)
    assert (last.appeared, last.joined) == (28, 2)
    assert len(fresh(fight).state["combatants"]) == 60
    with pytest.raises(Conflict, match="room for 60"):
        wildlife.fight(found=herd, by=table.gm)


@pytest.mark.parametrize("name", ["x" * 80, "Łucja 🚀"])
def test_any_name_that_a_row_takes_can_fight(table, gm, hills, name):
    gm.post(table.url("describe-row", hills, 9), {"name": name})
    assert name in gm.post(table.url("fight-row", hills, 9), follow=True).text


def test_other_games_have_no_fight_button(db):
    table = Table("mother")
    saved = wildlife.table_for(terrain="hills", by=table.gm)
    gm = browser_of(table.gm)
    assert ">Fight<" not in gm.get(saved.get_absolute_url()).text
    assert "only in Machinations" in said(gm.post(table.url("fight-row", saved, 7)))


@pytest.mark.parametrize("chart", ["patrons", "random"])
def test_someone_stored_as_only_a_word_is_kept(table, gm, chart):
    findings = [{"name": "Belter", "charts": [chart]}]
    week = table.campaign.encounters.create(title="A week", findings=findings)
    [link] = re.findall(
        r'href="([^"]*)" aria-label="Save as NPC', gm.get(week.get_absolute_url()).text
    )
    assert gm.get(html.unescape(link)).context["details"]["role"].value() == "Belter"


def test_limits(table, monkeypatch):
    monkeypatch.setattr(encounters, "MOST_ENCOUNTERS", 2)
    monkeypatch.setattr(wildlife, "MOST_TABLES", 0)
    for title in "ABC":
        encounters.record(title, [], table.gm)
    assert [each.title for each in Encounter.objects.all()] == ["C", "B"]
    with pytest.raises(Conflict, match="at most 0 animal tables"):
        wildlife.table_for(by=table.gm)


def test_another_campaigns_world_cannot_be_used(table, world):
    rival = table.person("rival")
    browser = browser_of(rival)
    home = browser.post("/", {"name": "Mine", "game": "machinations"}).url
    refused = browser.post(f"{home}encounters/week/", {"world": world.pk})
    assert ("valid choice" in said(refused), Encounter.objects.count()) == (True, 0)


def test_a_patron_can_be_sought_without_waiting_a_week(table, gm, world):
    url = table.url("seek-encounter")
    with_real_dice(table, gm, url, "5 2", chart="patrons", world=world.pk)
    assert latest().title == "A patron on Ys"
    assert latest().found[0].patron.twist.endswith("The patron is really a pirate.")
    assert "Put on the board" in gm.get(latest().get_absolute_url()).text


@pytest.mark.parametrize(
    ("occasion", "faces", "ticked"),
    [
        ("contact", (3, 4, 1), {"near_planet", "transponder"}),
        ("contact", (4, 5, 4), {"near_planet"}),
        ("remote", (3,), {"in_dust"}),
    ],
    ids=["trader", "raider", "comet"],
)
def test_the_comms_check_starts_from_what_was_met(table, gm, occasion, faces, ticked):
    table.gm.roll = loaded(*faces)
    page = gm.get(encounters.fly(occasion=occasion, by=table.gm).get_absolute_url())
    assert {*re.findall(r'type="checkbox" name="(\w+)"[^>]* checked', page.text)} == ticked
