"""The GM running the market."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.crews.news import announce
from campaign.market.models import Homebrew, Offer
from campaign.market.services.shop import Shop
from rules.errors import Conflict, Fault, Invalid

MOST_HOMEBREW = 500


@contextmanager
def _changing(by: Member) -> Iterator[Shop]:
    by.require_gm()
    with locked(by.campaign) as campaign:
        yield (shop := Shop(campaign))
        shop.market.version += 1
        shop.market.save()


def set_terms(*, by: Member, **changed: Any) -> str:
    """Change any of the market's `is_open`, `level` and `hidden` shelves."""
    with _changing(by) as shop:
        market = shop.market
        market.is_open = changed.get("is_open", market.is_open)
        market.level = changed.get("level", market.level)
        market.hidden = sorted(changed.get("hidden", market.hidden))
        state = f"open, with prices at {market.level}%" if market.is_open else "closed"
        return announce(f"The market is {state}.", by)


def set_offer(*, listing: str, by: Member, replacing: str = "", **changed: Any) -> str:
    """Change a listing's `price`, its `stock` or both. With neither set, it is back to normal.

    The listing that this offer is `replacing` goes back to normal too.
    """
    with _changing(by) as shop:
        if listing not in shop.catalogue:
            raise Invalid(Fault("listing", "The shop has no such thing."))
        before = shop.offers.get(listing) or Offer()
        price = changed.get("price", before.price)
        stock = changed.get("stock", before.stock)
        if price == 0:
            raise Invalid(Fault("price", "A price is above zero. To give it away, grant it."))
        if price and not shop.has_one_price(listing):
            said = "Its price depends on what is asked for. For a special, add a homebrew ware."
            raise Invalid(Fault("price", said))
        by.campaign.offers.filter(listing__in=[listing, replacing]).delete()
        if price is not None or stock is not None:
            by.campaign.offers.create(listing=listing, price=price, stock=stock)
        return f"Saved: {shop.catalogue[listing].entry.name}."


def save_homebrew(*, wares: Sequence[Homebrew], by: Member) -> str:
    """A new ware replaces one of the same name."""
    with _changing(by) as shop:
        known = {ware.name.casefold(): ware.pk for ware in shop.homebrew.values()}
        shelves = {
            each.entry.section.casefold(): each.entry.section for each in shop.catalogue.values()
        }
        for ware in wares:
            ware.shelf = shelves.setdefault(ware.shelf.casefold(), ware.shelf)
            twin = known.get(ware.name.casefold())
            if ware.pk and twin not in (None, ware.pk):
                raise Invalid(Fault("name", f"There is already a ware called {ware}."))
            ware.campaign, ware.pk = by.campaign, ware.pk or twin
            ware.save()
        if by.campaign.homebrew.count() > MOST_HOMEBREW:
            raise Conflict(f"A campaign can have at most {MOST_HOMEBREW} homebrew wares.")
        return (
            f"{wares[0]} is in the shop."
            if len(wares) == 1
            else f"{len(wares)} wares are in the shop."
        )


def drop_homebrew(*, ware: Homebrew, by: Member) -> str:
    with _changing(by):
        by.campaign.offers.filter(listing=ware.listing).delete()
        ware.delete()
        return f"{ware} is no longer sold. Those that were bought stay as they are."
