"""What the fleet's pages say before something is lost, and whose things are whose."""

import re

import pytest

from campaign.combat.services import tracker, undoing
from campaign.fleet.models import Battle
from campaign.fleet.selectors import scenes
from campaign.fleet.services import ships
from rules.errors import Conflict
from rules.fleet.battle import play
from rules.fleet.ready_made_ships import STOCK
from tests.campaign.fleet.moves import do
from tests.table import browser_of, fresh, said


def test_a_smaller_hull_names_the_skills_that_it_loses_before_it_saves(table, halberd):
    wren = ships.save(name="Wren", design=STOCK["wren"].design, by=table.ann)
    ann = browser_of(table.ann)
    url = table.url("refit-starship", wren)
    sent = {"name": "Wren", "hull": 1, "stunts": ["atmospheric"], "aspects": "Lucky"}
    sent |= {"skill-2-0": "engines", "skill-2-1": "cargo-holds"}
    sent |= {"skill-1-0": "beams", "skill-1-1": "tactics"}
    preview = ann.post(url, sent, headers={"HX-Request": "true", "HX-Target": "column"})
    for page in (preview, ann.post(url, sent), ann.post(url, sent | {"give-up": "3"})):
        assert "Engines +2 and Cargo Holds +2" in page.text
    assert fresh(wren).design["hull"] == 2
    [agreed] = re.findall(r'name="give-up" value="([^"]*)"', preview.text)
    other_loss = sent | {"give-up": agreed, "skill-2-1": "marines"}
    assert "Engines +2 and Marines +2" in ann.post(url, other_loss).text
    assert ann.post(url, sent | {"give-up": agreed}).status_code == 302
    assert [each["key"] for each in fresh(wren).design["skills"]] == ["beams", "tactics"]


def test_a_thirteenth_ship_is_refused_with_the_limit(table, halberd):
    battle = tracker.prepare(kind=Battle, name="Armada", by=table.gm)
    for number in range(12):
        gnat = ships.save(name=f"Gnat {number}", design=STOCK["gnat"].design, by=table.gm)
        do(battle, table.gm, "add-ship", vessel=gnat.pk)
    with pytest.raises(Conflict, match="at most 12 ships"):
        do(battle, table.gm, "add-ship", vessel=halberd.pk)


def test_an_aspect_says_whose_it_is(table, battle, halberd):
    do(battle, table.ann, "advantage", halberd, 2)
    scene = scenes.scene_of(fresh(battle), table.ann)
    labels = [o.label for o in play.find_move(scene, scene[halberd.pk], "invoke").asks[0].options]
    assert f"{STOCK['halberd'].design.concept} (Halberd’s)" in labels
    do(battle, table.ann, "stand", halberd)
    page = said(browser_of(table.bob).get(battle.get_absolute_url()))
    assert "Halberd’s" in page.partition("Aspects in play")[2].partition("</section>")[0]


def test_a_station_does_not_let_a_player_concede_anothers_ship(table, battle, halberd):
    ships.take_station(ship=halberd, character=table.bolt, skill="tactics", rank=3, by=table.bob)
    with pytest.raises(Conflict, match="commander"):
        do(battle, table.bob, "concede", halberd)
    do(battle, table.ann, "concede", halberd)
    assert fresh(battle).state["ships"][0]["conceded"]


@pytest.mark.parametrize("ending", ["finished", "undone"])
def test_the_call_to_stations_ends_with_its_battle(table, battle, ending):
    assert table.bob.notices.filter(text__startswith="To your stations").exists()
    if ending == "finished":
        do(battle, table.gm, "finish")
    else:
        undoing.undo(combat=battle, by=table.gm)
    assert not table.bob.notices.filter(text__startswith="To your stations").exists()
