"""The crew's truck (Scale 3: 23 hit points, a hold of 3 tons) against a raider of its own Scale."""

import pytest

from campaign.combat.services import fights, undoing
from campaign.galaxy.services import charting, travelling
from campaign.market.services import inventory, pawn
from campaign.starships.models import LogLine
from campaign.starships.selectors.hold import overloads
from rules.errors import Conflict
from tests.campaign.archive.moving import moved
from tests.campaign.combat.moves import id_of, runner
from tests.table import api_of, browser_of, fresh

TRUCK = {
    "kind": "vehicle",
    "base": "cargo-transport",
    "name": "Mule",
    "options": {"cargo-storage": 1, "tractor-beam": 1},
}


def buy_truck(table):
    table.grant(table.ace, coins=3_000)
    return table.buy(table.ace, TRUCK).ship


@pytest.fixture
def truck(table):
    return buy_truck(table)


@pytest.fixture
def do(table, truck):
    do = runner(table)
    do(None, "launch")
    do(None, "add-craft", goods="cargo-transport", name="Raider")
    do(None, "start", 20, 1)
    return do


def load(ship, name, kilograms, **more):
    return ship.cargo.create(campaign=ship.campaign, name=name, kilograms=kilograms, **more)


def hole(do, percent):
    """A critical hit for 2 damage, and a 12 on the table."""
    do("Raider", "attack", 20, 1, 12, percent)


def undo(table, do):
    undoing.undo(combat=do.fight, by=table.gm)


def told(table, do):
    return " ".join(line.shown for line in do.fight.lines.read_by(table.ann))


def weights(ship):
    return [*ship.cargo.values_list("name", "kilograms", "is_overruled")]


def fight_lines(ship):
    return [*ship.log.filter(kind=LogLine.Kind.FIGHT).values_list("text", flat=True)]


def test_each_lot_loses_its_share_and_undo_puts_it_back(table, truck, do):
    load(truck, "Ore", 2_000)
    load(truck, "Silk", 990)
    load(truck, "Scrap", 5_000, is_overruled=True)
    before = weights(truck)
    hole(do, 42)
    assert [each[1] for each in weights(truck)] == [1_160, 580, 2_900]
    assert "0.84 tons of Ore, 0.41 tons of Silk and 2.1 tons of Scrap." in told(table, do)
    hole(do, 100)
    assert [each[1] for each in weights(truck)] == [0, 0, 0]
    do("Raider", "attack", 20, 1, 12)
    assert "Cargo deck holed, which does not apply" in told(table, do)
    for _ in range(3):
        undo(table, do)
    assert weights(truck) == before


def test_undo_overrules_a_lot_whose_room_has_been_taken(table, truck, do):
    load(truck, "Ore", 3_000)
    hole(do, 50)
    load(truck, "Ice", 1_500)
    undo(table, do)
    assert weights(truck) == [("Ore", 3_000, True), ("Ice", 1_500, False)]
    assert [*overloads(table.campaign)] == []


def test_undo_follows_a_lot_that_was_moved(table, truck, do):
    ore, ashore = load(truck, "Ore", 1_000), load(truck, "Ice", 1_000)
    hole(do, 50)
    ore.ship = other = buy_truck(table)
    ore.save(update_fields=["ship"])
    truck.cargo.update(ship=None)
    undo(table, do)
    assert (weights(other), fresh(ashore).kilograms) == ([("Ore", 1_000, False)], 1_000)


def test_undo_brings_back_the_spilt_part_of_a_deleted_lot(table, truck, do):
    lot = load(truck, "Ore", 2_000, owner=table.bolt, is_contraband=True)
    hole(do, 25)
    hole(do, 50)
    lot.delete()
    undo(table, do)
    undo(table, do)
    assert weights(truck) == [("Ore", 500 + 750, False)]
    assert (truck.cargo.get().owner, truck.cargo.get().is_contraband) == (table.bolt, True)


def test_the_end_of_a_fight_is_logged_once_and_names_no_enemy(table, truck, do):
    load(truck, "Ore", 2_000)
    hole(do, 25)
    do("Raider", "hide")
    do(None, "finish")
    line = (
        "Fought in “Brawl”. Came through with 21 of 23 hit points. Lost 0.5 tons of cargo. "
        "Still to repair: Cargo deck holed."
    )
    assert (fight_lines(truck), truck.log.first().fight) == ([line], do.fight)
    undo(table, do)
    assert fight_lines(truck) == []
    do(None, "finish")
    assert fight_lines(truck) == [line]


