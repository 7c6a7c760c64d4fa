from contextlib import suppress

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign.core.forms import problems, refusals
from campaign.core.pages import bound, done
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.games.machinations.forms import GoodsForm
from campaign.games.machinations.forms import workshop as drawing_board
from campaign.games.machinations.forms.workshop import BENCHES, WorkshopDesign
from campaign.games.machinations.selectors.ammunition import reloads_for
from campaign.games.machinations.services import designs, ships
from campaign.games.machinations.views.craft import url_of
from campaign.market.services import upgrades
from campaign.market.services.shop import Shop
from campaign.market.views.checkout import Checkout
from campaign.players.request import Request
from rules.errors import Conflict
from rules.parsing import Json

PAGE = "games/machinations/bench.html"


@member_view
def workshop(request: Request, me: Member) -> HttpResponse:
    shop = Shop(me.campaign)
    saved = []
    for design in me.campaign.designs.select_related("by"):
        price = None
        with suppress(Conflict):
            price = shop.quote(design.goods).price.value
        saved.append((design, shop.describe(design.goods).facts, price))
    return render(request, "games/machinations/workshop.html", {"benches": BENCHES, "saved": saved})


@member_view
def bench(request: Request, me: Member, kind: str) -> HttpResponse:
    """Design something, starting from `?listing=` or `?design=`. Through htmx it only quotes."""
    if kind not in BENCHES:
        raise Http404
    till = Checkout(request, me)
    goods = drawing_board.read(kind, request.POST) if request.POST else _start(request, till, kind)
    if request.POST.get("do") == "save" and not request.htmx:
        with refusals(till.form):
            return done(
                request, designs.save(goods=goods, by=me), "machinations:workshop", me.campaign_id
            )
    variant = None
    if kind == "cybernetic":  # A GM can give it a history.
        listing = till.shop.catalogue["cybernetic/inbuilt-weapon"]
        variant = bound(request, GoodsForm, me=me, listing=listing)
    if variant and variant.errors:
        till.context["problems"] += problems(variant)
    elif response := till.ring_up(
        goods | (variant.details if variant and variant.is_bound else {})
    ):
        return response
    context = till.context | {
        "board": WorkshopDesign(me.campaign, goods),
        "title": BENCHES[kind].title,
    }
    context["variant"] = variant
    context["on_credit"] = kind in ships.KINDS
    return render(request, "market/quote.html" if request.htmx else PAGE, context)


def _start(request: Request, till: Checkout, kind: str) -> Json:
    saved = {str(each.pk): each.goods for each in till.me.campaign.designs.all()}
    listing = till.shop.catalogue.get(request.GET.get("listing", ""))
    goods = saved.get(request.GET.get("design", "")) or (listing.goods if listing else {})
    return drawing_board.blank(kind) | (goods if goods.get("kind") == kind else {})


@member_view
def upgrade(request: Request, me: Member, pk: int) -> HttpResponse:
    item = get_object_or_404(me.campaign.items, pk=pk)
    item.require_control(me)
    if (kind := item.goods.get("kind")) not in BENCHES or not item.can_be_rebuilt:
        raise Conflict(f"{item.name} cannot be rebuilt.")
    till = Checkout(request, me, rebuilding=item)
    goods = drawing_board.read(kind, request.POST) if request.POST else item.goods
    if till.quote(goods) and till.is_asked_to("upgrade"):
        with refusals(till.form):
            crew_pays = till.form.cleaned_data["crew_pays"]
            item = upgrades.upgrade(
                item=item, goods=goods, crew_pays=crew_pays, by=me, **till.as_shown(goods)
            )
            return done(
                request, f"{item} is ready.", url_of(item) if ships.is_craft(item) else item
            )
    context = till.context | {
        "board": WorkshopDesign(me.campaign, goods),
        "title": f"Upgrade {item.name}",
    }
    return render(request, "market/quote.html" if request.htmx else PAGE, context)


@member_view
def reloads(request: Request, me: Member, pk: int, gun: int) -> HttpResponse:
    item = get_object_or_404(me.campaign.items, pk=pk)
    till = Checkout(request, me)
    if gun >= len(magazines := reloads_for(item)):
        raise Http404
    if response := till.ring_up(magazines[gun]):
        return response
    page = "market/quote.html" if request.htmx else "games/machinations/reloads.html"
    return render(request, page, till.context | {"item": item})


@require_POST
@member_view
def forget_design(request: Request, me: Member, pk: int) -> HttpResponse:
    said = designs.forget(design=get_object_or_404(me.campaign.designs, pk=pk), by=me)
    return done(request, said, "machinations:workshop", me.campaign_id)
