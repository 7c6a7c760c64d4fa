"""The shop as one buyer sees it: their prices, their purse, and the game's advice to them."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import NamedTuple

from campaign.characters.models import SHEET_RELATIONS, Character
from campaign.core.prepared import prefetch
from campaign.ledger.models import Account
from campaign.market import hooks
from campaign.market.models import Discount, Item
from campaign.market.models.terms import HOMEBREW
from campaign.market.services.dues import Commitments
from campaign.market.services.purses import purse_of
from campaign.market.services.shop import Shop
from rules.catalogue import Entry
from rules.errors import Conflict, Invalid
from rules.game import Sheet
from rules.goods import Listing, Quote
from rules.parsing import Json
from rules.shopping import basket
from rules.shopping.advice import Adviser, Comparison, ForSale

RELOAD = "reload"
"""The kind of listing for ammunition that is on no shelf, because its price depends on the gun."""


class Shelved(NamedTuple):
    """One listing that is on sale."""

    listed: Listing
    """At its list price."""
    listing: Listing
    """At today's."""
    quote: Quote | None
    """Today's for anyone, unless its price depends on what is asked for."""
    ware: ForSale | None
    """As the advice sees it, if it may be advised."""


@lru_cache(maxsize=64)
def _kept_shelves(terms_key: tuple[object, ...]) -> dict[str, list[Shelved]]:
    """Return where the game's wares are kept once priced, for shops with these rules and terms."""
    return {}


