import re

import pytest

from campaign.galaxy.services import charting, travelling
from campaign.market.services import running_the_shop
from campaign.starships.services import voyages
from campaign.starships.services.hold import load_cargo
from tests.campaign.addresses import API, SECRET
from tests.campaign.archive.moving import moved
from tests.campaign.junk import spoiled, throw_junk_at
from tests.campaign.starships.voyages.going import a_ship, bunks, charge_for_fuel, where
from tests.campaign.visitor import Visitor
from tests.table import FIGHTER, api_of, browser_of, purse, said


def planner(table, to, ship=None):
    return f"{table.url('plan-voyage')}?ship={ship.pk if ship else 'none'}&to={to.pk}"


def hidden_fields(page):
    """What the voyage's form carries, with its one-use key."""
    form = page.text[page.text.index("<main") :]
    return dict(re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', form))


def test_the_page_charges_no_more_than_it_showed_and_can_be_sent_again(table, worlds):
    ace, bolt = table.ace.pk, table.bolt.pk
    browser = browser_of(table.gm)
    url = planner(table, worlds.far)
    page = browser.get(url)
    assert page.context["total"] == 1_000  # Two cryo-berths.
    chosen = {f"berth-{ace}": "stateroom", f"payer-{ace}": bolt, f"berth-{bolt}": ""}
    chosen |= {"companions": 2, "berth-companions": "bunk", "payer-companions": ace}
    preview = {name: value for name, value in hidden_fields(page).items() if name != "once"}
    shown = browser.post(url, preview | chosen, headers={"HX-Request": "true"})
    assert shown.context["form"].bill == {table.bolt.purse: 2_500, table.ace.purse: 2_000}
    running_the_shop.set_terms(is_open=True, level=200, hidden=[], by=table.gm)
    refused = browser.post(url, hidden_fields(page) | chosen)
    assert "gone up to 50 gp, from 25 gp" in said(refused)
    assert (purse(table.bolt), where(table)) == (750, ["Home"])
    for _ in range(2):  # A double tap.
        assert browser.post(url, hidden_fields(refused) | chosen).status_code == 302
    assert (purse(table.ace), purse(table.bolt), where(table)) == (710, 700, ["Far"])


def test_a_page_from_before_the_crew_moved_is_refused(table, worlds, ship):
    browser = browser_of(table.gm)
    page = browser.get(url := planner(table, worlds.far, ship))
    travelling.travel(world=worlds.near, by=table.gm)
    refused = browser.post(url, hidden_fields(page))
    assert "has moved since this page was opened" in said(refused)
    assert browser.post(url, hidden_fields(refused)).url.endswith("#voyage")
    assert where(table, ship) == ["Far", "Far"]


def test_a_proposal_is_on_the_gms_home_until_it_is_answered(table, worlds, ship):
    charge_for_fuel(table)
    ann, gm = browser_of(table.ann), browser_of(table.gm)
    page = ann.get(f"{table.url('plan-voyage')}?to={worlds.far.pk}")
    assert page.context["ship"] == ship
    sent = hidden_fields(page) | {"payers": [table.bolt.pk]}
    assert "Proposed." in said(ann.post(page.context["address"], sent))
    confirm = table.url("confirm-voyage", table.campaign.voyages.proposed().get())
    home = table.url("campaign")
    assert confirm in gm.get(home).text
    assert confirm not in ann.get(home).text
    assert "100 gp from Bolt" in said(gm.post(confirm))
    assert confirm not in gm.get(home).text
    assert "already made" in said(gm.post(confirm))


def test_deliveries_are_listed_before_and_after_and_hidden_ones_never(table, worlds, ship):
    charting.edit(world=worlds.hidden, changes={"name": SECRET}, by=table.gm)
    lots = {"Figs": worlds.far, "Tea": worlds.near, "Idols": worlds.hidden}
    for name, world in lots.items():
        table.campaign.cargo.create(ship=ship, name=name, kilograms=1_000, destination=world)
    ship.passengers.create(name="A bishop", destination=worlds.far)
    ann = browser_of(table.ann)
    loads = ann.get(planner(table, worlds.far, ship)).context["loads"]
    assert [each.name for each in loads] == ["Figs", "A bishop"]
    picker = f"{table.url('plan-voyage')}?ship={ship.pk}"
    assert SECRET in browser_of(table.gm).get(picker).text
    assert SECRET not in ann.get(picker).text + ann.get(ship.get_absolute_url()).text
    voyages.set_out(ship=ship, to=worlds.far, by=table.gm)
    assert (
        "To be delivered here:</b> Figs (1 ton), A bishop." in ann.get(ship.get_absolute_url()).text
    )


def test_a_hidden_destination_answers_as_one_that_does_not_exist(table, worlds, ship):
    api = api_of(table.ann)

    def answers(pk):
        calls = [
            api.post(f"{API}ships/{ship.pk}/voyages/", {"to": pk}),
            api.post(f"{API}campaigns/{table.campaign.pk}/voyages/", {"to": pk}),
            api.get(f"{API}worlds/{pk}/trip/"),
        ]
        page = browser_of(table.ann).get(f"{table.url('plan-voyage')}?to={pk}")
        told = [(each.status_code, each.text.replace(str(pk), "N")) for each in calls]
        return [page.status_code, *told]

    assert answers(worlds.hidden.pk) == answers(10**6) == answers(10**30)
    assert answers(worlds.hidden.pk)[:2] == [404, (400, '{"to":["The map has no world N."]}')]


def test_ships_are_on_the_map_and_on_their_worlds_page(table, worlds, ship):
    voyages.place(ship=ship, world=worlds.near, by=table.gm)
    ann = browser_of(table.ann)
    assert 'aria-label="Near, A3, with Penny"' in ann.get(table.url("galaxy")).text
    assert f"{ship.get_absolute_url()}#voyage" in ann.get(worlds.near.get_absolute_url()).text
    assert "Craft here" not in ann.get(worlds.home.get_absolute_url()).text


def test_a_gm_corrects_a_ships_place_and_the_house_rules_figures(table, worlds, ship):
    gm = browser_of(table.gm)
    gm.post(table.url("place-ship", ship), {"world": worlds.far.pk})
    assert where(table, ship) == ["Home", "Far"]
    gm.post(table.url("place-ship", ship), {"world": ""})
    assert where(table, ship) == ["Home", "Home"]
    opened = {"initial-fuel": "1", "initial-upkeep": "5", "initial-days": "1"}
    rates = f"{API}campaigns/{table.campaign.pk}/voyage-rates/"
    api_of(table.gm).patch(rates, {"upkeep": "7"})
    typed = {"fuel": "1,200.50 gp", "upkeep": "5", "days": "0.25"}
    assert gm.post(table.url("voyage-rates"), opened | typed | {"days": "-1"}).status_code == 200
    gm.post(table.url("voyage-rates"), opened | typed)
    expected = {"fuel": "1200.50", "upkeep": "7.00", "days": "0.25"}
    assert api_of(table.ann).get(rates).json() == expected
    assert api_of(table.gm).patch(rates, {"fuel": "-1"}).status_code == 400


def test_the_api_flies_at_once_for_a_gm_and_proposes_for_a_player(table, worlds, ship):
    gm, ann = api_of(table.gm), api_of(table.ann)
    url = f"{API}ships/{ship.pk}/voyages/"
    made = gm.post(url, {"to": worlds.far.pk})
    assert (made.status_code, made.json()["state"], made.json()["light_years"]) == (201, "made", 5)
    proposed = ann.post(url, {"to": worlds.home.pk})
    assert (proposed.status_code, where(table, ship)) == (201, ["Far", "Far"])
    voyage = f"{API}voyages/{proposed.json()['id']}/"
    assert gm.post(f"{voyage}confirm/").json()["state"] == "made"
    assert where(table, ship) == ["Home", "Home"]
    assert gm.post(f"{voyage}undo/").json()["state"] == "undone"
    assert [each["state"] for each in ann.get(url).json()["results"]] == ["undone", "made"]
    hopper = f"{API}ships/{a_ship(table, FIGHTER).pk}/voyages/"
    assert gm.post(hopper, {"to": worlds.home.pk}).status_code == 409
    assert gm.post(hopper, {"to": worlds.home.pk, "overrule": True}).json()["overruled"]


def test_the_api_quotes_and_sells_tickets(table, worlds):
    gm = api_of(table.gm)
    trip = gm.get(f"{API}worlds/{worlds.far.pk}/trip/").json()
    assert trip["fares"] == {"cryo-berth": "5.00", "bunk": "10.00", "stateroom": "25.00"}
    url = f"{API}campaigns/{table.campaign.pk}/voyages/"
    ticket = {"traveller": table.ace.pk, "berth": "bunk"}
    too_dear = gm.post(url, {"to": worlds.far.pk, "tickets": [ticket | {"at_most": "9"}]})
    assert too_dear.status_code == 409
    made = gm.post(url, {"to": worlds.far.pk, "tickets": [ticket]}).json()
    assert made["charges"] == [ticket | {"payer": table.ace.pk, "amount": "10.00"}]
    assert purse(table.ace) == 740


def test_an_imported_campaign_can_confirm_and_undo_its_voyages(table, worlds, ship):
    charge_for_fuel(table)
    voyages.set_out(ship=ship, to=worlds.far, payers=[table.ace], by=table.gm)
    voyages.set_out(to=worlds.home, tickets=bunks(table.ace), by=table.ann)
    gm = moved(table.gm)
    campaign = gm.campaign
    ace = campaign.characters.get(name="Ace")
    voyages.confirm(voyage=campaign.voyages.proposed().get(), by=gm)
    assert purse(ace) == 640
    for _ in range(2):
        travelling.take_back(leg=campaign.legs.last(), by=gm)
    assert (purse(ace), campaign.ships.get().world.name) == (750, "Home")
    assert purse(table.ace) == 650


@pytest.mark.slow
def test_junk_in_a_voyages_form_or_body_breaks_nothing(table, worlds, ship):
    charge_for_fuel(table)
    gm = Visitor(table.gm)
    for each in (ship, None):
        throw_junk_at(planner(table, worlds.far, each), gm)
    ace = table.ace.pk
    ticket = {"traveller": ace, "berth": "bunk", "payer": ace, "at_most": "10"}
    home = f"{API}campaigns/{table.campaign.pk}/"
    bodies = {
        f"{API}ships/{ship.pk}/voyages/": {"payers": [ace], "at_most": "100", "overrule": True},
        f"{home}voyages/": {"tickets": [ticket]},
    }
    for url, body in bodies.items():
        body["to"] = worlds.far.pk
        assert gm.send("POST", url, body).status_code == 201
        assert max(gm.send("POST", url, sent).status_code for sent in spoiled(body)) < 500


def test_deliver_from_an_old_tab_keeps_a_lot_that_is_not_at_its_destination(table, worlds, ship):
    lot = load_cargo(
        ship=ship, name="Tea", kilograms=10, destination=worlds.far, overrule=True, by=table.gm
    )
    ann = browser_of(table.ann)
    deliver = table.url("deliver-cargo", lot)
    voyage = voyages.set_out(to=worlds.far, ship=ship, by=table.gm).voyage
    assert deliver in ann.get(ship.get_absolute_url()).text
    voyages.undo(voyage=voyage, by=table.gm)
    assert "no longer at its destination" in ann.post(deliver, follow=True).text
    voyages.set_out(to=worlds.far, ship=ship, by=table.gm)
    assert "Delivered Tea (0.01 tons) at Far." in ann.post(deliver, follow=True).text
