"""The page that proposes how to spend what is left in a purse."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.market.views.checkout import shop_query, who_is_shopping
from campaign.players.request import Request


@member_view
def spend_the_rest(request: Request, me: Member) -> HttpResponse:
    """Lead to the wares that the purse can afford."""
    query = shop_query(request, who_is_shopping(request, me)[1])
    return redirect(f"{reverse('shop', args=[me.campaign_id])}{query}&affordable=on")
