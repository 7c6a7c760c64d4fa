import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import CommandError, call_command

from campaign.galaxy.services import charting
from campaign.market.services import inventory, loans, pawn, trade, upgrades
from campaign.sessions.services import departures
from campaign.starships.selectors.hold import Hold
from campaign.starships.services import hold, stations
from rules.errors import Conflict
from tests.campaign.archive.moving import export, send
from tests.campaign.starships.designs import TON, TRADER, given
from tests.table import FIGHTER, ROPE, api_of, browser_of, fresh

TRUCK = {"kind": "vehicle", "base": "cargo-transport"}  # Scale 3


def load(ship, tons, by, **more):
    return hold.load_cargo(ship=ship, name="Ore", kilograms=tons * TON, by=by, **more)


def test_the_hold_takes_its_last_ton_and_refuses_the_next_with_the_figures(table, trader):
    ann = api_of(table.ann)
    url = f"/api/v1/ships/{trader.pk}/"
    assert ann.post(f"{url}cargo/", {"name": "Ore", "tons": 199_999.5}).status_code == 201
    refused = ann.post(f"{url}cargo/", {"name": "Tea", "tons": 1})
    assert refused.status_code == 409
    assert "needs 1 ton, but Mule has 0.5 tons free, with 199,999.5 of 200,000 tons" in refused.text
    assert ann.post(f"{url}cargo/", {"name": "Tea", "tons": "0.5"}).status_code == 201
    assert ann.get(url).json()["hold"] == {"capacity": 200_000, "used": 200_000}


@pytest.mark.parametrize(
    ("typed", "kilograms"), [("1,500", 1_500_000), (" 1 500 Tons ", 1_500_000), ("2.5t", 2_500)]
)
def test_tons_are_read_as_people_type_them(table, trader, typed, kilograms):
    browser_of(table.ann).post(table.url("load-cargo", trader), {"name": "Ore", "kilograms": typed})
    assert trader.cargo.get().kilograms == kilograms


@pytest.mark.parametrize(
    ("typed", "cause"), [("1,5", "ambiguous"), ("0", "least"), ("-2", "negative")]
)
def test_bad_tons_are_refused_and_the_rest_is_kept(table, trader, typed, cause):
    form = {"name": "Ore of note", "kilograms": typed}
    page = browser_of(table.ann).post(table.url("load-cargo", trader), form).text
    assert cause in page
    assert 'value="Ore of note"' in page


def test_only_a_gm_overrules_and_the_audit_knows_the_difference(table, trader):
    with pytest.raises(PermissionDenied):
        load(trader, 200_001, table.ann, overrule=True)
    assert not load(trader, 1, table.gm, overrule=True).is_overruled
    lot = load(trader, 200_000, table.gm, overrule=True)
    call_command("audit")
    trader.cargo.filter(pk=lot.pk).update(is_overruled=False)
    with pytest.raises(CommandError, match="Mule has 200,001 of 200,000 tons in use"):
        call_command("audit")
    assert "nobody overruled" in send(export(table.gm)).text
    lot.delete()


def test_a_lot_grows_only_into_the_room_that_is_left_but_can_always_shrink(table, trader):
    lot = load(trader, 150_000, table.ann)
    hold.edit_cargo(lot=lot, kilograms=200_000 * TON, by=table.ann)
    with pytest.raises(Conflict, match="needs 1 ton"):
        hold.edit_cargo(lot=lot, kilograms=200_001 * TON, by=table.ann)
    load(trader, 50, table.gm, overrule=True)
    assert hold.edit_cargo(lot=lot, kilograms=199_999 * TON, by=table.ann).tons == "199,999 tons"


def test_a_characters_lot_is_theirs_and_then_their_heirs(table, trader):
    lot = load(trader, 5, table.ann, owner=table.ace)
    with pytest.raises(PermissionDenied):
        hold.hand_over(load=lot, by=table.bob)
    table.play()
    departures.record_departure(
        character=table.ace, status="dead", heir=table.bolt, epitaph="", by=table.gm
    )
    assert hold.hand_over(load=lot, by=table.bob) == "Unloaded Ore (5 tons)."


def test_a_player_who_edits_a_lot_neither_sees_nor_loses_its_hidden_destination(table, trader):
    hidden = charting.create_sector(
        name="Deep", seed="x", is_sample=True, by=table.gm
    ).worlds.first()
    lot = load(trader, 5, table.gm, destination=hidden)
    assert (
        api_of(table.ann)
        .get(f"/api/v1/ships/{trader.pk}/cargo/")
        .json()["results"][0]["destination"]
        is None
    )
    ann = browser_of(table.ann)
    form = ann.get(table.url("edit-cargo", lot)).context["form"]
    sent = {each.name: each.value() or "" for each in form}
    sent |= {f"initial-{name}": value for name, value in sent.items()}
    ann.post(table.url("edit-cargo", lot), sent | {"name": "Gold"})
    assert (fresh(lot).name, fresh(lot).destination) == ("Gold", hidden)
    asked = {"name": "Tea", "tons": 1, "destination": hidden.pk}
    assert api_of(table.ann).post(f"/api/v1/ships/{trader.pk}/cargo/", asked).status_code == 400


