from collections.abc import Sequence
from operator import itemgetter

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign import games
from campaign.characters.models import Character
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Member
from campaign.forms import problems, refusals
from campaign.ledger.services import crew_purse
from campaign.market import forms, grants, inventory, purses, services
from campaign.market.models import Item
from campaign.pages import Request, bound, came_from, done, form_page


def _shopper(request: Request, me: Member) -> tuple[Sequence[Character], Character | None]:
    """Whom the visitor can shop for, and whom for now: the one in the address, or their own."""
    characters = list(me.campaign.characters.active().controlled_by(me))
    if (wanted := request.GET.get("for")) is not None:
        return characters, next((each for each in characters if str(each.pk) == wanted), None)
    return characters, next((each for each in characters if each.player_id == me.pk), None)


@member_view
def shop(request: Request, me: Member) -> HttpResponse:
    characters, shopper = _shopper(request, me)
    query, shelf = request.GET.get("q", "")[:100], request.GET.get("shelf", "")
    listings = me.campaign.rules.listings
    crew = crew_purse(me.campaign)
    purse = shopper.purse if shopper else crew
    most = purse.balance if request.GET.get("affordable") else None
    context = {
        "characters": characters,
        "shopper": shopper,
        "purse": purse,
        "crew_purse": crew,
        "shelves": dict.fromkeys(listing.entry.section for listing in listings),
        "listings": [
            listing
            for listing in listings
            if listing.entry.matches(query)
            and shelf in ("", listing.entry.section)
            and (most is None or listing.price <= most)
        ],
    }
    return render(request, "market/shop.html", context)


@member_view
def ware(request: Request, me: Member, kind: str, base: str) -> HttpResponse:
    campaign = me.campaign
    wanted = (
        each for each in campaign.rules.listings if (each.kind, each.entry.key) == (kind, base)
    )
    if not (listing := next(wanted, None)):
        raise Http404
    buyer = _shopper(request, me)[1]
    form = bound(request, forms.PurchaseForm, me=me, initial={"buyer": buyer})
    variant = bound(request, games.get(campaign.game).GoodsForm, listing=listing)
    goods, quantity, crew_pays = {"kind": kind, "base": base}, 1, False
    quote = None
    if is_valid := all([form.is_valid(), variant.is_valid()]):
        goods |= {key: value for key, value in variant.cleaned_data.items() if value}
        quantity, buyer, crew_pays = itemgetter("quantity", "buyer", "crew_pays")(form.cleaned_data)
        with refusals(variant):
            quote = campaign.rules.quote(goods, campaign.house_rules)
    elif not form.is_bound and listing.price:
        quote = campaign.rules.quote(goods, campaign.house_rules)
    if quote and is_valid and not request.htmx:
        with refusals(form):
            item = services.buy(goods=goods, by=me, **form.cleaned_data)
            said = f"Bought {item} for {campaign.money(item.paid)}."
            back = f"{reverse('shop', args=[campaign.pk])}?for={buyer.pk if buyer else ''}"
            return done(request, said + " It is equipped." * item.equipped, back)
    purse = purses.purse_of(campaign, None if crew_pays else buyer)
    price = quote and quote.price_of(quantity)
    context = {
        "listing": listing,
        "form": form,
        "variant": variant,
        "price": price,
        "problems": problems(variant, form) if request.htmx else [],
        "purse": purse,
        "left": price and purse.balance - price.value,
    }
    return render(request, "market/ware.html" + ("#quote" if request.htmx else ""), context)


@member_view
def item(request: Request, me: Member, pk: int) -> HttpResponse:
    found = get_object_or_404(me.campaign.items.select_related("holder", "receipt"), pk=pk)
    home = found.holder or reverse("crew", args=[me.campaign_id])
    form = bound(request, forms.ItemActionForm, me=me, holder=found.holder)
    if form.is_bound:
        found.require_control(me)
    if form.is_valid():
        with refusals(form):
            return done(request, _act_on(found, me, **form.cleaned_data), home)
        found = get_object_or_404(me.campaign.items, pk=pk)
    context = {
        "item": found,
        "form": form,
        "can_act": found.is_controlled_by(me),
        "why_not_returnable": found.why_not_returnable(me),
    }
    return render(request, "market/item.html", context)


def _act_on(
    item: Item, by: Member, *, action: str, quantity: int, to: Character | None, reason: str
) -> str:
    match action:
        case "sell":
            return services.sell(item=item, quantity=quantity, by=by)
        case "return":
            return services.give_back(item=item, quantity=quantity, by=by)
        case "give":
            return inventory.give(item=item, quantity=quantity, to=to, by=by)
    reason = reason if action == "take" else ""
    return inventory.use_up(item=item, quantity=quantity, reason=reason, by=by)


@require_POST
@member_view
def equip(request: Request, me: Member, pk: int) -> HttpResponse:
    found = get_object_or_404(me.campaign.items, pk=pk)
    inventory.equip(item=found, on="on" in request.POST, by=me)
    return redirect(came_from(request))


@member_view
def give_money(request: Request, me: Member) -> HttpResponse:
    form = bound(request, forms.GiftForm, me=me, initial={"giver": _shopper(request, me)[1]})
    if form.is_valid():
        with refusals(form):
            gift = purses.give(by=me, **form.cleaned_data)
            return done(request, gift.reason, gift.source)
    lead = "To a crewmate, into the crew purse, or out of it. Everyone sees it in the log."
    return form_page(request, form, "Give money", "Give", me.campaign, lead)


@require_POST
@gm_view
def undo_gift(request: Request, me: Member, pk: int) -> HttpResponse:
    purses.undo_gift(gift=get_object_or_404(me.campaign.transfers, pk=pk), by=me)
    return done(request, "The gift has gone back.", came_from(request))


@gm_view
def grant(request: Request, me: Member) -> HttpResponse:
    form = bound(request, forms.GrantForm, me=me, initial={"to": request.GET.get("for")})
    if form.is_valid():
        sent = form.cleaned_data
        amounts = {key: sent["sign"] * (sent[key] or 0) for key in ("money", "xp")}
        with refusals(form):
            grants.grant(to=sent["to"], reason=sent["reason"], by=me, **amounts)
            return done(request, "Done, and in the log.", sent["to"] or me.campaign)
    lead = "Money granted here earns no XP. To have it count as loot, log it in a session."
    return form_page(request, form, "Grant or take", "Apply", me.campaign, lead)


@gm_view
def grant_item(request: Request, me: Member) -> HttpResponse:
    form = bound(request, forms.GrantItemForm, me=me, initial={"to": request.GET.get("for")})
    if form.is_valid():
        with refusals(form):
            granted = grants.grant_item(by=me, **form.cleaned_data)
            return done(request, f"Granted {granted}.", granted.holder or granted)
    lead = "To take an item away, open it from its holder's sheet."
    return form_page(request, form, "Grant an item", "Grant", me.campaign, lead)
