from decimal import Decimal

import pytest
from django.core.exceptions import PermissionDenied

from campaign.combat.models import Fight
from campaign.combat.services import tracker
from campaign.galaxy.selectors import deletion
from campaign.galaxy.services import charting, travelling
from campaign.market.models import Item
from campaign.starships.models import Ship
from campaign.starships.selectors.trips import Trip
from campaign.starships.services import voyages
from rules.errors import Conflict
from tests.campaign.starships.voyages.going import (
    VAN,
    WARP_FRIGATE,
    a_ship,
    charge_for_fuel,
    stow,
    voyage_lines,
    where,
)
from tests.table import FIGHTER, fresh, gp, purse


def fly(table, ship, to, **more):
    return voyages.set_out(ship=ship, to=to, by=table.gm, **more).voyage


def undo_last_leg(table):
    return travelling.take_back(leg=table.campaign.legs.last(), by=table.gm).text


def test_a_voyage_takes_the_crew_and_stowed_craft_and_leaves_the_rest(table, worlds, ship):
    shuttle, van = a_ship(table, FIGHTER), a_ship(table, VAN)
    stow(shuttle, ship)
    Ship.objects.update(world=None)  # As migrated ships are.
    transfers = table.campaign.transfers.count()
    voyage = fly(table, ship, worlds.far)
    assert where(table, ship, shuttle, van) == ["Far", "Far", "Far", "Home"]
    assert voyage_lines(ship) == ["Arrived at Far from Home: 5 light years."]
    assert table.campaign.transfers.count() == transfers
    stow(shuttle, None)
    assert where(table, shuttle) == ["Far", "Far"]
    voyages.undo(voyage=voyage, by=table.gm)
    assert where(table, ship, shuttle, van) == ["Home"] * 4
    assert voyage_lines(ship) == voyage_lines(shuttle) == voyage_lines(van) == []


def test_travel_here_brings_the_craft_that_are_with_the_crew(table, worlds, ship):
    waiting, elsewhere = a_ship(table, FIGHTER), a_ship(table, FIGHTER)
    voyages.place(ship=waiting, world=worlds.far, by=table.gm)
    voyages.place(ship=elsewhere, world=worlds.near, by=table.gm)
    travelling.travel(world=worlds.far, by=table.gm)
    bought_since = a_ship(table, VAN)
    fleet = ship, waiting, elsewhere, bought_since
    assert where(table, *fleet) == ["Far", "Far", "Far", "Near", "Far"]
    travelling.travel(world=worlds.home, by=table.gm)
    assert where(table, *fleet) == ["Home", "Home", "Home", "Near", "Home"]
    undo_last_leg(table)
    undo_last_leg(table)
    assert where(table, *fleet) == ["Home", "Home", "Far", "Near", "Home"]


def test_undoing_a_leg_from_before_voyages_strands_nothing(table, worlds):
    table.campaign.legs.create(world=worlds.far)
    ship = a_ship(table, FIGHTER)
    undo_last_leg(table)
    assert where(table, ship) == ["Home", "Home"]


def test_a_ship_away_from_the_crew_flies_alone(table, worlds, ship):
    with_crew = fly(table, ship, worlds.far)
    travelling.travel(world=worlds.near, by=table.gm)
    voyages.place(ship=ship, world=worlds.home, by=table.gm)
    first, second = fly(table, ship, worlds.far), fly(table, ship, worlds.near)
    assert where(table, ship) == ["Near", "Near"]
    assert table.campaign.legs.count() == 3
    for earlier in (with_crew, first):
        with pytest.raises(Conflict, match="moved on"):
            voyages.undo(voyage=earlier, by=table.gm)
    voyages.undo(voyage=second, by=table.gm)
    voyages.undo(voyage=first, by=table.gm)
    assert where(table, ship) == ["Near", "Home"]


def test_a_voyage_is_not_undone_from_under_a_later_one(table, worlds, ship):
    first = fly(table, ship, worlds.far)
    voyages.place(ship=ship, world=worlds.near, by=table.gm)
    fly(table, ship, worlds.home)
    with pytest.raises(Conflict, match="Undo that voyage first"):
        voyages.undo(voyage=first, by=table.gm)


def test_a_first_arrival_is_free_and_needs_no_drive(table, worlds):
    undo_last_leg(table)
    charge_for_fuel(table)
    hopper = a_ship(table, FIGHTER)
    voyage = fly(table, hopper, worlds.hidden)
    assert (voyage.light_years, voyage.is_overruled, voyage.charges.count()) == (None, False, 0)
    assert where(table, hopper) == ["Hidden", "Hidden"]
    assert fresh(worlds.hidden).is_revealed


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"goods": WARP_FRIGATE | {"options": {}}}, "has no Warp Drive"),
        ({"goods": WARP_FRIGATE | {"options": {"warp-drive": 1, "slower": 3}}}, "is stationary"),
        ({"wear": {"hyperdrive-damaged": 1}}, "damaged hyperdrive"),
        ({"wear": {"engine-destroyed": 1}}, "destroyed engine"),
        ({"wear": {"engine-damaged": 3}}, "is stationary"),
        ({"wear": {"power-out": 1}}, "no power"),
        ({"wear": {"hit-points": 18}}, "is disabled"),  # All that a frigate has.
    ],
)
def test_only_a_gm_overrules_a_drive_that_cannot_make_it(table, worlds, ship, change, why):
    proposal = voyages.set_out(ship=ship, to=worlds.far, by=table.ann).voyage
    Item.objects.filter(pk=ship.pk).update(**change)
    for member in (table.ann, table.gm):
        with pytest.raises(Conflict, match=why):
            voyages.set_out(ship=ship, to=worlds.far, by=member)
    with pytest.raises(PermissionDenied):
        voyages.set_out(ship=ship, to=worlds.far, by=table.ann, overrule=True)
    with pytest.raises(Conflict, match=why):
        voyages.confirm(voyage=proposal, by=table.gm)
    voyages.confirm(voyage=proposal, by=table.gm, overrule=True)
    assert voyage_lines(ship)[0].endswith("5 light years, with the drive overruled.")


