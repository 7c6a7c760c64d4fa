import re

import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client

from campaign.dashboard.selectors.search import find
from campaign.dashboard.services.campaign_setup import configure
from campaign.fleet.selectors import scenes
from campaign.fleet.selectors.sheets import SheetLayout
from campaign.fleet.services import ships
from rules.errors import Invalid
from rules.fleet.ready_made_ships import STOCK
from tests.campaign.addresses import API
from tests.rules.fleet.battling import design, fate_dice, vessel
from tests.table import api_of, browser_of, fresh

WREN = {"hull": 2, "stunts": ["atmospheric", "external-cargo-pods"]}
WREN["skills"] = [
    {"key": key, "rank": rank}
    for key, rank in (("engines", 2), ("cargo-holds", 2), ("beams", 1), ("tactics", 1))
]
TYPED = {"name": "Wren", "hull": 2, "skill-2-0": "engines", "skill-2-1": "crew"}
TYPED |= {"skill-1-0": "beams", "skill-1-1": "beams"}


def opened(page):
    """What a browser would send back from the builder, untouched."""
    sent = {}
    hidden = r'type="hidden" name="initial-([^"]+)"(?: value="([^"]*)")?'
    for name, value in re.findall(hidden, page.text):
        for key in (name, f"initial-{name}"):
            sent.setdefault(key, []).append(value)
    return sent


def test_anyone_can_work_out_a_ship(db):
    answer = Client().post(f"{API}rules/fleet/ships/", WREN, "application/json").json()
    assert answer["stress"] == {"structure": 3, "systems": 2, "crew": 2}
    assert (answer["crew_actions"], answer["refresh"]) == (2, 3)
    illegal = WREN | {"stunts": ["Superluminal"]}
    refused = Client().post(f"{API}rules/fleet/ships/", illegal, "application/json")
    assert refused.status_code == 400
    assert refused.json() == {"stunts": ["Superluminal needs hull 3 or more."]}
    assert "psyberbrain" in [
        each["key"] for each in Client().get(f"{API}rules/fleet/stunts/").json()
    ]


def test_switching_it_off_hides_it_and_keeps_the_ships(table, halberd):
    def seen():
        pages = browser_of(table.ann).get(halberd.get_absolute_url())
        api = api_of(table.ann).get(f"{API}starships/{halberd.pk}/")
        return pages.status_code, api.status_code, bool(find(fresh(table.ann), "halberd", "fleet"))

    configure(has_fleet=False, by=table.gm)
    assert seen() == (404, 404, False)
    configure(has_fleet=True, by=table.gm)
    assert seen() == (200, 200, True)


def test_the_builder_drops_ranks_that_the_hull_lacks_and_tidies_aspects(table, halberd):
    sent = TYPED | {"skill-3-0": "flack", "aspects": "\r\n- Old  Iron\r\n\r\n2. Lucky\r\n• Lucky"}
    sent |= {"stunts": ["dependable", "dependable+"], "give-up": "Flack +3"}
    browser_of(table.bob).post(table.url("new-starship"), sent)
    vessel = scenes.vessel_of(table.campaign.starships.get(name="Wren"))
    assert vessel.design.aspects == ["Old Iron", "Lucky"]
    assert [*vessel.sheet.slots] == ["engines", "crew", "beams", "beams-2"]
    assert vessel.condition.fate == 5


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"skill-1-0": "crew"}, "Crew cannot be taken more than once."),
        ({"name": "HALBERD"}, "The crew already has a HALBERD."),
        ({"aspects": "x" * 81}, "up to 80 characters each"),
    ],
)
def test_a_refused_ship_keeps_what_was_typed(table, halberd, change, message):
    sent = TYPED | {"concept": "Kept Words"} | change
    page = browser_of(table.bob).post(table.url("new-starship"), sent).text
    assert message in page
    assert "Kept Words" in page
    assert table.campaign.starships.count() == 1


def test_two_refits_from_old_tabs_both_count(table, halberd):
    browser = browser_of(table.ann)
    url = table.url("refit-starship", halberd.pk)
    sent = opened(browser.get(url))
    browser.post(url, sent | {"stunts": ["firewalls"]})
    browser.post(url, sent | {"name": "Pike"})
    assert (fresh(halberd).name, fresh(halberd).design["stunts"]) == ("Pike", ["firewalls"])