class Shopper:
    """A character in the shop or, with none, the crew. Each thing is read once."""

    def __init__(self, shop: Shop, character: Character | None) -> None:
        self.shop = shop
        self.campaign = shop.campaign
        self.character = character
        if character:
            prefetch([character], *SHEET_RELATIONS)

    @cached_property
    def purse(self) -> Account:
        return purse_of(self.campaign, self.character)

    @cached_property
    def shore_leave(self) -> hooks.ShoreLeave | None:
        return hooks.shore_leave(self.campaign, self.character)

    @property
    def at_risk(self) -> int:
        """How much of the purse would evaporate if shore leave closed now."""
        return self.purse.balance - self.shore_leave.spared if self.shore_leave else 0

    @cached_property
    def items(self) -> list[Item]:
        """What the character has, or what is in the crew locker."""
        if self.character:
            return list(self.character.items.all())
        return list(self.campaign.items.filter(holder=None))

    @cached_property
    def set_aside(self) -> int:
        """What the character means to leave unspent."""
        is_ashore = self.character and self.shore_leave
        return Commitments(self.campaign, self.character).set_aside if is_ashore else 0

    @cached_property
    def discounts(self) -> list[Discount]:
        return self.shop.discounts_of(self.character)

    @cached_property
    def adviser(self) -> Adviser[Sheet] | None:
        """The game's judge of wares for the character. The crew has none."""
        if not (character := self.character):
            return None
        adviser = hooks.GAMES[self.campaign.game].adviser
        return adviser(self.campaign.rules, character.build, character.situation)

    @cached_property
    def _shelved(self) -> list[Shelved]:
        """Everything on the shelves at this buyer's prices."""
        shop = self.shop
        kept = _kept_shelves(shop.terms_key)
        if "game" not in kept:
            kept["game"] = self._shelve(shop.rules.listings)
        for_anyone = [*kept["game"], *self._shelve(shop.homebrew_listings)]
        if not self.character:
            return for_anyone
        price = self.character.sheet.price
        found = []
        for each in for_anyone:
            quote = each.quote
            if not quote or quote.fitted or (own := price(quote)) == quote.price:
                found.append(each)
            elif each.listed.kind == HOMEBREW:
                found += self._shelve([each.listed], self.character)
            else:  # Whoever pays this much sees the same listing.
                if (key := f"{each.listed.key} at {own.value}") not in kept:
                    kept[key] = self._shelve([each.listed], self.character)
                found += kept[key]
        return found

    def _shelve(self, listings: Iterable[Listing], buyer: Character | None = None) -> list[Shelved]:
        """Price those of the listings that are on sale, for a buyer or for anyone."""
        shop = self.shop
        found = []
        for listed in listings:
            if listing := shop.on_sale(listed, buyer):
                today = None
                with suppress(Invalid):
                    today = shop.quote(listed.goods)
                returnable = shop.returnable_quote(listing)
                ware = self._described(listing, returnable) if returnable else None
                found.append(Shelved(listed, listing, today, ware))
        return found

    @cached_property
    def listings(self) -> dict[str, Listing]:
        """Everything on the shelves at this buyer's prices, by key."""
        return {each.listing.key: each.listing for each in self._shelved}

    @cached_property
    def reloads(self) -> dict[str, Listing]:
        """The reloads on sale for the character's own guns, by key."""
        found = map(self._reload, self.adviser.reloads() if self.adviser else ())
        return {each.key: each for each in found if each}

    def listing(self, key: str) -> Listing | None:
        """Return a ware or a reload at this buyer's price, or None if it is not on sale."""
        if key.startswith(f"{RELOAD}/"):
            return self.reloads.get(key)
        listing = self.shop.listing(key)
        return self.shop.on_sale(listing, self.character) if listing else None

    def for_sale(self, listing: Listing) -> ForSale | None:
        """Describe a listing to the rules, or return None if it needs choices to have a price."""
        try:
            quote = self.shop.describe(listing.goods)
        except Invalid:
            return None
        return self._described(listing, quote)

    def _described(self, listing: Listing, quote: Quote) -> ForSale:
        """Return a listing as the shopping advice needs it."""
        stock = self.shop.stock(quote.listing)
        ware = ForSale(listing.key, quote.name, quote.goods, listing.price, quote.slot, (), stock)
        if own := self.shop.homebrew.get(listing.key):
            slot = self.shop.describe(own.like).slot if own.like else ""
            return ware._replace(goods=own.like, slot=slot, modifiers=own.modifiers)
        return ware

    def reload_for_sale(self, goods: Json) -> ForSale | None:
        """Describe a reload to the rules, or return None if it cannot be bought now."""
        listing = self._reload(goods)
        return self.for_sale(listing) if listing and self.shop.market.is_open else None

    @cached_property
    def returnable_wares(self) -> list[ForSale]:
        """The wares that may be advised: in stock, with no choices to make, and returnable."""
        return [each.ware for each in self._shelved if each.ware]

    def compare(self, listing: Listing) -> Comparison | None:
        """Return what a ware would change on the sheet, unless one is equipped already."""
        if any(each.equipped for each in self.owned(listing)):
            return None
        ware = self.for_sale(listing)
        return self.adviser.compare(ware) if ware and self.adviser else None

    def suggestions(self) -> list[basket.Choice]:
        """Return a few wares that are worth buying with what is in the purse."""
        if not (self.adviser and self.character):
            return []
        if self.adviser.sheet.incapacity(self.character.spent):
            return []
        wares = self.returnable_wares
        return basket.suggest(self.adviser, wares, self.reload_for_sale, self.purse.balance)

    def owned(self, listing: Listing) -> list[Item]:
        """Return the stacks of a ware that the buyer has, oldest first."""
        named = (each for each in self.items if each.name == listing.entry.name)
        if listing.kind == HOMEBREW:
            return list(named)
        base = listing.goods["base"]  # A campaign's own entry can have the name of the book's.
        return [each for each in named if each.goods.get("base", base) == base]

    def _reload(self, goods: Json) -> Listing | None:
        """Return a listing for a reload at today's price, or None if guns are not on sale."""
        try:
            quote = self.shop.quote(goods, self.character)
        except Conflict:
            return None
        price = quote.price.value
        entry = Entry(goods["base"], quote.name, quote.summary)
        return Listing(RELOAD, entry, price, self.campaign.money(price), (), goods)
