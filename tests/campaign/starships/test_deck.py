"""The deck plan on a ship's page: who is where, and what a tap on a room does."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.characters.models import Character, Status
from campaign.characters.services import health
from campaign.games.machinations.services import retainers
from campaign.market.models import Item
from campaign.starships.selectors.hold import Hold
from campaign.starships.selectors.stations import deck_of
from campaign.starships.services import stations
from tests.campaign.archive.moving import export, imported
from tests.campaign.combat.moves import runner
from tests.table import FIGHTER, PISTOL, browser_of, fresh, said


@pytest.fixture
def ship(table):
    table.grant(table.ace, coins=9_000)
    design = FIGHTER | {"options": {"medical-bay": 1, "quarters": 1}, "weapons": [PISTOL] * 2}
    return table.buy(table.ace, design).ship


def aboard(ship, member):
    rooms = deck_of(Hold(fresh(ship)), member).rooms
    return {room.name: [str(each.who) for each in hands] for room, hands in rooms if hands}


def tap(member, ship, room, page=None):
    """Send the form that covers a room, as it stands on the page."""
    browser = browser_of(member)
    forms = re.findall(r"<form.*?</form>", page or browser.get(ship.get_absolute_url()).text, re.S)
    [form] = [each for each in forms if f'id="room-{room}"' in each]
    sent = dict(re.findall(r'name="(who|role|turret)" value="([^"]*)"', form))
    return said(browser.post(re.search('action="([^"]+)"', form)[1], sent))


def hurt(table, character, lost):
    health.change_pools(character=character, changes={"hit-points": -lost}, by=table.gm)


def treat(table, member, ship, patient, nights=1):
    url = table.url("machinations:sickbay", ship)
    return browser_of(member).post(url, {"patient": patient.pk, "nights": nights})


def test_one_tap_moves_your_own_character_to_that_room_and_another_moves_them_out(table, ship):
    assert aboard(ship, table.bob) == {"Quarters": ["Ace", "Bolt"]}
    assert tap(table.bob, ship, "turret-2") == "Bolt takes the gunner station."
    assert aboard(ship, table.bob) == {"Quarters": ["Ace"], "Turret 2": ["Bolt"]}
    tap(table.bob, ship, "bridge-0")
    assert aboard(ship, table.bob) == {"Cockpit": ["Bolt"], "Quarters": ["Ace"]}
    old_tab = browser_of(table.bob).get(ship.get_absolute_url()).text
    assert tap(table.bob, ship, "bridge-0") == "Bolt leaves the pilot station."
    assert tap(table.bob, ship, "bridge-0", old_tab) == "They have already left that station."
    assert aboard(ship, table.bob) == {"Quarters": ["Ace", "Bolt"]}


def test_anyone_can_post_a_crewmate_or_a_retainer_and_is_offered_their_own_first(table, ship):
    retainers.hire(employer=None, key="pilot", name="Wings", by=table.gm)
    bob, url = browser_of(table.bob), table.url("assign-station", ship)
    offered = re.findall(r'name="who" value="([^"]+)"', bob.get(f"{url}?role=gunner&turret=2").text)
    hand = table.campaign.retainers.get()
    assert offered == [
        f"Character-{table.bolt.pk}",
        f"Character-{table.ace.pk}",
        f"Retainer-{hand.pk}",
    ]
    bob.post(url, {"who": offered[1], "role": "medic", "turret": 2})
    bob.post(url, {"who": offered[2], "role": "gunner", "turret": 2})
    assert aboard(ship, table.bob) == {
        "Quarters": ["Bolt"],
        "Medical bay": ["Ace"],
        "Turret 2": ["Wings"],
    }
    copy = imported(export(table.gm)).campaign.ships.get()
    assert [(each.role, each.turret) for each in copy.stations.all()] == [
        ("medic", 0),
        ("gunner", 2),
    ]


def test_a_gm_with_no_character_is_asked_who_for_every_station(table, ship):
    page = browser_of(table.gm).get(ship.get_absolute_url()).text
    assert 'id="room-' not in page
    roles = {"captain", "pilot", "gunner", "engineer", "sensors", "medic", "deckhand"}
    assert {*re.findall(r"stations/\?role=(\w+)", page)} == roles


def test_the_dead_leave_the_plan_and_an_old_tab_cannot_post_them(table, ship):
    tap(table.bob, ship, "bridge-0")
    old_tab = browser_of(table.bob).get(ship.get_absolute_url()).text
    Character.objects.filter(pk=table.bolt.pk).update(status=Status.DEAD)
    assert aboard(ship, table.ann) == {"Quarters": ["Ace"]}
    assert "no longer in the crew" in tap(table.bob, ship, "turret-1", old_tab)


@pytest.mark.parametrize("state", [{"pawned_for": 100}, {"wrecked": True}])
def test_a_pawned_or_wrecked_ship_offers_no_station_and_no_bed(table, ship, state):
    hurt(table, table.bolt, 4)
    old_tab = browser_of(table.bob).get(ship.get_absolute_url()).text
    Item.objects.filter(pk=ship.pk).update(**state)
    page = browser_of(table.bob).get(ship.get_absolute_url()).text
    assert "so nobody can take a station" in page
    assert "/stations/" not in page
    assert "/sickbay/" not in page
    tap(table.bob, ship, "bridge-0", old_tab)
    treat(table, table.bob, ship, table.bolt)
    assert (ship.stations.count(), fresh(table.bolt).health.current) == (0, 4)


def test_a_critical_is_named_in_its_room_and_repaired_from_there(table, ship):
    Item.objects.filter(pk=ship.pk).update(wear={"weapon-destroyed:1": 1, "hit-points": 2})
    ann = browser_of(table.ann)
    page = ann.get(ship.get_absolute_url()).text
    [room] = [each for each in page.split('<li class="room ') if " damaged" in each[:40]]
    assert "Turret 2" in room
    assert "Weapon destroyed: High Calibre Pistol" in room
    assert table.url("repair-ship", ship) in page
    ann.post(re.search('action="([^"]+/repair/)"', room)[1])
    assert fresh(ship.item).wear == {"hit-points": 2}


def test_the_printed_plan_has_the_crew_and_no_controls(table, ship):
    tap(table.bob, ship, "turret-1")
    page = browser_of(table.ann).get(table.url("print-ship", ship)).text
    assert re.search(r"Turret 1.*Bolt.*Turret 2", page, re.S)
    assert "<form" not in page


@pytest.mark.parametrize("route", ["ship", "print-ship", "assign-station", "machinations:sickbay"])
def test_a_larger_crew_costs_no_more_queries(table, ship, route):
    def queries_with(*names):
        for name in names:
            recruit = table.recruit(name, table.bob)
            hurt(table, recruit, 1)
            table.buy(recruit)
            retainers.hire(employer=None, key="pilot", name=f"{name} II", by=table.gm)
            for who in (recruit, table.campaign.retainers.last()):
                stations.assign(ship=ship, who=who, role="gunner", by=table.gm)
        ann = browser_of(table.ann)
        with CaptureQueriesContext(connection) as queries:
            assert ann.get(table.url(route, ship)).status_code == 200
        return len(queries)

    assert queries_with("Cog") == queries_with("Dot", "Eel", "Fin")


def test_a_patient_regains_three_hit_points_a_night_up_to_their_most(table, ship):
    hurt(table, table.bolt, 7)  # Of 8.
    assert (
        said(treat(table, table.bob, ship, table.bolt, 2))
        == "Bolt regains 6 hit points in the medical bay."
    )
    assert (
        said(treat(table, table.gm, ship, table.bolt))
        == "Bolt regains 1 hit point in the medical bay."
    )
    assert "Bolt is not hurt." in said(treat(table, table.bob, ship, table.bolt))


def test_only_a_patients_player_treats_them_and_only_in_a_medical_bay(table, ship):
    hurt(table, table.bolt, 7)
    treat(table, table.ann, ship, table.bolt)
    bare = table.buy(table.ace, FIGHTER).ship
    assert "has no medical bay" in said(treat(table, table.bob, bare, table.bolt))
    refused = treat(table, table.bob, ship, table.bolt, 400)
    assert 'name="nights" value="400"' in refused.text
    assert fresh(table.bolt).health.current == 1


def test_the_medical_bay_cannot_heal_in_a_fight_or_raise_the_dead(table, ship):
    hurt(table, table.ace, 18)  # To -10.
    assert "Rest will not help" in said(treat(table, table.gm, ship, table.ace))
    hurt(table, table.bolt, 7)
    runner(table)(None, "start", 1)
    assert "Bolt is in a fight" in said(treat(table, table.bob, ship, table.bolt))
    assert (fresh(table.ace).health.current, fresh(table.bolt).health.current) == (-10, 1)
