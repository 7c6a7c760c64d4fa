"""The GM running the market."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from campaign.crews.lock import locked
from campaign.crews.models import Activity, Member
from campaign.crews.news import log
from campaign.market import hooks
from campaign.market.models import Homebrew, Offer
from campaign.market.services.shop import Shop
from rules.errors import Conflict, Fault, Invalid
from rules.goods import Listing

MOST_HOMEBREW = 500


@contextmanager
def _changing_terms(by: Member) -> Iterator[Shop]:
    """Lock the campaign for a GM and yield its shop. Pages priced before this are then refused."""
    by.require_gm()
    with locked(by.campaign) as campaign:
        shop = Shop(campaign, by)
        yield shop
        shop.market.version += 1
        shop.market.save()


def set_terms(*, by: Member, **changed: Any) -> Activity:
    """Change any of the market's `is_open`, `level` and `hidden` shelves."""
    with _changing_terms(by) as shop:
        market = shop.market
        market.is_open = changed.get("is_open", market.is_open)
        market.level = changed.get("level", market.level)
        market.hidden = sorted(changed.get("hidden", market.hidden))
        state = f"open, with prices at {market.level}%" if market.is_open else "closed"
        return log(by.campaign, f"The shop is {state}.", by)


def set_offer(*, listing: str, by: Member, replacing: str = "", **changed: Any) -> Listing:
    """Change a listing's `price`, its `stock` or both. With neither set, it is back to normal.

    The listing that this offer is `replacing` goes back to normal too.
    """
    with _changing_terms(by) as shop:
        if listing not in shop.catalogue and listing not in shop.offers:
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
        return shop.any_listing(listing)


def save_homebrew(*, wares: Sequence[Homebrew], by: Member) -> None:
    """Put homebrew wares in the shop. A new one replaces any of the same name."""
    with _changing_terms(by) as shop:
        known = {ware.name.casefold(): ware.pk for ware in shop.homebrew.values()}
        shelves = {
            each.entry.section.casefold(): each.entry.section for each in shop.catalogue.values()
        }
        for ware in wares:
            ware.shelf = shelves.setdefault(ware.shelf.casefold(), ware.shelf)
            twin = known.get(ware.name.casefold())
            if ware.pk and twin not in (None, ware.pk):
                raise Invalid(Fault("name", f"There is already a ware called {ware}."))
            ware.campaign = by.campaign
            ware.pk = ware.pk or twin
            for check in hooks.WARE_CHECKS:
                check(ware)
            ware.save()
        if by.campaign.homebrew.count() > MOST_HOMEBREW:
            raise Conflict(f"A campaign can have at most {MOST_HOMEBREW} homebrew wares.")


def drop_homebrew(*, ware: Homebrew, by: Member) -> None:
    """Take a homebrew ware out of the shop. Those that were bought stay as they are."""
    with _changing_terms(by):
        by.campaign.offers.filter(listing=ware.listing).delete()
        ware.delete()
