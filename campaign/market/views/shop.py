from typing import NamedTuple

from django.http import Http404, HttpResponse
from django.shortcuts import render

from campaign import games
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.forms import problems, valid
from campaign.ledger.services import crew_purse
from campaign.market import services
from campaign.market.forms import PurchaseForm
from campaign.market.stall import Stall
from campaign.market.views.checkout import Checkout, bought, shop_query, shopper
from campaign.pages import Request, bound
from rules.errors import Conflict
from rules.goods import Listing


class Card(NamedTuple):
    listing: Listing
    is_affordable: bool
    has_button: bool


@member_view
def shop(request: Request, me: Member) -> HttpResponse:
    if request.method == "POST":
        return _buy_one(request, me)
    characters, buyer = shopper(request, me)
    query, shelf = request.GET.get("q", "")[:100], request.GET.get("shelf", "")
    stall, crew = Stall(me.campaign), crew_purse(me.campaign)
    listings = list(filter(None, (stall.on_sale(each, buyer) for each in stall.catalogue.values())))
    shelves = list(dict.fromkeys(listing.entry.section for listing in listings))
    purse = buyer.purse if buyer else crew
    most = purse.balance if request.GET.get("affordable") else None
    found = (
        listing
        for listing in sorted(listings, key=lambda each: shelves.index(each.entry.section))
        if listing.entry.matches(query)
        and shelf in ("", listing.entry.section)
        and (most is None or listing.price <= most)
    )
    can_pay = bool(buyer or me.campaign.has_money)

    def card(listing: Listing) -> Card:
        is_affordable = listing.price <= purse.balance
        has_button = can_pay and is_affordable and stall.is_off_the_rack(listing)
        return Card(listing, is_affordable, has_button)

    context = {
        "characters": characters,
        "shopper": buyer,
        "purse": purse,
        "crew_purse": crew,
        "market": stall.market,
        "shelves": shelves,
        "query": shop_query(request, buyer),
        "cards": [card(each) for each in found],
    }
    return render(request, "market/shop.html", context)


def _buy_one(request: Request, me: Member) -> HttpResponse:
    key, _, price = request.POST.get("buy", "").partition("@")
    sent = valid(PurchaseForm(me, data=request.POST.dict() | {"at_most": price}))
    if not (listing := Stall(me.campaign).listing(key)):
        raise Conflict("That is not on the shelves any more.")
    shown = {"terms": sent["terms"], "at_most": sent["at_most"]}
    item = services.buy(buyer=sent["buyer"], goods=listing.goods, by=me, **shown)
    return bought(request, item, sent["buyer"])


@member_view
def ware(request: Request, me: Member, kind: str, base: str) -> HttpResponse:
    till = Checkout(request, me)
    if not (listing := till.stall.listing(f"{kind}/{base}")):
        raise Http404
    variant = bound(request, games.get(me.campaign.game).GoodsForm, me=me, listing=listing)
    if variant.is_valid():
        if response := till.ring_up(listing.goods | variant.details):
            return response
    elif variant.is_bound:
        till.context["problems"] += problems(variant)
    elif listing.price:
        till.quote(listing.goods)
    if not (listing := till.stall.on_sale(listing)):
        raise Http404
    context = till.context | {"listing": listing, "variant": variant}
    context["on_credit"] = listing.price and till.stall.describe(listing.goods).on_credit
    return render(request, "market/quote.html" if request.htmx else "market/ware.html", context)
