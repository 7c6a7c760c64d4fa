"""What is on sale today, and for how much. Every price that anyone pays comes from here."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from campaign.characters.models import Character
from campaign.core.dice import app_dice
from campaign.core.forms import max_length_of
from campaign.core.prepared import prepared
from campaign.crews.models import Campaign, Member
from campaign.market.models import Discount, Homebrew, Item, Market, Offer
from campaign.market.models.items import effects_of
from campaign.market.models.terms import HOMEBREW
from rules.catalogue import HOMEBREW_KEY, Entry, words
from rules.dice import Roller
from rules.errors import Conflict, Fault, Invalid
from rules.explained import Explained
from rules.goods import Listing, Quote
from rules.parsing import Json
from rules.registry import GAMES

NOT_ON_OFFER = "That, or a part of it, is not on offer."


@dataclass(frozen=True)
class HomebrewEntry(Entry):
    shelf: str

    @property
    def section(self) -> str:
        return self.shelf


def require_price(campaign: Campaign, price: int, at_most: int | None) -> None:
    """Refuse a price above the one that the buyer saw, if they saw one."""
    if at_most is not None and price > at_most:
        was = campaign.money(at_most)
        now = campaign.money(price)
        raise Conflict(f"The price has gone up to {now}, from {was}.")


class Shop:
    """One campaign's prices and stock, each read once. To sell, make it inside locked().

    It has no secret homebrew, unless it is `seen_by` a GM.
    """

    def __init__(self, campaign: Campaign, seen_by: Member | None = None) -> None:
        self.campaign = campaign
        self.rules = campaign.rules_listing(secrets=bool(seen_by and seen_by.is_gm))

    @cached_property
    def _terms(self) -> Any:
        return _terms_of(self.campaign)[0]

    @property
    def has_discounts(self) -> bool:
        """Whether anyone in the campaign has a discount that is not yet used."""
        return bool(self._terms.has_discounts)

    @cached_property
    def market(self) -> Market:
        """The GM's terms, or the default ones if none were ever saved."""
        market = getattr(self._terms, "market", None) or Market()
        market.campaign = self.campaign
        return market

    @property
    def terms_key(self) -> tuple[object, ...]:
        """Everything that the prices and stock of the game's own wares depend on, for a cache."""
        market = self.market
        offers = tuple((key, each.price, each.stock) for key, each in self.offers.items())
        terms = market.is_open, market.level, tuple(market.hidden), offers
        return self.rules, tuple(self.campaign.house_rules), terms

    def discounts_of(self, buyer: Character | None) -> list[Discount]:
        """Return the buyer's unused discounts, largest first."""
        if not (buyer and self.has_discounts):
            return []
        return list(buyer.discounts.unused().select_related("campaign"))

    @cached_property
    def offers(self) -> dict[str, Offer]:
        """The one-off prices and limited stocks, by listing."""
        offers = _offers_of(self.campaign) if self._terms.has_offers else []
        return {offer.listing: offer for offer in offers}

    @cached_property
    def homebrew(self) -> dict[str, Homebrew]:
        """The GM's own wares, by listing."""
        wares = _own_wares_of(self.campaign) if self._terms.has_own_wares else []
        return {ware.listing: ware for ware in wares}

    @cached_property
    def _game_listings(self) -> dict[str, Listing]:
        """The game's own wares, by key."""
        return {listing.key: listing for listing in self.rules.listings}

    @cached_property
    def _game_names(self) -> set[str]:
        """The names of the game's own wares, spelt as `words` compares them."""
        return {words(listing.entry.name) for listing in self.rules.listings}

    @cached_property
    def catalogue(self) -> dict[str, Listing]:
        """Everything that is listed, on sale today or not, at its list price."""
        return self._game_listings | {listing.key: listing for listing in self.homebrew_listings}

    @cached_property
    def homebrew_listings(self) -> list[Listing]:
        """The GM's own wares, at their list prices."""
        return [
            Listing(
                HOMEBREW,
                HomebrewEntry(str(ware.pk), self.name_of(ware), ware.summary, ware.shelf),
                ware.price,
                self.campaign.money(ware.price),
                self.homebrew_quote(ware).facts,
                ware.goods,
            )
            for ware in self.homebrew.values()
        ]

    def listing(self, key: str) -> Listing | None:
        """Return the listing with this key at its list price, if there is one."""
        listings = self.catalogue if key.startswith(HOMEBREW) else self._game_listings
        return listings.get(key)

    def any_listing(self, key: str) -> Listing:
        """Return a listing even if it is secret, retired or hidden, or raise `Invalid`.

        Its special price and its stock outlast its place on the shelves.
        """
        book = (each for each in GAMES[self.campaign.game].listings if each.key == key)
        if listing := self.listing(key) or next(book, None):
            return listing
        kind, _, base = key.partition("/")
        quote = self.describe({"kind": kind, "base": base})
        entry = HomebrewEntry(base, quote.name, quote.summary, quote.shelf)
        price = quote.price.value
        return Listing(kind, entry, price, self.campaign.money(price), quote.facts, quote.goods)

    def on_sale(self, listing: Listing, buyer: Character | None = None) -> Listing | None:
        """Return the listing at today's price for this buyer, or None if it is off the shelves."""
        if listing.entry.section in self.market.hidden:
            return None
        try:
            quote = self.quote(listing.goods)
        except Invalid:
            return listing  # Its price depends on what is asked for.
        except Conflict:
            return None
        price = (buyer.sheet.price(quote) if buyer and not quote.fitted else quote.price).value
        if (stock := self.stock(quote.listing)) is None and price == listing.price:
            return listing
        was = self.campaign.money(listing.price)
        now = self.campaign.money(price)
        left = []
        if stock is not None:
            left.append(f"{stock:,} in stock" if stock else "Sold out")
        return listing._replace(
            price=price,
            cost=listing.cost.replace(was, now) if listing.price else now,
            features=[*listing.features, *left],
        )

    def describe(self, goods: Json) -> Quote:
        """Return a quote for the goods at their list price, whether or not they are on sale."""
        if goods.get("kind") != HOMEBREW:
            return self.rules.quote(goods, self.campaign.house_rules)
        ware = self.homebrew.get(f"{HOMEBREW}/{goods.get('base')}")
        if not ware or goods.keys() - {"kind", "base"}:
            raise Invalid(Fault("base", "This campaign has no such homebrew ware."))
        return self.homebrew_quote(ware)

    def describe_on_offer(self, goods: Json, owned: Json | None = None) -> Quote:
        """Return `describe`'s quote, or refuse a part that is secret, retired or hidden.

        Goods that rebuild what is `owned` can keep such parts, and gain none.
        """
        kept = Counter(self.describe(owned).unlisted if owned else ())
        try:
            quote = self.describe(goods)
        except Invalid:
            self._require_no_secret(goods)  # Its faults would name one.
            raise
        if not quote.listing:  # A reload or a repair is sold for whatever the crew has.
            self._require_no_secret(goods)
        if quote.unlisted and Counter(quote.unlisted) - kept:
            raise Conflict(NOT_ON_OFFER)
        return quote

    def _require_no_secret(self, goods: Json) -> None:
        """Refuse goods that name homebrew which is unlisted, and which is in nobody's item."""
        for key in set(HOMEBREW_KEY.findall(json.dumps(goods))):
            is_unlisted = any(key in each.unlisted for each in self.rules.catalogues.values())
            if is_unlisted and not self.campaign.items.filter(goods__icontains=key).exists():
                raise Conflict(NOT_ON_OFFER) from None

    def quote(
        self,
        goods: Json,
        buyer: Character | None = None,
        is_single: bool = False,
        owned: Json | None = None,
    ) -> Quote:
        """Return a quote for the goods at today's price for this buyer.

        Only one thing that is bought outright `is_single`, and has the buyer's `Discount` off.
        `owned` is the design that the goods would replace, if they are an upgrade.
        """
        quote = self.describe_on_offer(goods, owned)
        if quote.due:
            return quote
        is_special = any(map(self._one_off_price, (quote.listing, *quote.fitted_listings)))
        why = "A special price" if is_special else f"Prices at {self.market.level}%"
        if not (today := ceil(self._price_today(quote))):
            raise Conflict(f"{quote.name} is not for sale. It has to be found.")
        if today != quote.price.value:
            quote = replace(quote, price=quote.price.brought_to(today, why))
        if buyer:
            quote = replace(quote, price=buyer.sheet.price(quote))
        if is_single and (discount := self.discount_on(quote, buyer)):
            quote = replace(quote, price=quote.price.plus(("A discount", -discount.amount)))
        return quote

    def discount_on(self, quote: Quote, buyer: Character | None) -> Discount | None:
        """Return the buyer's largest discount that applies. None does to what is sold on credit."""
        held = [] if quote.on_credit else self.discounts_of(buyer)
        return next((each for each in held if each.least_price <= quote.price.value), None)

    def has_one_price(self, listing: str) -> bool:
        """Say whether a listing has a price that depends on no choices."""
        try:
            return bool(self.describe(self.any_listing(listing).goods))
        except Invalid:
            return False

    def returnable_quote(self, listing: Listing) -> Quote | None:
        """Return a listing's quote if it can be bought now, with no choices, and be returned."""
        if not self.market.is_open or not listing.price:
            return None
        try:
            quote = self.describe(listing.goods)
        except Invalid:
            return None
        is_binding = quote.final or quote.fitted or quote.due
        return None if is_binding or self.stock(quote.listing) == 0 else quote

    def is_one_tap_purchase(self, listing: Listing) -> bool:
        """Say whether one tap may buy it: it can be returned, and has no loan to offer."""
        quote = self.returnable_quote(listing)
        return bool(quote and not quote.on_credit)

    def stock(self, listing: str) -> int | None:
        """Return how many of a listing are left, or None if there is no limit."""
        return self.offers[listing].stock if listing in self.offers else None

    def require_open(self) -> None:
        if not self.market.is_open:
            raise Conflict("The shop is closed.")

    def require_terms(self, seen: int | None) -> None:
        """Refuse, if the shop's terms are no longer the ones that the page was priced by."""
        if seen is not None and seen != self.market.version:
            self.require_open()  # If it has closed, trying again will not help.
            raise Conflict("The shop has just changed. Check the price and try again.")

    def take_from_stock(self, quote: Quote, buyer: Character | None, quantity: int) -> Item:
        """Take the goods out of stock, and return them as an unsaved, unpaid item."""
        self.require_open()
        item = self.item(quote, buyer, quantity, app_dice)
        self.remove_stock(item.parts)
        return item

    def remove_stock(self, parts: Counter[str]) -> None:
        """Take these quantities out of stock, by listing, or refuse if any has too few left."""
        for listing, wanted in parts.items():
            if (stock := self.stock(listing)) is not None and stock < wanted:
                left = f"only {stock:,} left" if stock else "sold out"
                raise Conflict(f"{self.any_listing(listing).entry.name}: {left}.")
        self.restock({listing: -wanted for listing, wanted in parts.items()})

    def restock(self, changes: Mapping[str, int]) -> None:
        """Add these quantities to the listings that have a limited stock."""
        for listing in changes.keys() & self.offers.keys():
            self.campaign.offers.filter(listing=listing).update(stock=F("stock") + changes[listing])

    def item(
        self, quote: Quote, holder: Character | None, quantity: int, roll: Roller | None = None
    ) -> Item:
        """Return an unsaved item for the quoted goods. Fitting an implant may need dice."""
        if quote.due:
            raise Invalid(Fault("kind", f"{quote.name} is not something that anyone can carry."))
        if quote.single and quantity != 1:
            raise Invalid(Fault("quantity", f"{quote.name} comes one at a time."))
        item = Item(
            campaign=self.campaign,
            holder=holder,
            name=quote.name[: max_length_of(Item, "name")],
            goods=quote.goods,
            listing=quote.listing,
            quantity=quantity,
            value=quote.price.value,
            era=self.campaign.era,
            fitted=quote.fitted,
        )
        if quote.listing.startswith(HOMEBREW):
            ware = self.homebrew[quote.listing]
            item.goods = ware.like
            item.summary = ware.summary
            item.modifiers = ware.modifiers
        if quote.fitted:
            if not holder:
                raise Invalid(f"{quote.name} has to be fitted to somebody.")
            item.goods, item.summary = holder.sheet.take(quote.goods, roll=roll)
        return item

    def _price_today(self, quote: Quote) -> Fraction:
        """Return the exact price after the market's level and any one-off price.

        Options move in proportion to their base, and a fitted ware keeps its own price.
        """
        if quote.shelf in self.market.hidden:
            raise Conflict(f"Nobody here deals in {quote.shelf} at the moment.")
        own = quote.price.value - sum(each.price.value * times for each, times in quote.fittings)
        asked = Fraction(own * self.market.level, 100)
        if price := self._one_off_price(quote.listing):
            listed = self.any_listing(quote.listing).price
            asked = Fraction(own * price, listed) if listed else Fraction(price)
        return asked + sum(self._price_today(each) * times for each, times in quote.fittings)

    def _one_off_price(self, listing: str) -> int | None:
        return self.offers[listing].price if listing in self.offers else None

    def name_of(self, ware: Homebrew) -> str:
        """Return its name, marked if the game has a ware of the same name."""
        if words(ware.name) in self._game_names:
            return f"{ware.name} (homebrew)"
        return ware.name

    def homebrew_quote(self, ware: Homebrew) -> Quote:
        """Return a quote for one of the GM's own wares, at its list price."""
        like = self.rules.quote(ware.like, ()) if ware.like else None
        return Quote(
            goods=ware.goods,
            name=self.name_of(ware),
            price=Explained.of((ware.name, ware.price)),
            summary=ware.summary,
            facts=[*(like.facts if like else ()), *effects_of(self.campaign, ware.modifiers)],
            listing=ware.listing,
            shelf=ware.shelf,
            single=bool(like and like.single),
        )


@prepared
def _terms_of(campaign: Campaign) -> QuerySet[Any]:
    """Return the campaign with its market, and whether it has any discounts, offers or wares."""
    its = Q(campaign=OuterRef("pk"))
    itself = Campaign.including_partial.filter(pk=campaign.pk).select_related("market")
    return itself.only("market").annotate(
        has_discounts=Exists(Discount.objects.unused().filter(its)),
        has_offers=Exists(Offer.objects.filter(its)),
        has_own_wares=Exists(Homebrew.objects.filter(its)),
    )


@prepared
def _offers_of(campaign: Campaign) -> QuerySet[Offer]:
    return campaign.offers.all()


@prepared
def _own_wares_of(campaign: Campaign) -> QuerySet[Homebrew]:
    return campaign.homebrew.all()
