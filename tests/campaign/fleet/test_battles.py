import pytest
from django.core.exceptions import PermissionDenied

from campaign.combat.services import tracker, undoing
from campaign.fleet.models import Battle
from campaign.fleet.selectors import scenes
from campaign.fleet.selectors.sheets import SheetLayout
from campaign.fleet.services import ships
from rules.errors import Conflict
from rules.fleet.ready_made_ships import STOCK
from tests.campaign.addresses import API
from tests.campaign.fleet.moves import do
from tests.rules.fleet.battling import fate_dice
from tests.table import api_of, browser_of, fresh


def hit(table, battle, ship):
    do(battle, table.gm, "hit", ship, shifts=2)
    do(battle, table.gm, "take", ship)


def boxes(ship):
    return fresh(ship).condition["boxes"]


def test_starting_calls_everyone_to_it(table, battle):
    assert table.bob.notices.first().text == "To your stations: Ambush."
    assert "To the battle" in browser_of(table.bob).get(table.campaign.get_absolute_url()).text


def test_a_ship_answers_to_its_commander_and_to_whoever_has_a_station(
    table, battle, halberd, pirate
):
    for by, ship in ((table.bob, halberd), (table.ann, pirate)):
        with pytest.raises(PermissionDenied):
            do(battle, by, "concede", ship)
    ships.take_station(ship=halberd, character=table.bolt, skill="tactics", rank=3, by=table.bob)
    do(battle, table.bob, "advantage", halberd, 2)
    assert "5 (Tactics 2, Bolt +1, [++00] +2) against 2" in battle.lines.all()[1].player_text


def test_damage_stays_and_undo_takes_it_back(table, battle, halberd):
    hit(table, battle, halberd)
    assert boxes(halberd) == {"structure": [2]}
    assert undoing.undo(combat=battle, by=table.gm).text == "Undone: Halberd: Take box 2."
    assert boxes(halberd) == {}
    assert not battle.lines.filter(text__contains="absorbed").exists()
    do(battle, table.gm, "take", halberd)
    do(battle, table.gm, "finish")
    tracker.delete(combat=battle, by=table.gm)
    assert (boxes(halberd), table.campaign.lines.count()) == ({"structure": [2]}, 0)


def test_the_end_can_be_undone_until_a_ship_has_changed(table, battle, halberd):
    hit(table, battle, halberd)
    do(battle, table.gm, "finish")
    undoing.undo(combat=battle, by=table.gm)
    assert battle.phase == "running"
    do(battle, table.gm, "finish")
    table.ann.roll = fate_dice(0)
    ships.make_move(ship=halberd, move="repair", by=table.ann)
    with pytest.raises(Conflict, match="Halberd has changed since"):
        undoing.undo(combat=battle, by=table.gm)


def test_a_ship_in_battle_is_nowhere_else(table, battle, halberd, pirate):
    second = tracker.prepare(kind=Battle, name="", by=table.gm)
    for ship in (halberd, pirate):
        do(second, table.gm, "add-ship", vessel=ship.pk)
    for attempt in (
        lambda: do(second, table.gm, "start"),
        lambda: ships.delete(ship=halberd, by=table.gm),
        lambda: ships.make_move(ship=halberd, move="bill", by=table.gm),
        lambda: ships.save(ship=halberd, name="X", design=STOCK["wren"].design, by=table.ann),
    ):
        with pytest.raises(Conflict, match="fighting in Ambush"):
            attempt()


def test_a_prepared_battle_follows_its_ships(table, halberd, pirate):
    battle = tracker.prepare(kind=Battle, name="", by=table.gm)
    for ship in (halberd, pirate):
        do(battle, table.gm, "add-ship", vessel=ship.pk)
    assert (
        "Beams" in browser_of(table.gm).get(f"{battle.get_absolute_url()}ships/{halberd.pk}/").text
    )
    ships.save(ship=halberd, name="Gnat", design=STOCK["gnat"].design, by=table.ann)
    ships.delete(ship=pirate, by=table.gm)
    scene = scenes.scene_of(battle, table.gm)
    assert [(ship.name, [*ship.sheet.slots]) for ship in scene] == [("Gnat", ["beams", "engines"])]
    assert browser_of(table.ann).get(battle.get_absolute_url()).status_code == 404


def test_changed_tables_wait_for_the_end_of_the_battle(table, battle, halberd):
    ships.set_tables(rows={"boxes": [1] * 9}, by=table.gm)
    assert scenes.scene_of(battle, table.gm)[halberd.pk].free_boxes("structure") == [1, 2]


def test_an_enemy_shows_only_what_was_scanned(table, battle, halberd, pirate):
    def seen():
        url = battle.get_absolute_url()
        pages = (
            browser_of(table.bob).get(url + tail) for tail in ("", f"ships/{pirate.pk}/", "log/")
        )
        text = "".join(page.text for page in pages)
        text += api_of(table.bob).get(f"{API}battles/{battle.pk}/").text
        return [
            each for each in ("honest courier", "Back Door", "Engines", "Atmos") if each in text
        ]

    do(battle, table.gm, "set-turn", phase="sensors")
    do(battle, table.ann, "scan", halberd, 2)
    do(battle, table.ann, "stand", halberd)
    do(battle, table.gm, "stand", pirate)
    assert seen() == []
    do(battle, table.ann, "ask", halberd, **{"question-2": "engines"})
    assert seen() == ["honest courier", "Engines"]


