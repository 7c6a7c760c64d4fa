"""Proposing, confirming and undoing voyages, and a GM's say over where a ship is."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone

from campaign.characters.models import Character
from campaign.crews.lock import locked
from campaign.crews.models import Activity, Member
from campaign.crews.news import log, notify, withdraw
from campaign.galaxy.models import World
from campaign.galaxy.services import travelling
from campaign.market.services.shop import require_price
from campaign.starships.models import Charge, Ship, Voyage
from campaign.starships.selectors.places import last_voyage, world_of
from campaign.starships.selectors.trips import Trip, rates_of, trip_of, why_stale
from campaign.starships.services import moving, voyage_payments
from rules.errors import Conflict, Fault, Invalid
from rules.machinations.house_rules import RUNNING_COSTS
from rules.wording import counted

MOST_TICKETS = 200


class Ticket(NamedTuple):
    """Passage for a character or, with no traveller, a companion. With no payer, the crew pays."""

    traveller: Character | None
    berth: str
    payer: Character | None
    at_most: int | None = None


class Outcome(NamedTuple):
    voyage: Voyage
    text: str
    """What happened, as the campaign's log tells it."""


def place(*, ship: Ship, world: World | None, by: Member) -> None:
    """Set where a ship is, which reveals that world. With None, it is wherever the crew is."""
    by.require_gm()
    with locked(by.campaign, ship, world):
        if world == world_of(ship):
            return
        if ship.item.aboard:
            raise Conflict(f"{ship} is aboard {ship.item.aboard}, and goes where that goes.")
        moving.move(ship, world, f"Moved to {world or 'where the crew is'}.", by)


def set_out(
    *,
    to: World,
    by: Member,
    ship: Ship | None = None,
    tickets: Sequence[Ticket] = (),
    payers: Sequence[Character | None] = (None,),
    at_most: int | None = None,
    overrule: bool = False,
) -> Outcome:
    """Make a voyage at once for a GM, and propose it for a player, in place of their last one.

    With a ship, the `payers` share any fuel and upkeep, of `at_most` in all. Without one, the
    `tickets` are bought. Nothing is paid until a GM agrees, so a player may name any purse.
    """
    if overrule:
        by.require_gm()
    people = [*payers, *(each.traveller for each in tickets), *(each.payer for each in tickets)]
    with locked(by.campaign, to, ship, *people) as campaign:
        if not (to.is_revealed or by.is_gm):
            raise Invalid(Fault("to", "There is no such world."))
        trip = Trip(campaign, to, ship)
        if trip.obstacle:
            raise Conflict(trip.obstacle)
        _require_drive(trip, by, overrule)
        charges = _shares(trip, payers, at_most) if ship else _fares(trip, tickets)
        if why := trip.why_unpayable(charges):
            raise Conflict(why)
        if campaign.voyages.proposed().filter(by=by).update(state=Voyage.State.WITHDRAWN):
            _withdraw_notices(by)
        voyage = campaign.voyages.create(
            way=Voyage.Way.SHIP if ship else Voyage.Way.PASSAGE,
            ship=ship,
            origin=trip.origin,
            to=to,
            takes_crew=trip.takes_crew,
            light_years=trip.light_years,
            days=trip.days,
            by=by,
        )
        for charge, price in zip(charges, trip.prices(charges), strict=True):
            charge.voyage = voyage
            charge.amount = price
        Charge.objects.bulk_create(charges)
        if by.is_gm:
            return _make(voyage, trip, charges, by)
        said = f"{by} proposes a voyage to {to}{f' in {ship}' if ship else ''}."
        for gm in campaign.members.gms():
            notify(gm.pk, said, reverse("galaxy", args=[campaign.pk]))
        return Outcome(voyage, log(campaign, said, by).text)


def _withdraw_notices(proposer: Member) -> None:
    """Stop telling the GMs of a member's proposal, which no longer waits for them."""
    galaxy = reverse("galaxy", args=[proposer.campaign_id])
    withdraw(proposer.campaign_id, galaxy, f"{proposer} proposes a voyage")


def confirm(*, voyage: Voyage, by: Member, overrule: bool = False) -> Outcome:
    """Make a proposed voyage, for no more than each purse was to pay."""
    by.require_gm()
    with locked(by.campaign, voyage):
        _require_state(voyage, Voyage.State.PROPOSED)
        trip = trip_of(voyage)
        charges = list(voyage.charges.all())
        if why := why_stale(voyage, trip, charges):
            raise Conflict(f"{why} Nothing was paid.")
        _require_drive(trip, by, overrule)
        outcome = _make(voyage, trip, charges, by)
        _withdraw_notices(voyage.by)
        if voyage.by_id != by.pk:
            notify(voyage.by_id, outcome.text, voyage.to.get_absolute_url())
        return outcome


def decline(*, voyage: Voyage, by: Member) -> Activity:
    """Turn a proposal down as a GM, or withdraw one's own."""
    is_own = voyage.by_id == by.pk
    if not is_own:
        by.require_gm()
    with locked(by.campaign, voyage) as campaign:
        _require_state(voyage, Voyage.State.PROPOSED)
        voyage.state = Voyage.State.WITHDRAWN if is_own else Voyage.State.DECLINED
        voyage.save()
        _withdraw_notices(voyage.by)
        said = f"{by} has {voyage.state} {voyage}."
        if not is_own:
            notify(voyage.by_id, said, reverse("galaxy", args=[campaign.pk]))
        return log(campaign, said, by)