def test_a_refit_is_no_way_to_mend_a_squad(table, halberd):
    ships.save(ship=halberd, name="Halberd", design=STOCK["magpie"].design, by=table.ann)
    ships.make_move(ship=halberd, move="set-damage", answers={"boxes-marines": [2]}, by=table.gm)
    browser = browser_of(table.ann)
    url = table.url("refit-starship", halberd.pk)
    sent = opened(browser.get(url)) | {"skill-3-0": "beams"}
    assert "Repair Marines first." in browser.post(url, sent).text
    ships.make_move(ship=halberd, move="recruit", by=table.ann)
    browser.post(url, sent)
    assert scenes.vessel_of(halberd).sheet.squads == []


def test_a_factions_ships_are_the_gms_alone(table, pirate):
    ann = browser_of(table.ann)
    assert ann.get(pirate.get_absolute_url()).status_code == 404
    assert api_of(table.ann).get(f"{API}starships/{pirate.pk}/").status_code == 404
    assert "Paid on" not in ann.get(table.url("new-starship"), {"like": pirate.pk}).text
    assert "Magpie" not in ann.get(table.url("activity")).text
    with pytest.raises(PermissionDenied):
        ships.save(name="Spy", faction="Pirates", design=STOCK["wren"].design, by=table.ann)


def test_a_faction_keeps_one_spelling(table, pirate):
    second = ships.save(name="Jay", faction="pirates", design=STOCK["wren"].design, by=table.gm)
    third = ships.save(name="Tit", faction="the crew", design=STOCK["wren"].design, by=table.gm)
    assert (second.faction, third.faction) == ("Pirates", "")


def test_a_character_holds_one_station_and_only_one_that_the_ship_has(table, halberd):
    taking = {"ship": halberd, "character": table.ace, "rank": 4}
    for skill in ("beams", "engines"):
        ships.take_station(skill=skill, by=table.ann, **taking)
    assert [each.skill for each in scenes.vessel_of(halberd).stations] == ["engines"]
    with pytest.raises(Invalid):
        ships.take_station(skill="torpedoes", by=table.ann, **taking)
    with pytest.raises(PermissionDenied):
        ships.take_station(skill="beams", by=table.bob, **taking)


def test_a_repair_and_a_months_upkeep_go_in_the_tables_log(table, halberd):
    damage = {"boxes-structure": [1, 2]}
    ships.make_move(ship=halberd, move="set-damage", answers=damage, by=table.gm)
    ships.make_move(ship=halberd, move="bill", by=table.gm)
    table.ann.roll = fate_dice(-3, 0)
    assert ships.make_move(ship=halberd, move="repair", by=table.ann).text.endswith(
        "It takes a few days."
    )
    ships.make_move(ship=halberd, move="pay", answers={"resources": 1}, by=table.ann)
    condition = scenes.vessel_of(halberd).condition
    assert (condition.boxes, condition.upkeep.owed) == ({"structure": [1]}, 2)
    assert table.campaign.lines.first().player_text.endswith("Halberd still needs 2 shifts.")


def test_fate_points_come_back_with_the_next_session(table, halberd):
    ships.make_move(ship=halberd, move="set-damage", answers={"fate": 0}, by=table.gm)
    assert scenes.vessel_of(halberd).condition.fate == 0
    table.open()
    assert scenes.vessel_of(halberd).condition.fate == 4


def test_the_gm_edits_the_tables_and_puts_them_back(table, halberd):
    gm = browser_of(table.gm)
    url = table.url("fleet-tables")
    gm.post(url, {"actions-3": 9, "stunts-1": 1})
    page = gm.get(halberd.get_absolute_url()).text
    assert "That is 3 stunts, and its Systems allow 1." in page
    assert scenes.vessel_of(halberd).sheet.crew_actions.value == 9
    assert "Nothing was saved" in gm.post(url, {"consequences-3": 3}).text
    gm.post(url, {"initial-stunts-1": 1, "stunts-1": ""})
    assert [*scenes.tables_of(table.campaign).changed] == ["actions"]
    gm.post(table.url("restore-fleet-tables"))
    assert scenes.tables_of(table.campaign).changed == {}


def test_the_sheet_adds_up_salvage_and_shortens_journeys():
    layout = SheetLayout(vessel(design(crew=2, salvage_drones=3, engines=3)))
    assert layout.figures["Salvage"].value == 4
    assert "A week’s journey takes a few days" in layout.facts
