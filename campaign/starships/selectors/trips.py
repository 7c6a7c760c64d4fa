"""What a voyage would involve if it were made now: its distance, its cost and what stops it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil

from campaign.characters import hooks
from campaign.characters.models import Character
from campaign.characters.services.health import is_fighting
from campaign.crews.models import Campaign, Member
from campaign.galaxy.models import World
from campaign.galaxy.selectors.journeys import Fare, TicketOffice, location, sells_passage
from campaign.market.services.purses import purse_of
from campaign.starships.models import Cargo, Charge, Passengers, Ship, Voyage, VoyageRates
from campaign.starships.selectors.hold import Hold
from campaign.starships.selectors.places import ships_at, stowed_in, world_of
from rules.errors import Conflict
from rules.explained import Explained
from rules.machinations.equipment import travel
from rules.machinations.house_rules import RUNNING_COSTS


def offers_house_rule(campaign: Campaign) -> bool:
    """Say whether the campaign's game has the house rule for fuel, upkeep and travel time."""
    return RUNNING_COSTS.key in campaign.rules.house_rules


def rates_of(campaign: Campaign) -> VoyageRates:
    """Return the GM's figures for the house rule, or the defaults, whether or not it is on."""
    return VoyageRates.objects.filter(campaign=campaign).first() or VoyageRates(campaign=campaign)


def why_grounded(ship: Ship) -> str:
    """Return why a craft can make no voyage even at a GM's word, or "" if nothing stops it."""
    if not ship.sheet.is_ship:
        return f"{ship} is a vehicle. It travels between worlds only aboard a ship."
    try:
        ship.require_in_service()
    except Conflict as refusal:
        return str(refusal)
    if ship.item.aboard:
        return f"{ship} is stowed aboard {ship.item.aboard}. Unload it first."
    if hooks.fights.is_in_running_fight(ship.campaign, "item", ship.pk):
        return f"{ship} is in a fight. Finish that first."
    return ""


def drive_fault(ship: Ship) -> str:
    """Return why a ship's drive cannot make a voyage, or "" if it can. A GM may overrule this."""
    fault = travel.drive_fault(ship.sheet, ship.hull.current)
    return f"{ship} {fault}." if fault else ""


def deliveries(hold: Hold, member: Member) -> dict[World, list[Cargo | Passengers]]:
    """Return what is in a hold and the craft inside it, by each destination this member knows."""
    inside = [] if hold.ship.item.aboard_id else [*hold.craft, *stowed_in(hold.craft)]
    cargo = Cargo.objects.filter(ship__in=inside).select_related("destination__sector")
    people = Passengers.objects.filter(ship__in=inside).select_related("destination__sector")
    lots = [each for each in (*hold.cargo, *cargo) if each.kilograms]
    loads: list[Cargo | Passengers] = [*lots, *hold.passengers, *people]
    found: dict[World, list[Cargo | Passengers]] = {}
    for load in loads:
        if world := load.destination_for(member):
            found.setdefault(world, []).append(load)
    return found


