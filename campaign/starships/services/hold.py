"""Loading and unloading a ship. What does not fit is refused, unless a GM says `overrule`."""

from typing import Any

from campaign.characters.services.health import require_free_to_act, require_out_of_the_fight
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.market.models import Item
from campaign.starships.models import Cargo, LogLine, Passengers, Ship, is_craft
from campaign.starships.selectors.hold import Hold, Space
from campaign.starships.selectors.places import carrier_of, world_of
from campaign.starships.services.log import record
from rules.errors import Conflict
from rules.machinations.equipment.capacity import bay_spaces_taken_by

MOST_LOTS = 500
MOST_PARTIES = 100


def load_cargo(*, ship: Ship, by: Member, overrule: bool = False, **fields: Any) -> Cargo:
    """Put a new lot, with these fields, in a ship's hold."""
    with locked(by.campaign, ship) as campaign:
        if campaign.cargo.count() >= MOST_LOTS:
            raise Conflict(f"A campaign has at most {MOST_LOTS} lots of cargo.")
        lot = Cargo(campaign=campaign, **fields)
        _put_aboard(lot, ship, by, overrule)
        return lot


def edit_cargo(*, lot: Cargo, by: Member, overrule: bool = False, **changes: Any) -> Cargo:
    """Change a lot's fields. A new `ship` moves it there or, if that is None, ashore."""
    with locked(by.campaign, lot):
        _require_control(lot, by)
        ship = changes.pop("ship", lot.ship)
        added = changes.get("kilograms", 0) - lot.kilograms
        for name, value in changes.items():
            setattr(lot, name, value)
        if ship != lot.ship:
            _move_cargo(lot, ship, by, overrule)
        elif ship and added > 0:
            lot.is_overruled |= _make_room(ship, Hold(ship).tons, added, by, overrule)
        lot.save()
        return lot


def _put_aboard(lot: Cargo, ship: Ship, by: Member, overrule: bool) -> None:
    lot.is_overruled = _make_room(ship, Hold(ship).tons, lot.kilograms, by, overrule)
    lot.ship = ship
    lot.save()
    record(ship, LogLine.Kind.CARGO, f"Loaded {lot}.", by)


def _move_cargo(lot: Cargo, to: Ship | None, by: Member, overrule: bool) -> None:
    if lot.ship:
        _require_together(lot.ship, to, by)
        where = f"to {to}" if to else "ashore"
        record(lot.ship, LogLine.Kind.CARGO, f"Moved {lot} {where}.", by)
    if to:
        _put_aboard(lot, to, by, overrule)
    else:
        lot.ship = None
        lot.is_overruled = False
        lot.save()


def book_passengers(*, ship: Ship, by: Member, overrule: bool = False, **fields: Any) -> Passengers:
    """Give berths to a party of passengers, with these fields."""
    with locked(by.campaign, ship):
        party = Passengers(**fields)
        _board(party, ship, by, overrule)
        return party


def _board(party: Passengers, ship: Ship, by: Member, overrule: bool) -> None:
    """Put a party of passengers in a ship's berths, or refuse if there is no room."""
    if ship.passengers.count() >= MOST_PARTIES:
        raise Conflict(f"A craft has at most {MOST_PARTIES} parties of passengers.")
    party.is_overruled = _make_room(ship, Hold(ship).berths, party.count, by, overrule)
    party.ship = ship
    party.save()
    record(ship, LogLine.Kind.CARGO, f"{party} came aboard.", by)


def hand_over(*, load: Cargo | Passengers, by: Member, is_delivery: bool = False) -> str:
    """Deliver or be rid of a lot or a party for good, and return what the log says of it.

    A delivery is refused anywhere but at its destination.
    """
    with locked(by.campaign, load):
        _require_control(load, by)
        ship = load.ship
        world = world_of(ship) if ship else None
        has_arrived = world and world == load.destination
        if is_delivery and not has_arrived:
            raise Conflict(f"{load.name} is no longer at its destination.")
        place = f" at {world}" if world else ""
        if isinstance(load, Passengers):
            said = f"{load} left the ship{place}."
        elif not load.kilograms:
            said = f"Wrote off {load.name}."
        else:
            verb = "Delivered" if has_arrived else "Unloaded"
            said = f"{verb} {load}{place}."
        if ship:
            record(ship, LogLine.Kind.CARGO, said, by)
        load.delete()
        return said


