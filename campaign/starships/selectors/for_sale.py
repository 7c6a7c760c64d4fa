"""The book's ready-made craft, and how far the crew is from each one's deposit."""

from contextlib import suppress
from typing import NamedTuple

from campaign.crews.models import Campaign
from campaign.ledger.services import crew_purse
from campaign.market.models.loans import tenth_of
from campaign.market.services.shop import Shop
from campaign.starships.models import is_craft
from rules.errors import Conflict
from rules.goods import Listing, Quote


class ForSale(NamedTuple):
    listing: Listing
    quote: Quote
    deposit: int
    short: int
    """How much more than everyone's money together the deposit is."""
    needs_chip_in: bool
    """The crew purse alone cannot pay the deposit."""


def crews_money(campaign: Campaign) -> int:
    """Return what the crew purse and every active character's purse hold together."""
    purses = campaign.characters.active().values_list("purse__balance", flat=True)
    return crew_purse(campaign).balance + sum(purses)


def ready_made(campaign: Campaign, money: int) -> list[ForSale]:
    """Return the ready-made craft that are on sale at today's prices, ships first."""
    shop = Shop(campaign)
    in_crew_purse = crew_purse(campaign).balance
    found = []
    for listing in shop.catalogue.values():
        is_a_bare_hull = listing.kind == listing.goods.get("kind")
        if is_craft(listing.goods) and not is_a_bare_hull and shop.stock(listing.key) != 0:
            with suppress(Conflict):  # The GM has taken it off the shelves.
                quote = shop.quote(listing.goods)
                deposit = tenth_of(quote.price.value)
                short = max(0, deposit - money)
                found.append(ForSale(listing, quote, deposit, short, deposit > in_crew_purse))
    return sorted(found, key=lambda each: (each.quote.goods["kind"] != "ship", each.deposit))
