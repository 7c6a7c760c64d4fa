"""The way the crew has come, and the price of going further."""

from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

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
    """Oldest first."""
    legs = list(campaign.legs.select_related("world"))
    return [Journey(leg, None, None) for leg in legs[:1]] + [
        Journey(leg, last.world, last.world.light_years_to(leg.world))
        for last, leg in pairwise(legs)
    ]


class TicketOffice:
    """Passage for one, at today's prices. A game that sells none has no fares."""

    def __init__(self, campaign: Campaign) -> None:
        shop = Shop(campaign)
        self.berths: list[tuple[Listing, Quote]] = []
        for listing in campaign.rules.listings:
            if listing.entry.section == PASSAGE:
                with suppress(Conflict):  # The GM has taken it off the shelves.
                    self.berths.append((listing, shop.quote(listing.goods)))

    def fares(self, light_years: int | None) -> list[Fare]:
        """Cheapest first."""
        if not light_years:
            return []
        fares = (Fare(berth, quote.price_of(light_years).value) for berth, quote in self.berths)
        return sorted(fares, key=lambda fare: fare.price)