def test_a_battered_ship_can_still_make_it(table, worlds, ship):
    Item.objects.filter(pk=ship.pk).update(wear={"hit-points": 17, "engine-damaged": 2})
    assert not fly(table, ship, worlds.far).is_overruled


@pytest.mark.parametrize(
    ("change", "why"),
    [({"wrecked": True}, "a wreck"), ({"pawned_for": 1}, "in pawn"), ({"goods": VAN}, "a vehicle")],
)
def test_some_craft_cannot_go_even_at_a_gms_word(table, worlds, ship, change, why):
    Item.objects.filter(pk=ship.pk).update(**change)
    with pytest.raises(Conflict, match=why):
        fly(table, ship, worlds.far, overrule=True)


def test_a_stowed_or_fighting_ship_goes_nowhere(table, worlds, ship):
    stow(shuttle := a_ship(table, FIGHTER), ship)
    with pytest.raises(Conflict, match="stowed aboard Penny"):
        fly(table, shuttle, worlds.far, overrule=True)
    with pytest.raises(Conflict, match="goes where that goes"):
        voyages.place(ship=shuttle, world=worlds.far, by=table.gm)
    fight = tracker.prepare(kind=Fight, name="Ambush", by=table.gm)
    for move, answers in (("add-enemies", {}), ("launch", {"item": ship.pk}), ("start", {})):
        tracker.make_move(combat=fight, move=move, answers=answers, by=table.gm)
    with pytest.raises(Conflict, match="Penny is in a fight"):
        fly(table, ship, worlds.far, overrule=True)


def test_the_house_rule_is_off_until_it_is_switched_on(table, worlds, ship):
    voyages.set_rates(fuel=gp(3), by=table.gm)
    trip = Trip(table.campaign, worlds.far, ship)
    assert (trip.running_cost.value, trip.days) == (0, 0)


def test_fuel_and_upkeep_are_shared_and_come_back_with_galaxys_undo(table, worlds, ship):
    charge_for_fuel(table, fuel=3, upkeep=10, days=Decimal("0.5"))
    table.grant(None, coins=50)
    with pytest.raises(Conflict, match="gone up to 100 gp"):  # 3 * 5 * 4, and 10 * 4.
        fly(table, ship, worlds.far, at_most=gp(99))
    with pytest.raises(Conflict, match="The crew purse is 50 gp short"):
        fly(table, ship, worlds.far)
    voyage = fly(table, ship, worlds.far, payers=[table.ace, table.bolt, None])
    assert (purse(table.ace), purse(table.bolt), table.crew_purse) == (716.66, 716.67, 16.67)
    assert "5 light years in 3 days. Paid: 33.34 gp from Ace" in voyage_lines(ship)[0]
    assert "Ace got 33.34 gp back" in undo_last_leg(table)
    assert (purse(table.ace), purse(table.bolt), table.crew_purse) == (750, 750, 50)
    with pytest.raises(Conflict, match="already undone"):
        voyages.undo(voyage=voyage, by=table.gm)
    assert table.is_balanced


def test_a_free_proposal_is_not_charged_for_once_the_rule_is_on(table, worlds, ship):
    proposal = voyages.set_out(ship=ship, to=worlds.far, by=table.ann).voyage
    charge_for_fuel(table)
    with pytest.raises(Conflict, match="was to be free"):
        voyages.confirm(voyage=proposal, by=table.gm)


def test_a_proposal_outlives_its_ship_only_to_say_so(table, worlds, ship):
    proposal = voyages.set_out(ship=ship, to=worlds.far, by=table.ann).voyage
    ship.item.delete()
    with pytest.raises(Conflict, match="no longer has that ship"):
        voyages.confirm(voyage=proposal, by=table.gm)


def test_a_ship_is_never_at_a_hidden_world(table, worlds, ship):
    voyages.place(ship=ship, world=worlds.hidden, by=table.gm)
    assert fresh(worlds.hidden).is_revealed
    with pytest.raises(Conflict, match="Penny is at Hidden"):
        charting.hide(world=worlds.hidden, by=table.gm)
    alone = fly(table, ship, worlds.far)
    charting.hide(world=worlds.hidden, by=table.gm)
    assert alone not in table.campaign.voyages.seen_by(table.ann)
    voyages.undo(voyage=alone, by=table.gm)
    assert fresh(worlds.hidden).is_revealed


def test_hiding_a_world_declines_the_proposal_to_go_there(table, worlds, ship):
    proposal = voyages.set_out(ship=ship, to=worlds.far, by=table.ann).voyage
    charting.hide(world=worlds.far, by=table.gm)
    assert fresh(proposal).state == "declined"
    assert proposal not in table.campaign.voyages.seen_by(table.ann)


def test_a_ship_whose_world_is_deleted_is_with_the_crew(table, worlds, ship):
    charge_for_fuel(table)
    fly(table, ship, worlds.far, payers=[table.ace])
    voyages.place(ship=ship, world=worlds.near, by=table.gm)
    assert "wherever the crew is: Penny." in deletion.question(worlds.near)
    assert "is not returned" in deletion.question(worlds.far)
    charting.delete(place=worlds.near, by=table.gm)
    assert where(table, ship) == ["Far", "Far"]
    charting.delete(place=worlds.far.sector, by=table.gm)
    assert where(table, ship) == ["None", "None"]
    assert purse(table.ace) == 650
    assert table.is_balanced