def test_a_button_on_an_old_page_does_nothing(table, battle, halberd, pirate):
    url = f"{battle.get_absolute_url()}ships/{halberd.pk}/moves/pass-{pirate.pk}/"
    seen = battle.state["moves"]
    do(battle, table.gm, "add-aspect", text="Solar Flare")
    refused = browser_of(table.ann).post(url, {"after": seen}, follow=True)
    assert "The battle has moved on" in refused.text
    browser_of(table.ann).post(url, {"after": seen + 1})
    assert fresh(battle).state["up"] == pirate.pk


def test_nor_does_a_form_about_an_earlier_hit(table, battle, halberd):
    ann = browser_of(table.ann)
    url = f"{battle.get_absolute_url()}ships/{halberd.pk}/moves/absorb/"
    do(battle, table.gm, "hit", halberd, shifts=2)
    seen = battle.state["moves"]
    assert f'name="after" value="{seen}"' in ann.get(url).text
    do(battle, table.gm, "take", halberd)
    do(battle, table.gm, "hit", halberd, shifts=6)
    assert "The battle has moved on" in ann.post(url, {"after": seen, "way": 1}).text
    assert fresh(halberd).condition["consequences"] == []


def test_in_port_a_consequence_is_in_force_and_on_the_sheet(halberd):
    harm = {"track": "systems", "severity": 4, "extra": True, "text": "Fried", "system": "beams"}
    halberd.condition = {"consequences": [harm | {"suspended": True}]}
    halberd.save()
    vessel = scenes.vessel_of(halberd)
    assert not vessel.works("beams")
    assert [(row[0], row[2].text) for row in SheetLayout(vessel).consequence_slots if row[2]] == [
        ("Moderate 4", "Fried")
    ]


def test_an_idle_poll_is_cheap(table, battle, django_assert_max_num_queries):
    ann = browser_of(table.ann)
    since = {"since": fresh(table.campaign).version}
    with django_assert_max_num_queries(3):
        poll = ann.get(battle.get_absolute_url(), since, headers={"HX-Request": "true"})
    assert poll.status_code == 204


def test_through_the_api_with_real_dice(table, battle, halberd):
    ann = api_of(table.ann)
    url = f"{API}battles/{battle.pk}/moves/"
    move = {"ship": halberd.pk, "move": "advantage", "answers": {"aspect": "Sunward"}}
    assert "a Fate die" in ann.post(url, move | {"dice": [3]}, format="json").json()["dice"][0]
    board = ann.post(url, move | {"dice": [3, 3, 3, 2]}, format="json").json()
    assert [(each["text"], each["invokes"]) for each in board["aspects"]] == [("Sunward", 2)]
    assert [each["actions"] for each in board["ships"]] == [4, None]


@pytest.mark.parametrize(("captors", "victims"), [("", "Pirates"), ("Pirates", "")])
def test_a_prize_changes_owner_and_undo_gives_it_back(table, halberd, captors, victims):
    gm = table.gm
    battle = tracker.prepare(kind=Battle, name="", by=table.gm)
    raider = ships.save(name="Raider", faction=captors, design=STOCK["magpie"].design, by=gm)
    prize = ships.save(name="Prize", faction=victims, design=STOCK["wren"].design, by=gm)
    ships.take_station(ship=prize, character=table.bolt, skill="tactics", rank=1, by=gm)
    for ship in (raider, prize):
        do(battle, gm, "add-ship", vessel=ship.pk, zone="A1")
    do(battle, gm, "start")
    do(battle, gm, "set-turn", phase="boarding")
    do(battle, gm, "board", raider, 0, 0)
    do(battle, gm, "stand", prize)
    do(battle, gm, "hit", prize, track="crew", shifts=99)
    assert (battle.phase, fresh(prize).faction, prize.stations.count()) == ("over", captors, 0)
    bob = browser_of(table.bob)
    assert bob.get(prize.get_absolute_url()).status_code == (404 if captors else 200)
    assert "Prize is the prize of" in bob.get(battle.get_absolute_url()).text
    undoing.undo(combat=battle, by=gm)
    assert fresh(prize).faction == victims
    assert [*prize.stations.values_list("character", "role", "rank")] == [
        (table.bolt.pk, "tactics", 1)
    ]
    do(battle, gm, "hit", prize, track="crew", shifts=99)
    ships.take_station(ship=halberd, character=table.bolt, skill="tactics", rank=2, by=gm)
    undoing.undo(combat=battle, by=gm)
    assert (prize.stations.count(), halberd.stations.get().rank) == (0, 2)
    do(battle, gm, "hit", prize, track="crew", shifts=99)
    ships.save(ship=prize, name="Prize", faction="Navy", design=STOCK["wren"].design, by=gm)
    with pytest.raises(Conflict, match="Prize has changed since"):
        undoing.undo(combat=battle, by=gm)
