"""Items in hand, gifts and grants."""

from django.db.models import prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.characters.models import Character
from campaign.core.forms import showing_refusals
from campaign.core.pages import bind_form, form_page, previous_page, success_redirect
from campaign.crews.access import gm_view, member_view, needs_money
from campaign.crews.models import Activity, Member
from campaign.market.forms import spending
from campaign.market.forms.grants import GrantForm, GrantItemForm
from campaign.market.models import Item
from campaign.market.services import grants, inventory, pawn, purses, trade, upgrades
from campaign.market.views.checkout import who_is_shopping
from campaign.players.request import Request


@member_view
def item(request: Request, me: Member, pk: int) -> HttpResponse:
    """Show an item, and sell, return, pawn, give or use it as its form asks."""
    items = me.campaign.items.select_related("holder", "receipt", "loan", "ship")
    found = get_object_or_404(items, pk=pk)
    for row in (found.holder, found.loan, getattr(found, "ship", None)):
        if row:
            row.campaign = me.campaign  # Or each would fetch its own.
    home = found.holder or reverse("crew", args=[me.campaign_id])
    form = bind_form(request, spending.ItemActionForm, me=me, holder=found.holder)
    if form.is_bound:
        found.require_control(me)
    if form.is_valid():
        with showing_refusals(form):
            return success_redirect(request, _act_on(found, me, **form.cleaned_data), home)
        found = get_object_or_404(me.campaign.items, pk=pk)
    prefetch_related_objects([found], "upgrades")
    context = {
        "item": found,
        "form": form,
        "can_act": found.is_controlled_by(me),
        "why_not_returnable": found.why_not_returnable(me),
        "why_upgrade_not_returnable": upgrades.why_not_returnable(found, me),
    }
    return render(request, "market/item.html", context)


def _act_on(
    item: Item,
    by: Member,
    *,
    action: str,
    quantity: int,
    to: Character | None,
    reason: str,
    upgrades_seen: int | None,
) -> Activity:
    """Call the service for the button that was pressed on an item's page."""
    match action:
        case "sell":
            return trade.sell(item=item, quantity=quantity, by=by)
        case "return":
            return trade.return_purchase(item=item, quantity=quantity, by=by)
        case "return-upgrade":
            return upgrades.return_upgrade(item=item, upgrades_seen=upgrades_seen, by=by)
        case "pawn":
            return pawn.pawn(item=item, quantity=quantity, by=by)
        case "redeem":
            return pawn.redeem(item=item, by=by)
        case "give":
            return inventory.give(item=item, quantity=quantity, to=to, by=by)
    reason = reason if action == "take" else ""
    return inventory.use_up(item=item, quantity=quantity, reason=reason, by=by)


@require_POST
@member_view
def equip(request: Request, me: Member, pk: int) -> HttpResponse:
    found = get_object_or_404(me.campaign.items, pk=pk)
    inventory.equip(item=found, on="on" in request.POST, by=me)
    return redirect(previous_page(request))


@member_view
@needs_money
def give_money(request: Request, me: Member) -> HttpResponse:
    form = bind_form(
        request, spending.GiftForm, me=me, initial={"giver": who_is_shopping(request, me)[1]}
    )
    if form.is_valid():
        with showing_refusals(form):
            gift = purses.give(by=me, **form.cleaned_data)
            return success_redirect(request, gift.reason, gift.source)
    lead = "To a crewmate, into the crew purse, or out of it. Everyone sees it in the log."
    return form_page(request, form, "Give money", "Give", me.campaign, lead)


@require_POST
@gm_view
def undo_gift(request: Request, me: Member, pk: int) -> HttpResponse:
    purses.undo_gift(gift=get_object_or_404(me.campaign.transfers, pk=pk), by=me)
    return success_redirect(request, "The gift has gone back.", previous_page(request))


@gm_view
def grant(request: Request, me: Member) -> HttpResponse:
    """Let a GM give or take money and XP."""
    form = bind_form(request, GrantForm, me=me, initial={"to": request.GET.get("for")})
    if form.is_valid():
        sent = form.cleaned_data
        amounts = {key: sent["sign"] * (sent.get(key) or 0) for key in ("money", "xp")}
        with showing_refusals(form):
            grants.grant(to=sent["to"], reason=sent["reason"], by=me, **amounts)
            return success_redirect(request, "Done, and in the log.", sent["to"] or me.campaign)
    lead = "It takes effect at once, and belongs to no session."
    if me.campaign.rules.evaporates:
        lead = "Money granted here earns no XP. To have it count as loot, log it in a session."
    return form_page(request, form, "Grant or take", "Apply", me.campaign, lead)


@gm_view
def grant_item(request: Request, me: Member) -> HttpResponse:
    form = bind_form(request, GrantItemForm, me=me, initial={"to": request.GET.get("for")})
    if form.is_valid():
        with showing_refusals(form):
            granted = grants.grant_item(by=me, **form.cleaned_data)
            return success_redirect(request, f"Granted {granted}.", granted.holder or granted)
    lead = "To take an item away, open it from its holder's sheet."
    return form_page(request, form, "Grant an item", "Grant", me.campaign, lead)