def undo(*, voyage: Voyage, by: Member) -> Activity:
    """Take back the crew's last voyage, or the last that a ship flew alone, and refund it."""
    by.require_gm()
    with locked(by.campaign, voyage) as campaign:
        _require_state(voyage, Voyage.State.MADE)
        if voyage.leg:
            logged = travelling.take_back(leg=voyage.leg, by=by)
            voyage.refresh_from_db()
            return logged
        ship = voyage.ship
        if not ship or ship.item.aboard or last_voyage(ship) != voyage:
            raise Conflict("That ship has moved on since. Only its last voyage can be undone.")
        moving.put(ship, voyage.origin, by)
        said = [f"{ship}’s voyage to {voyage.to} is undone.", *erase(voyage, by)]
        return log(campaign, " ".join(said), by)


def erase(voyage: Voyage, by: Member) -> list[str]:
    """Mark a voyage as undone, take it out of the ships' logs, and refund it.

    Return sentences on the money. Call inside locked().
    """
    voyage.lines.all().delete()
    voyage.state = Voyage.State.UNDONE
    voyage.save()
    return voyage_payments.give_back(voyage, by)


def set_rates(*, by: Member, **figures: int | Decimal) -> Activity:
    """Change some of the house rule's figures: `fuel`, `upkeep` and `days`."""
    by.require_gm()
    with locked(by.campaign) as campaign:
        rates = rates_of(campaign)
        for name, figure in figures.items():
            setattr(rates, name, figure)
        rates.save()
        return log(
            campaign,
            f"{RUNNING_COSTS.name}: {campaign.money(rates.fuel)} a light year and "
            f"{campaign.money(rates.upkeep)} a voyage, times the ship’s Scale. "
            f"Days per light year: {rates.days.normalize():f}.",
            by,
        )


def _require_state(voyage: Voyage, state: Voyage.State) -> None:
    if voyage.state != state:
        how = "is only" if voyage.state == Voyage.State.PROPOSED else "was already"
        raise Conflict(f"The voyage to {voyage.to} {how} {voyage.state}.")


def _require_drive(trip: Trip, by: Member, overrule: bool) -> None:
    if trip.drive_fault and not overrule:
        way_out = "Overrule that to go anyway." if by.is_gm else "It cannot make the voyage."
        raise Conflict(f"{trip.drive_fault} {way_out}")


def _shares(trip: Trip, payers: Sequence[Character | None], at_most: int | None) -> list[Charge]:
    """Return an unsaved charge for each payer of a ship's fuel and upkeep, if that costs any."""
    if not (cost := trip.running_cost.value):
        return []
    require_price(trip.campaign, cost, at_most)
    if not payers:
        raise Invalid(Fault("payers", "Choose who pays for the fuel and upkeep."))
    return [Charge(payer=payer, amount=cost) for payer in dict.fromkeys(payers)]


def _fares(trip: Trip, tickets: Sequence[Ticket]) -> list[Charge]:
    """Return an unsaved charge for each ticket. A trip that has no fares needs none."""
    if not trip.fares:
        return []
    if not 1 <= len(tickets) <= MOST_TICKETS:
        raise Invalid(Fault("tickets", f"Choose who travels: from 1 to {MOST_TICKETS} people."))
    named = [each.traveller for each in tickets if each.traveller]
    if len(named) != len(set(named)):
        raise Invalid(Fault("tickets", "Nobody needs two tickets."))
    charges = []
    for traveller, berth, payer, at_most in tickets:
        if berth not in trip.fares:
            raise Invalid(Fault("tickets", f"The classes on sale are: {', '.join(trip.fares)}."))
        most = trip.fares[berth].price if at_most is None else at_most
        charges.append(Charge(traveller=traveller, berth=berth, payer=payer, amount=most))
    return charges


def _make(voyage: Voyage, trip: Trip, charges: Sequence[Charge], by: Member) -> Outcome:
    """Take the money, and move the ship and the crew. The trip has been checked."""
    # All of this is read before the crew moves, which changes its place and the market's prices.
    staying = trip.left_behind
    voyage.light_years = trip.light_years
    voyage.days = trip.days
    voyage.is_overruled = bool(trip.drive_fault)
    paid = voyage_payments.collect(voyage, charges, trip.prices(charges), by)
    course = " ".join(filter(None, [_course(voyage), paid]))
    lines = []
    for ship in staying:
        text = f"Stayed at {voyage.origin} when the crew left for {voyage.to}."
        lines += moving.move(ship, voyage.origin, text, by)
    if voyage.takes_crew:
        voyage.leg = travelling.arrive(world=voyage.to, by=by)
    if voyage.ship:
        lines += moving.move(voyage.ship, voyage.to, f"Arrived {course}", by)
    voyage.state = Voyage.State.MADE
    voyage.at = timezone.now()
    voyage.save()
    voyage.lines.set(lines)
    who = "The crew"
    if voyage.ship:
        who = f"The crew, in {voyage.ship}," if voyage.takes_crew else str(voyage.ship)
    said = f"{who} has arrived {course}"
    if staying:
        said += f" Left at {voyage.origin}: {', '.join(map(str, staying))}."
    return Outcome(voyage, log(by.campaign, said, by).text)


def _course(voyage: Voyage) -> str:
    """Return the end of a sentence on an arrival, such as "at Kelax from Vool: 5 light years."."""
    said = f"at {voyage.to}"
    if voyage.light_years:
        said += f" from {voyage.origin}: {counted(voyage.light_years, 'light year')}"
    if voyage.days:
        said += f" in {counted(voyage.days, 'day')}"
    if voyage.is_overruled:
        said += ", with the drive overruled"
    return f"{said}."