@pytest.mark.parametrize("is_removed", [False, True])
@pytest.mark.parametrize(
    ("edit", "ending"),
    [
        ({"life": -10}, "Destroyed."),
        ({"life": 0}, "Left disabled with 0 of 23 hit points."),
        ({"out": "fled"}, "Escaped with 23 of 23 hit points."),
    ],
)
def test_the_log_says_how_the_ship_came_out(truck, do, edit, ending, is_removed):
    do("Mule", "set", **edit)
    if is_removed:
        do("Mule", "remove")
    do(None, "finish")
    assert fight_lines(truck) == [f"Fought in “Brawl”. {ending}"]


def test_the_log_names_the_world_where_the_ship_was(table):
    sector = charting.create_sector(
        name="The Reach", seed="wilds", is_sample=True, quadrant=True, by=table.gm
    )
    travelling.travel(world=(world := sector.worlds.first()), by=table.gm)
    truck = buy_truck(table)
    do = runner(table)
    do(None, "launch")
    do(None, "start", 1)
    do(None, "finish")
    assert fight_lines(truck) == [
        f"Fought in “Brawl” at {world.name}. Came through with 23 of 23 hit points."
    ]


def test_an_imported_fight_remembers_the_ship_that_was_removed_from_it(table, truck, do):
    load(truck, "Ore", 2_000)
    hole(do, 25)
    do("Mule", "remove")
    gm = moved(table.gm)
    fights.finish(fight=gm.campaign.fights.get(), by=gm)
    assert "Lost 0.5 tons of cargo." in fight_lines(gm.campaign.ships.get())[0]
    assert fight_lines(truck) == []


def test_a_prepared_fight_follows_a_renaming_but_keeps_the_gms_own_name(table, truck):
    do = runner(table)
    do(None, "launch")
    do("Mule", "set", name="Decoy")
    url = f"/api/v1/fights/{do.fight.pk}/"
    assert api_of(table.gm).get(url).json()["combatants"][0]["name"] == "Decoy"
    table.campaign.items.filter(pk=truck.pk).update(name="Ox")
    assert api_of(table.gm).get(url).json()["combatants"][0]["name"] == "Ox"


def test_a_player_works_a_beam_through_the_api_with_real_dice(table, do):
    url = f"/api/v1/fights/{do.fight.pk}/"
    move = {"combatant": id_of(do.fight, "Ace"), "move": "tractor", "dice": [9]}
    assert api_of(table.ann).post(f"{url}moves/", move, format="json").status_code == 200
    assert "Mule fails a Power save to lock on: 9 against 8." in told(table, do)


def test_the_workshop_takes_save_points_and_keeps_too_many_for_correcting(table):
    url = table.url("machinations:design", "ship")
    form = {"base": "fighter-hopper", "name": "Brick", "do": "save", "save.power": " 4 "}
    page = browser_of(table.ann).post(url, form).text
    assert "Fighter/Hopper has 3 save points, and this shares out 4" in page
    assert 'name="save.power" min="0" value="4"' in page
    browser_of(table.ann).post(url, form | {"save.power": "3", "save.reflexes": ""})
    assert table.campaign.designs.get().goods["save_points"] == {"power": 3}


def test_what_a_spill_leaves_can_be_edited_as_it_is_shown(table, truck, do):
    lot = load(truck, "Silk", 1_500)
    hole(do, 37)  # 0.555 tons, rounded down.
    ann = api_of(table.ann)
    [shown] = ann.get(f"/api/v1/ships/{truck.pk}/cargo/").json()["results"]
    assert shown["tons"] == 0.95
    sent = {"name": "Satin", "tons": shown["tons"]}
    assert api_of(table.gm).patch(f"/api/v1/lots/{lot.pk}/", sent).status_code == 200


def test_a_player_cannot_use_up_a_craft_in_mid_fight(table, truck, do):
    with pytest.raises(Conflict, match="Mule is in a fight"):
        inventory.use_up(item=truck.item, by=table.ann)


def test_a_characters_pawned_craft_leaves_a_prepared_fight(table, truck):
    do = runner(table)
    do(None, "launch")
    pawn.pawn(item=truck.item, by=table.ann)
    do(None, "add-craft", goods="cargo-transport", name="Raider")
    names = [each["name"] for each in fresh(do.fight).state["combatants"]]
    assert names == ["Ace", "Bolt", "Raider"]
