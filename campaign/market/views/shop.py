"""The shop's front, its shelves and searches, and buying or undoing from a card."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from campaign.core.prepared import prepared
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.ledger.models import Transfer
from campaign.ledger.services import crew_purse
from campaign.market.models import Item
from campaign.market.services.shop import Shop
from campaign.market.services.shopper import RELOAD, Shopper
from campaign.market.services.trade import AS_KIT
from campaign.market.views import card_buttons
from campaign.market.views.checkout import FILTERS, shop_query, who_is_shopping
from campaign.players.request import Request
from rules.goods import Listing
from rules.shopping.advice import Comparison

MOST_PURCHASES_SHOWN = 20


class Card(NamedTuple):
    """One ware as a buyer sees it."""

    listing: Listing
    owned: int
    short: int
    """How much more the purse would need."""
    has_button: bool
    """One tap buys it."""
    stock: int | None
    purchase: Item | None
    """The latest purchase of it that can be undone."""
    comparison: Comparison | None = None
    reason: str = ""

    @property
    def has_page(self) -> bool:
        return self.listing.kind != RELOAD


@never_cache  # After Back, each card must show what has been bought since.
@member_view
def shop(request: Request, me: Member) -> HttpResponse:
    """Show the shop's front, or the wares that the query string asks for, or act on one card."""
    if request.method == "POST":
        return card_buttons.press(request, me)
    characters, buyer = who_is_shopping(request, me)
    shopper = Shopper(Shop(me.campaign), buyer)
    context = {
        "shopper": shopper,
        "market": shopper.shop.market,
        "query": shop_query(request, buyer),
    }
    if request.htmx and "card" in request.GET:
        return _card_buttons(request, shopper, context)
    shelves = list(dict.fromkeys(each.entry.section for each in shopper.listings.values()))
    context |= {"characters": characters, "shelves": shelves}
    if buyer and me.campaign.has_money:
        context["crew_purse"] = crew_purse(me.campaign)
    if any(request.GET.get(name, "").strip() for name in FILTERS):
        found = sorted(_found(request, shopper), key=lambda each: shelves.index(each.entry.section))
        context["cards"] = [_card(shopper, each, is_compared=True) for each in found]
    else:
        context |= _front(shopper)
    return render(request, "market/shop.html", context)


def _found(request: Request, shopper: Shopper) -> list[Listing]:
    """Return the listings that match the search, the shelf and the purse, as each is asked for."""
    query = request.GET.get("q", "")[:100]
    shelf = request.GET.get("shelf", "")
    return [
        each
        for each in shopper.listings.values()
        if shelf in ("", each.entry.section)
        and each.entry.matches(query)
        and not (request.GET.get("affordable") and each.price > shopper.purse.balance)
    ]


def _front(shopper: Shopper) -> dict[str, object]:
    """Return the cards of the wares worth buying, and of the purchases that can be undone."""
    listings = shopper.listings | shopper.reloads
    suggested = {
        ware.key: _card(shopper, listings[ware.key], True)._replace(reason=advice.reason)
        for ware, advice, _ in shopper.suggestions()
    }
    names = list(dict.fromkeys(item.name for item in _just_bought(shopper)))
    named = (each for each in listings.values() if each.entry.name in names)
    bought = [each for each in named if each.key not in suggested and shopper.owned(each)]
    bought.sort(key=lambda each: names.index(each.entry.name))
    return {
        "is_front": True,
        "suggested": list(suggested.values()),
        "bought": [_card(shopper, each) for each in bought[:MOST_PURCHASES_SHOWN]],
    }


def _just_bought(shopper: Shopper) -> list[Item]:
    """Return the purchases that can be undone, latest first, without any starting kit."""
    fresh = [item for item in shopper.items if item.is_fresh_purchase]
    kit = _for_starting_kit([item.receipt_id for item in fresh if item.receipt_id])
    return sorted((item for item in fresh if item.receipt_id not in kit), key=lambda item: -item.pk)


@prepared
def _for_starting_kit(receipts: list[int]) -> QuerySet[Transfer, int]:
    """Return those of these transfers' ids that paid for a rolled character's starting kit."""
    paid = Transfer.objects.filter(pk__in=receipts, reason__endswith=AS_KIT)
    return paid.values_list("pk", flat=True)


def _card(shopper: Shopper, listing: Listing, is_compared: bool = False) -> Card:
    """Return what the shop's card for a listing shows this shopper."""
    owned = shopper.owned(listing)
    can_pay = bool(shopper.character or shopper.campaign.has_money)
    short = max(0, listing.price - shopper.purse.balance) if can_pay else 0
    ware = shopper.for_sale(listing)
    listed = shopper.shop.listing(listing.key) or listing
    return Card(
        listing._replace(features=listed.features),  # Without the stock, which has its own place.
        owned=sum(each.quantity for each in owned),
        short=short,
        has_button=can_pay and not short and shopper.shop.is_one_tap_purchase(listing),
        stock=ware.stock if ware else None,
        purchase=next((each for each in reversed(owned) if each.is_fresh_purchase), None),
        comparison=shopper.compare(listing) if is_compared else None,
    )


def _card_buttons(request: Request, shopper: Shopper, context: dict[str, object]) -> HttpResponse:
    """Draw one card's price and buttons again, with what the last tap did and the new purse.

    If the ware or the buyer has gone, the whole page is loaded again instead, and shows why.
    """
    listing = shopper.listing(request.GET["card"])
    buyer = shopper.character
    if not listing or request.GET.get("for") != (str(buyer.pk) if buyer else ""):
        return HttpResponseClientRefresh()
    return render(request, "market/card_answer.html", context | {"card": _card(shopper, listing)})