@dataclass(frozen=True)
class Trip:
    """A possible voyage, as things stand now. With no ship, the crew travels as passengers."""

    campaign: Campaign
    to: World
    ship: Ship | None = None

    @cached_property
    def origin(self) -> World | None:
        return world_of(self.ship) if self.ship else location(self.campaign)

    @cached_property
    def takes_crew(self) -> bool:
        """Whether the crew goes. A ship that is at another world than the crew flies alone."""
        crew_at = location(self.campaign)
        return crew_at is None or crew_at == self.origin

    @cached_property
    def light_years(self) -> int | None:
        """Its length. A first arrival has none, so it costs nothing and needs no drive."""
        return self.origin.light_years_to(self.to) if self.origin else None

    @cached_property
    def _rates(self) -> VoyageRates | None:
        """What the voyage costs to run, if that house rule is on and it goes anywhere."""
        is_on = RUNNING_COSTS.key in self.campaign.house_rules
        return rates_of(self.campaign) if is_on and self.light_years else None

    @property
    def days(self) -> int:
        """How long it takes by the house rule, or 0 while that is off."""
        return ceil(self._rates.days * (self.light_years or 0)) if self._rates else 0

    @cached_property
    def running_cost(self) -> Explained:
        """The ship's fuel and upkeep by the house rule, which come to 0 while that is off."""
        if not (self.ship and self._rates):
            return Explained(())
        return travel.running_cost(
            scale=self.ship.sheet.hull.scale,
            light_years=self.light_years or 0,
            fuel=self._rates.fuel,
            upkeep=self._rates.upkeep,
        )

    @cached_property
    def fares(self) -> dict[str, Fare]:
        """One person's fare in each class of passage, by its key, cheapest first."""
        fares = [] if self.ship else TicketOffice(self.campaign).fares(self.light_years)
        return {fare.listing.entry.key: fare for fare in fares}

    @cached_property
    def left_behind(self) -> list[Ship]:
        """The craft that are with the crew now, and would not go."""
        if not (self.origin and self.takes_crew):
            return []
        return [each for each in ships_at(self.campaign, self.origin) if each != self.ship]

    @cached_property
    def drive_fault(self) -> str:
        return drive_fault(self.ship) if self.ship and self.origin else ""

    @cached_property
    def obstacle(self) -> str:
        """Why nobody can make this voyage now, apart from the drive and the money."""
        if self.origin == self.to:
            return f"{self.ship or 'The crew'} is already at {self.to}."
        if self.ship:
            return why_grounded(self.ship)
        if self.origin and not self.fares and sells_passage(self.campaign):
            return "Nobody here sells passage at the moment."
        return ""

    def prices(self, charges: Sequence[Charge]) -> list[int]:
        """Return what each charge comes to today: its fare, or an even share of the ship's cost."""
        if self.ship:
            share, left_over = divmod(self.running_cost.value, len(charges) or 1)
            return [share + 1 if at < left_over else share for at in range(len(charges))]
        return [self.fares[charge.berth].price for charge in charges]

    def why_unpayable(self, charges: Sequence[Charge]) -> str:
        """Return why these charges cannot be paid now, or "" if they can.

        Each one's `amount` is the most that was agreed.
        """
        money = self.campaign.money
        if not charges and (self.running_cost.value or self.fares):
            return "It was to be free, but now has a price."
        for charge in charges:
            if not self.ship and charge.berth not in self.fares:
                return f"Nobody sells {charge.berth} passage at the moment."
            for person in (charge.traveller, charge.payer):
                if person and not person.is_active:
                    return f"{person} is {person.status}."
            if charge.traveller and is_fighting(charge.traveller):
                return f"{charge.traveller} is in a fight. Finish that first."
        owed: Counter[Character | None] = Counter()
        for charge, price in zip(charges, self.prices(charges), strict=True):
            if price > charge.amount:
                return (
                    f"{charge}: the price has gone up to {money(price)}, "
                    f"from {money(charge.amount)}."
                )
            owed[charge.payer] += price
        short = []
        for payer, amount in owed.items():
            purse = purse_of(self.campaign, payer)
            purse.refresh_from_db(fields=["balance"])
            if purse.balance < amount:
                short.append(f"{purse} is {money(amount - purse.balance)} short.")
        return " ".join(short)


def trip_of(voyage: Voyage) -> Trip:
    """Return a proposal's voyage as it would be made now."""
    return Trip(voyage.campaign, voyage.to, voyage.ship)


def why_stale(voyage: Voyage, trip: Trip, charges: Sequence[Charge]) -> str:
    """Return why a proposal cannot be confirmed as it stands, or "" if it can."""
    if voyage.way == Voyage.Way.SHIP and not voyage.ship:
        return "The crew no longer has that ship."
    if trip.origin != voyage.origin or trip.takes_crew != voyage.takes_crew:
        mover = voyage.ship if voyage.ship and trip.origin != voyage.origin else "The crew"
        return f"{mover} has moved since this was proposed."
    return trip.obstacle or trip.why_unpayable(charges)
