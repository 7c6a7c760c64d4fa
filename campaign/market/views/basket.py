"""The page that proposes how to spend what is left in a purse."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from campaign.core.pages import success_redirect
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.market.forms.basket import BasketForm, Row
from campaign.market.services import baskets
from campaign.market.services.proposals import Proposal
from campaign.market.services.shop import Shop
from campaign.market.services.shopper import Shopper
from campaign.market.views.checkout import who_is_shopping
from campaign.players.request import Request
from rules.errors import Conflict, Invalid

HEADINGS = {
    "due": "What is due",
    "reload": "Reloads",
    "upgrade": "Upgrades",
    "useful": "Useful gear",
    "luxury": "Luxuries, which sell later for half",
    "early": "The rest",
}


@never_cache
@member_view
def spend_the_rest(request: Request, me: Member) -> HttpResponse:
    """Propose a basket, total it as it is edited, and pay for it."""
    form = BasketForm(request.POST)
    refusal = ""
    if request.method == "POST" and not request.htmx:
        buyer = who_is_shopping(request, me)[1]
        try:
            form.require_for(buyer)
            spent = baskets.accept(buyer=buyer, lines=form.wanted(), balance=form.balance, by=me)
        except (Conflict, Invalid) as why:
            refusal = str(why)
        else:
            shop = f"{reverse('shop', args=[me.campaign_id])}?for={buyer.pk if buyer else ''}"
            return success_redirect(request, f"Spent {me.campaign.money(spent)}.", shop)
    shopper = Shopper(Shop(me.campaign), who_is_shopping(request, me)[1])
    proposal = Proposal(shopper, me)
    context = {"shopper": shopper, "proposal": proposal, "refusal": refusal}
    if request.htmx:
        try:
            costs = {each.key: each.price * each.quantity for each in form.wanted()}
            context["totals"] = proposal.totals(costs)
        except Invalid as why:
            context["problem"] = str(why)
        return render(request, "market/basket_total.html", context)
    rows = [form.row(line) for line in proposal.lines]
    costs = {row.line.key: row.line.price * row.quantity for row in rows if row.is_ticked}
    context |= {"groups": _under_headings(rows), "totals": proposal.totals(costs)}
    return render(request, "market/basket.html", context)


def _under_headings(rows: list[Row]) -> list[tuple[str, list[Row]]]:
    """Group the rows. A new gun's reloads stay after it, since lines are bought in page order."""
    groups: dict[str, list[Row]] = {}
    for row in rows:
        is_for_new_gun = row.line.group == "reload" and "upgrade" in groups
        groups.setdefault("upgrade" if is_for_new_gun else row.line.group, []).append(row)
    return [(HEADINGS[group], found) for group, found in groups.items()]
