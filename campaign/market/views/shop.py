"""The shop's shelves, and the page of one ware."""

from typing import NamedTuple

from django.http import Http404, HttpResponse
from django.shortcuts import render

from campaign.core.forms import cleaned_or_refuse, error_list
from campaign.core.pages import bind_form
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.ledger.services import crew_purse
from campaign.market import hooks
from campaign.market.forms.spending import PurchaseForm
from campaign.market.services import trade
from campaign.market.services.shop import Shop
from campaign.market.views.checkout import (
    Checkout,
    redirect_after_purchase,
    shop_query,
    who_is_shopping,
)
from campaign.players.request import Request
from rules.errors import Conflict
from rules.goods import Listing


class Card(NamedTuple):
    """One listing on the shelves. With `has_button`, one tap buys it."""

    listing: Listing
    is_affordable: bool
    has_button: bool


@member_view
def shop(request: Request, me: Member) -> HttpResponse:
    """Show what is on the shelves, filtered by the query string, or buy one thing with a tap."""
    if request.method == "POST":
        return _buy_one(request, me)
    characters, buyer = who_is_shopping(request, me)
    query = request.GET.get("q", "")[:100]
    shelf = request.GET.get("shelf", "")
    shop = Shop(me.campaign)
    crew = crew_purse(me.campaign)
    listings = list(filter(None, (shop.on_sale(each, buyer) for each in shop.catalogue.values())))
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
        has_button = can_pay and is_affordable and shop.is_one_tap_purchase(listing)
        return Card(listing, is_affordable, has_button)

    context = {
        "characters": characters,
        "shopper": buyer,
        "purse": purse,
        "crew_purse": crew,
        "market": shop.market,
        "shelves": shelves,
        "query": shop_query(request, buyer),
        "cards": [card(each) for each in found],
    }
    return render(request, "market/shop.html", context)


def _buy_one(request: Request, me: Member) -> HttpResponse:
    """Buy one of the listing whose Buy button was tapped, at no more than the price shown."""
    key, _, price = request.POST.get("buy", "").partition("@")
    sent = cleaned_or_refuse(PurchaseForm(me, data=request.POST.dict() | {"at_most": price}))
    if not (listing := Shop(me.campaign).listing(key)):
        raise Conflict("That is not on the shelves any more.")
    shown = {"terms": sent["terms"], "at_most": sent["at_most"]}
    item = trade.buy(buyer=sent["buyer"], goods=listing.goods, by=me, **shown)
    return redirect_after_purchase(request, item, sent["buyer"])


@member_view
def ware(request: Request, me: Member, kind: str, base: str) -> HttpResponse:
    """Show one listing with its options and a live price, and buy it."""
    checkout = Checkout(request, me)
    if not (listing := checkout.shop.listing(f"{kind}/{base}")):
        raise Http404
    variant = bind_form(request, hooks.GAMES[me.campaign.game].goods_form, me=me, listing=listing)
    if variant.is_valid():
        if response := checkout.pay_or_quote(listing.goods | variant.details):
            return response
    elif variant.is_bound:
        checkout.context["problems"] += error_list(variant)
    elif listing.price:
        checkout.quote(listing.goods)
    if not (listing := checkout.shop.on_sale(listing)):
        raise Http404
    context = checkout.context | {"listing": listing, "variant": variant}
    if listing.price:
        context["on_credit"] = checkout.shop.describe(listing.goods).on_credit
    return render(request, "market/quote.html" if request.htmx else "market/ware.html", context)
