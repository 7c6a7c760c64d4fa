"""The page of one ware."""

from django.http import Http404, HttpResponse
from django.shortcuts import render

from campaign.core.forms import error_list
from campaign.core.pages import bind_form
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.market import hooks
from campaign.market.services.shopper import Shopper
from campaign.market.views.checkout import Checkout
from campaign.players.request import Request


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
    if request.htmx:
        return render(request, "market/quote.html", context)
    context["buyer"] = checkout.buyer
    context["comparison"] = Shopper(checkout.shop, checkout.buyer).compare(listing)
    return render(request, "market/ware.html", context)
