"""The workshop: designing and upgrading goods, and buying their ammunition."""

import json
from contextlib import suppress
from zlib import crc32

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign.core.forms import error_list, showing_refusals
from campaign.core.pages import bind_form, success_redirect
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.games.machinations.forms import workshop as workshop_form
from campaign.games.machinations.forms.market import GoodsForm
from campaign.games.machinations.forms.workshop import WORKSHOP_KINDS, WorkshopDesign
from campaign.games.machinations.selectors.ammunition import reloads_for
from campaign.games.machinations.selectors.content import content_seen_by
from campaign.games.machinations.selectors.designs import designs_seen_by
from campaign.games.machinations.services import designs
from campaign.market import hooks as market
from campaign.market.services import funds, upgrades
from campaign.market.services.shop import Shop
from campaign.market.views.checkout import Checkout
from campaign.players.request import Request
from campaign.starships.models import CRAFT_KINDS
from rules.errors import Conflict
from rules.parsing import Json

DESIGN_PAGE = "games/machinations/workshop_design.html"
DESIGN_QUOTE = "games/machinations/design_quote.html"


@member_view
def workshop(request: Request, me: Member) -> HttpResponse:
    """Show the kinds of thing that can be designed, and the campaign's saved designs."""
    shop = Shop(me.campaign)
    saved = []
    for design in designs_seen_by(me):
        price = None
        with suppress(Conflict):
            price = shop.quote(design.goods).price.value
        saved.append((design, shop.describe(design.goods).facts, price))
    kinds = workshop_form.kinds_on_offer(content_seen_by(me))
    return render(request, "games/machinations/workshop.html", {"kinds": kinds, "saved": saved})


@member_view
def design_goods(request: Request, me: Member, kind: str) -> HttpResponse:
    """Design something, and then buy it or save it. htmx gets only the quote and the picture."""
    if kind not in WORKSHOP_KINDS:
        raise Http404
    if not workshop_form.bases_of(kind, content_seen_by(me)):
        raise Conflict("Nothing of that kind is on offer in this campaign.")
    checkout = Checkout(request, me)
    goods = (
        workshop_form.read_goods(kind, request.POST)
        if request.POST
        else _starting_goods(request, checkout, kind)
    )
    if request.POST.get("do") == "save" and not request.htmx:
        with showing_refusals(checkout.form):
            return success_redirect(
                request, designs.save(goods=goods, by=me), "machinations:workshop", me.campaign_id
            )
    variant = None
    if kind == "cybernetic":  # A GM can give it a history.
        listing = checkout.shop.catalogue["cybernetic/inbuilt-weapon"]
        variant = bind_form(request, GoodsForm, me=me, listing=listing)
    if variant and variant.errors:
        checkout.context["problems"] += error_list(variant)
    elif response := checkout.pay_or_quote(
        goods | (variant.details if variant and variant.is_bound else {})
    ):
        return response
    is_owned = checkout.context["is_owned"]
    context = checkout.context | {
        "design": WorkshopDesign(me, goods),
        "title": f"We already have a {kind}" if is_owned else WORKSHOP_KINDS[kind].title,
        "variant": variant,
        "on_credit": kind in CRAFT_KINDS,
    }
    return render(request, DESIGN_QUOTE if request.htmx else DESIGN_PAGE, context)


def _starting_goods(request: Request, checkout: Checkout, kind: str) -> Json:
    """Return the goods of the `?design=` or the `?listing=`, or else a blank design."""
    saved = {str(each.pk): each.goods for each in designs_seen_by(checkout.me)}
    listing = checkout.shop.catalogue.get(request.GET.get("listing", ""))
    goods = saved.get(request.GET.get("design", "")) or (listing.goods if listing else {})
    blank = workshop_form.blank_goods(kind, content_seen_by(checkout.me))
    return blank | (goods if goods.get("kind") == kind else {})


@member_view
def upgrade(request: Request, me: Member, pk: int) -> HttpResponse:
    """Rebuild an item to a new design, for the difference in price."""
    item = get_object_or_404(me.campaign.items, pk=pk)
    item.require_control(me)
    kind = item.goods.get("kind")
    if kind not in WORKSHOP_KINDS or not item.can_be_rebuilt:
        raise Conflict(f"{item.name} cannot be rebuilt.")
    checkout = Checkout(request, me, rebuilding=item)
    goods = workshop_form.read_goods(kind, request.POST) if request.POST else item.goods
    if kind in CRAFT_KINDS:  # Its name is edited on its own page, which an old tab must not undo.
        goods = goods | {"name": item.goods.get("name", "")}
    began_as = str(crc32(json.dumps(item.goods | {"name": ""}, sort_keys=True).encode()))
    if checkout.quote(goods) and checkout.is_asked_to("upgrade", "fund"):
        with showing_refusals(checkout.form):
            if request.POST.get("began_as", began_as) != began_as:
                raise Conflict(
                    f"{item.name} has been rebuilt since this page opened, and this design would "
                    "replace that work. Look at it first, or send this again to go ahead."
                )
            if checkout.is_asked_to("fund"):
                logged = funds.start_for_upgrade(item=item, goods=goods, by=me)
                return success_redirect(request, logged, "loans", me.campaign_id)
            crew_pays = checkout.form.cleaned_data["crew_pays"]
            item = upgrades.upgrade(
                item=item, goods=goods, crew_pays=crew_pays, by=me, **checkout.as_shown(goods)
            )
            return success_redirect(request, f"{item} is ready.", market.deeds.address_of(item))
    context = checkout.context | {
        "design": WorkshopDesign(me, goods, item.goods),
        "title": f"{'Refit' if kind in CRAFT_KINDS else 'Upgrade'} {item.name}",
        "began_as": began_as,
    }
    return render(request, DESIGN_QUOTE if request.htmx else DESIGN_PAGE, context)


@member_view
def reloads(request: Request, me: Member, pk: int, gun: int) -> HttpResponse:
    """Buy magazines for one of an item's guns."""
    item = get_object_or_404(me.campaign.items, pk=pk)
    checkout = Checkout(request, me)
    magazines = reloads_for(item)
    if gun >= len(magazines):
        raise Http404
    if response := checkout.pay_or_quote(magazines[gun]):
        return response
    page = "market/quote.html" if request.htmx else "games/machinations/reloads.html"
    return render(request, page, checkout.context | {"item": item})


@require_POST
@member_view
def forget_design(request: Request, me: Member, pk: int) -> HttpResponse:
    design = get_object_or_404(me.campaign.designs, pk=pk)
    designs.forget(design=design, by=me)
    said = f"{design} is deleted."
    return success_redirect(request, said, "machinations:workshop", me.campaign_id)
