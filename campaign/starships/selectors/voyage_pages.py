"""What the pages about voyages show: the map to pick from, and the proposals that are waiting."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse

from campaign.core.prepared import prepared
from campaign.crews.models import Campaign, Member
from campaign.galaxy.models import Sector
from campaign.galaxy.selectors import journeys
from campaign.galaxy.selectors.starmap import StarMap
from campaign.starships.models import Charge, Ship, Voyage
from campaign.starships.selectors import trips
from campaign.starships.selectors.hold import Hold
from campaign.starships.selectors.places import carrier_of, last_voyage
from rules.machinations.house_rules import RUNNING_COSTS
from rules.parsing import Json

NO_SHIP = "none"
"""In the planner's address, in place of a ship's id."""


def planner_url(me: Member, ship: Ship | None, **query: object) -> str:
    """Return the address of the page that plans a voyage in this ship, or without one."""
    asked = {"ship": ship.pk if ship else NO_SHIP, **query}
    return reverse("plan-voyage", args=[me.campaign_id], query=asked)


def picker_context(me: Member, hold: Hold | None, sector: Sector | None = None) -> Json:
    """Return the context of `voyages/picker.html`, for the ship with this hold or for none.

    By default it shows the sector where the voyage begins.
    """
    campaign = me.campaign
    ship = hold.ship if hold else None
    route = journeys.route(campaign)
    here = route[-1].leg.world if route else None
    origin = (carrier_of(ship).world if ship else None) or here
    sector = sector or (origin.sector if origin else next(iter(_first_sector(campaign)), None))
    if not sector:
        return {"origin": None, "map": None}
    starmap = StarMap(sector, me, route)
    bound = trips.deliveries(hold, me) if hold else {}
    destinations = [
        (world, origin.light_years_to(world) if origin else None, bound.get(world, []))
        for world in dict.fromkeys([*bound, *starmap.worlds])
        if world != origin
    ]
    return {
        "origin": origin,
        "here": here,
        "sector": sector,
        "sectors": starmap.sector_labels,
        "map": starmap,
        "pick": planner_url(me, ship, to=""),
        "browse": planner_url(me, ship, sector=""),
        "destinations": sorted(destinations, key=lambda each: (not each[2], each[1] or 0)),
        "due_here": bound.get(origin, []) if origin else [],
    }


@prepared
def _first_sector(campaign: Campaign) -> QuerySet[Sector]:
    return campaign.sectors.all()[:1]


def tab_context(me: Member, hold: Hold, has_moved: bool) -> Json:
    """Return the context of a ship's Voyage tab. Only one that `has_moved` has a voyage to undo."""
    campaign = me.campaign
    ship = hold.ship
    last = last_voyage(ship) if me.is_gm and has_moved else None
    can_undo = last and last.ship == ship and last.leg in (None, journeys.last_leg(campaign))
    return picker_context(me, hold) | {
        "grounded": trips.why_grounded(ship),
        "drive_fault": trips.drive_fault(ship),
        "proposals": proposals(me, ship),
        "undoable": last if can_undo else None,
        "rates": trips.rates_of(campaign) if RUNNING_COSTS.key in campaign.house_rules else None,
    }


class Proposal(NamedTuple):
    voyage: Voyage
    charges: list[Charge]
    why_stale: str
    drive_fault: str
    staying: list[Ship]


def proposals(me: Member, ship: Ship | None = None) -> list[Proposal]:
    """Return the voyages that wait for a GM's answer: all of them, or one ship's."""
    found = []
    for voyage in _proposed(me, ship.pk if ship else None):
        trip = trips.trip_of(voyage)
        charges = list(voyage.charges.select_related("payer", "traveller"))
        why = trips.why_stale(voyage, trip, charges)
        if not why:  # A sector may have been moved, or the house rule changed.
            voyage.light_years = trip.light_years
            voyage.days = trip.days
        staying = [] if why else trip.left_behind
        found.append(Proposal(voyage, charges, why, trip.drive_fault, staying))
    return found


@prepared
def _proposed(me: Member, ship: int | None) -> QuerySet[Voyage]:
    waiting = me.campaign.voyages.seen_by(me).proposed()
    return waiting.filter(ship=ship) if ship else waiting
