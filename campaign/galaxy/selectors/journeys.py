"""The way the crew has come, and the price of going further."""

from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from django.db.models import QuerySet

from campaign.core.prepared import prepared
from campaign.crews.models import Campaign
from campaign.galaxy.models import Leg, World
from campaign.market.services.shop import Shop
from rules.errors import Conflict
from rules.goods import Listing, Quote

PASSAGE = "Passage"
"""The shelf whose wares are sold by the light year."""


class Journey(NamedTuple):
    leg: Leg
    origin: World | None
    light_years: int | None


class Fare(NamedTuple):
    listing: Listing
    price: int


def route(campaign: Campaign) -> list[Journey]:
    """Return the crew's journeys, oldest first, each with where it began and its distance."""
    legs = _legs(campaign)
    return [Journey(leg, None, None) for leg in legs[:1]] + [
        Journey(leg, last.world, last.world.light_years_to(leg.world))
        for last, leg in pairwise(legs)
    ]


class TicketOffice:
    """Prices passage for one person at today's rates. A game that sells none has no fares."""

    def __init__(self, campaign: Campaign) -> None:
        shop = Shop(campaign)
        self.berths: list[tuple[Listing, Quote]] = []
        for listing in campaign.rules.listings:
            if listing.entry.section == PASSAGE and shop.stock(listing.key) != 0:
                with suppress(Conflict):  # The GM has taken it off the shelves.
                    self.berths.append((listing, shop.quote(listing.goods)))

    def fares(self, light_years: int | None) -> list[Fare]:
        """Return the price of each class of passage over this distance, cheapest first."""
        if not light_years:
            return []
        fares = (Fare(berth, quote.price_of(light_years).value) for berth, quote in self.berths)
        return sorted(fares, key=lambda fare: fare.price)


def sells_passage(campaign: Campaign) -> bool:
    """Say whether the campaign's game has fares at all."""
    return any(listing.entry.section == PASSAGE for listing in campaign.rules.listings)


def location(campaign: Campaign) -> World | None:
    """Return the world where the crew is, if it has travelled. That is always revealed."""
    leg = last_leg(campaign)
    return leg.world if leg else None


def last_leg(campaign: Campaign) -> Leg | None:
    """Return the crew's latest arrival, if it has made any."""
    return next(iter(_last_leg(campaign)), None)


@prepared
def _legs(campaign: Campaign) -> QuerySet[Leg]:
    return campaign.legs.select_related("world__sector")


@prepared
def _last_leg(campaign: Campaign) -> QuerySet[Leg]:
    return campaign.legs.select_related("world__sector").reverse()[:1]