def stow(*, item: Item, ship: Ship | None, by: Member, overrule: bool = False) -> None:
    """Put gear or a craft aboard a ship or, with no ship, take it off. It stays its holder's."""
    with locked(by.campaign, item, ship):
        item.require_control(by)
        item.require_at_hand()
        require_free_to_act(item.holder, by)
        require_out_of_the_fight(item, by)
        _stow(item, ship, by, overrule)


def _stow(item: Item, ship: Ship | None, by: Member, overrule: bool) -> None:
    """Put an item aboard a ship or, with none, take it off."""
    if ship and item.aboard_id == ship.pk:
        raise Conflict(f"{item} is already aboard.")
    if ship:
        ship.require_in_service()
    if is_craft(item.goods):
        _dock(item.ship, ship, by, overrule)
    item.aboard = ship.item if ship else None
    item.equipped = False
    item.save()


def _dock(craft: Ship, ship: Ship | None, by: Member, overrule: bool) -> None:
    """Find a craft its bay spaces or, with no ship, leave it where its carrier is."""
    craft.is_overruled = False
    if ship:
        if craft.sheet.hull.scale >= ship.sheet.hull.scale:
            raise Conflict("A craft fits only inside one of a larger Scale.")
        _require_together(craft, ship, by)
        spaces = bay_spaces_taken_by(craft.sheet)
        craft.is_overruled = _make_room(ship, Hold(ship).bay, spaces, by, overrule)
    craft.world = carrier_of(ship or craft).world
    craft.save()


def empty(*, ship: Ship, to: Ship | None, by: Member, overrule: bool = False) -> str:
    """Move all that a ship carries to another or, with none, ashore. Return what its log says."""
    with locked(by.campaign, ship, to):
        ship.item.require_control(by)
        require_out_of_the_fight(ship, by)
        hold = Hold(ship)
        if to == ship or not hold.contents:
            raise Conflict(f"There is nothing to move off {ship}.")
        _require_together(ship, to, by)
        for lot in hold.cargo:
            if lot.kilograms:
                _move_cargo(lot, to, by, overrule)
        for party in hold.passengers:
            if to:
                _board(party, to, by, overrule)
            else:
                party.delete()
        for item in hold.items:
            require_out_of_the_fight(item, by)
            _stow(item, None if to and to.pk == item.pk else to, by, overrule)
        said = f"Everything aboard {ship} went {f'to {to}' if to else 'ashore'}."
        return record(ship, LogLine.Kind.CARGO, said, by).text


def set_berths(*, ship: Ship, berths: int | None, by: Member) -> None:
    """Give a ship the GM's number of berths or, with None, the house rule's. Nobody is put off."""
    by.require_gm()
    with locked(by.campaign, ship):
        ship.berths = berths
        ship.save()
        space = Hold(ship).berths
        if space.not_overruled > space.capacity:
            ship.passengers.update(is_overruled=True)


def _make_room(ship: Ship, space: Space, wanted: int, by: Member, overrule: bool) -> bool:
    """Refuse an amount that does not fit, with the figures. Return whether a GM overruled that."""
    ship.require_in_service()
    require_out_of_the_fight(ship, by)
    if overrule:
        by.require_gm()
    if wanted > space.free and not overrule:
        who = "You" if by.is_gm else f"Only {by.campaign.rules.gm}"
        raise Conflict(
            f"That needs {space.in_words(wanted)}, but {ship} has {space.in_words(space.free)} "
            f"free, with {space} in use. {who} can overrule that."
        )
    return wanted > space.free


def _require_control(load: Cargo | Passengers, by: Member) -> None:
    """Refuse a player who would move another character's lot, or anything in mid-fight."""
    if isinstance(load, Cargo) and load.keeper:
        load.keeper.require_control(by)
    if load.ship:
        require_out_of_the_fight(load.ship, by)


def _require_together(one: Ship, other: Ship | None, by: Member) -> None:
    """Refuse a player who would move something between ships that are at different worlds."""
    if other and not by.is_gm and world_of(one) != world_of(other):
        raise Conflict(f"{one} and {other} are not at the same world.")