def test_a_fighter_takes_a_bay_space_and_a_truck_takes_two(table, trader):
    with pytest.raises(Conflict, match="needs 2 bay spaces, but Mule has 1 bay space free"):
        hold.stow(item=given(table, TRUCK).item, ship=trader, by=table.ann)
    hold.stow(item=given(table, FIGHTER).item, ship=trader, by=table.ann)
    second = given(table, FIGHTER).item
    with pytest.raises(Conflict, match="1 of 1 bay space in use"):
        hold.stow(item=second, ship=trader, by=table.ann)
    hold.stow(item=second, ship=trader, overrule=True, by=table.gm)
    assert (Hold(trader).bay.used, table.is_balanced) == (2, True)


def test_passengers_share_the_berths_with_the_crew_and_the_gm_sets_the_number(table, trader):
    stations.assign(ship=trader, who=table.ace, role="pilot", by=table.ann)
    with pytest.raises(Conflict, match="needs 10 berths, but Mule has 9 berths free"):
        hold.book_passengers(ship=trader, name="Nuns", count=10, by=table.ann)
    hold.set_berths(ship=trader, berths=11, by=table.gm)
    hold.book_passengers(ship=trader, name="Nuns", count=10, by=table.ann)
    hold.set_berths(ship=trader, berths=2, by=table.gm)
    assert (str(Hold(trader).berths), table.is_balanced) == ("11 of 2 berths", True)


def test_a_refit_cannot_take_away_room_that_is_in_use(table, trader):
    load(trader, 1, table.ann)
    with pytest.raises(Conflict, match="1 of 0 tons in use"):
        upgrades.upgrade(item=trader.item, goods=TRADER | {"options": {}}, by=table.ann)


def test_an_upgrade_is_not_returned_from_under_its_cargo(table, trader):
    table.grant(None, coins=2_000)
    bigger = TRADER | {"options": {"cargo-storage": 2, "shuttle-bay": 1}}
    upgrades.upgrade(item=trader.item, goods=bigger, by=table.ann)
    load(trader, 250_000, table.ann)
    with pytest.raises(Conflict, match="250,000 of 200,000 tons"):
        upgrades.return_upgrade(item=trader.item, by=table.ann)


LOADS = {
    "1 lot of cargo": lambda table, ship: load(ship, 1, table.ann),
    "2 passengers": lambda table, ship: hold.book_passengers(
        ship=ship, name="Nuns", count=2, by=table.ann
    ),
    "1 stowed item": lambda table, ship: hold.stow(
        item=table.buy(table.ace, ROPE), ship=ship, by=table.ann
    ),
}


@pytest.mark.parametrize("aboard", LOADS)
def test_a_loaded_ship_is_not_parted_with_until_it_is_emptied(table, aboard):
    table.grant(None, coins=13_000)
    ship = table.buy(None, TRADER).ship
    LOADS[aboard](table, ship)
    for part_with in (trade.sell, trade.return_purchase, pawn.pawn, inventory.use_up):
        with pytest.raises(Conflict, match=f"Mule has {aboard} aboard"):
            part_with(item=ship.item, by=table.gm)
    spare = given(table, TRADER | {"name": "Spare"})
    hold.empty(ship=ship, to=spare, by=table.bob)
    trade.sell(item=ship.item, by=table.ann)
    assert Hold(spare).contents == [aboard]


def test_cargo_that_is_put_ashore_outlasts_the_repossession_and_loads_again(table, trader):
    table.grant(None, coins=1_300)
    deed = loans.buy_on_loan(buyer=None, goods=TRADER, by=table.ann)
    lot = load(deed.ship, 7, table.ann)
    with pytest.raises(Conflict, match="say where that goes"):
        loans.repossess(loan=deed.loan, by=table.gm)
    assert api_of(table.gm).post(f"/api/v1/ships/{deed.pk}/empty/", {"to": None}).status_code == 200
    loans.repossess(loan=deed.loan, by=table.gm)
    assert "Cargo left ashore" in browser_of(table.ann).get(table.url("ships") + "?all").text
    api_of(table.ann).patch(f"/api/v1/lots/{lot.pk}/", {"ship": trader.pk})
    assert Hold(trader).tons.used == 7 * TON


def test_emptying_into_a_ship_that_is_too_small_moves_nothing(table, trader):
    small = given(table, FIGHTER | {"options": {"cargo-storage": 1}})  # 100,000 tons
    load(trader, 90_000, table.ann)
    load(trader, 20_000, table.ann)
    with pytest.raises(Conflict, match="needs 20,000 tons"):
        hold.empty(ship=trader, to=small, by=table.ann)
    assert (trader.cargo.count(), small.cargo.count()) == (2, 0)


@pytest.mark.parametrize("aboard", LOADS)
def test_a_pawned_ship_takes_no_crew_and_no_cargo(table, trader, aboard):
    pawn.pawn(item=trader.item, by=table.ann)
    with pytest.raises(Conflict, match="in pawn"):
        LOADS[aboard](table, trader)
    with pytest.raises(Conflict, match="in pawn"):
        stations.assign(ship=trader, who=table.ace, role="pilot", by=table.ann)


def test_a_character_is_not_discarded_from_under_a_loaded_ship(table):
    ship = given(table, TRADER, to=table.ace)
    hold.book_passengers(ship=ship, name="Nuns", count=3, by=table.bob)
    with pytest.raises(Conflict, match="Mule has 3 passengers aboard"):
        departures.discard(character=table.ace, by=table.ann)
