"""The GM's pages for running the market."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.forms import changed_values, showing_refusals, track_changes
from campaign.core.pages import bind_form, form_view, success_redirect
from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.market.forms.terms import HomebrewForm, ImportForm, OfferForm, TermsForm
from campaign.market.models import Homebrew, Offer
from campaign.market.services import homebrew, running_the_shop, ware_import
from campaign.market.services.shop import Shop
from campaign.players.request import Request
from rules.errors import Fault, Invalid


def _market_page(me: Member) -> str:
    return reverse("market", args=[me.campaign_id])


@gm_view
def market(request: Request, me: Member) -> HttpResponse:
    """Show the market's terms, offers and homebrew wares, and change the terms."""
    shop = Shop(me.campaign)
    form = track_changes(bind_form(request, TermsForm, shop=shop))
    if form.is_valid():
        return success_redirect(
            request, running_the_shop.set_terms(by=me, **form.changes), _market_page(me)
        )
    context = {
        "form": form,
        "offers": [(each, shop.any_listing(key)) for key, each in shop.offers.items()],
        "homebrew": [shop.catalogue[key] for key in shop.homebrew],
    }
    return render(request, "market/terms.html", context)


@gm_view
def offer(request: Request, me: Member) -> HttpResponse:
    """Set a one-off price or a limited stock for one listing."""
    shop = Shop(me.campaign, me)
    opened = request.GET.get("listing", "")
    initial = forms.model_to_dict(shop.offers.get(opened) or Offer(listing=opened))
    form = track_changes(bind_form(request, OfferForm, shop=shop, initial=initial))

    def save(listing: str, **shown: Any) -> str:
        if opened in ("", listing):
            changed = {name: shown[name] for name in shown if name in form.changed_data}
            saved = running_the_shop.set_offer(listing=listing, by=me, **changed)
        else:
            saved = running_the_shop.set_offer(listing=listing, replacing=opened, by=me, **shown)
        return f"Saved: {saved.entry.name}."

    lead = (
        "This also covers whatever is built on it. A price puts even what has to be found on sale."
    )
    title = "Special price or limited stock"
    return form_view(request, form, save, title, "Save", _market_page(me), lead)


@gm_view
def edit_homebrew(request: Request, me: Member, pk: int | None = None) -> HttpResponse:
    """Add a homebrew ware, or change one."""
    campaign = me.campaign
    initial = {}
    if pk is not None:
        initial = homebrew.cells_of(get_object_or_404(campaign.homebrew, pk=pk))

    def save(**typed: str) -> str:
        read = homebrew.read_ware(campaign.rules, typed | initial | changed_values(form))
        if pk is None and homebrew.named(read.name, campaign.homebrew.all()):
            raise Invalid(Fault("name", f"There is already a ware called {read}."))
        read.pk = pk
        running_the_shop.save_homebrew(wares=[read], by=me)
        return f"{read} is in the shop."

    form = track_changes(bind_form(request, HomebrewForm, campaign=campaign, initial=initial))
    return form_view(request, form, save, "A homebrew ware", "Save", _market_page(me))


@require_POST
@gm_view
def drop_homebrew(request: Request, me: Member, pk: int) -> HttpResponse:
    ware = get_object_or_404(me.campaign.homebrew, pk=pk)
    running_the_shop.drop_homebrew(ware=ware, by=me)
    said = f"{ware} is no longer sold. Those that were bought stay as they are."
    return success_redirect(request, said, _market_page(me))


@gm_view
def import_homebrew(request: Request, me: Member) -> HttpResponse:
    """Preview an uploaded list of wares, and import it when the preview is sent back."""
    form = bind_form(request, ImportForm)
    shop = Shop(me.campaign)
    text = ""
    wares: list[Homebrew] = []
    ignored: list[str] = []
    if form.is_valid():
        with showing_refusals(form):
            text = form.contents
            wares, ignored = ware_import.read_csv(me.campaign.rules, text, shop.homebrew.values())
            if not form.cleaned_data["file"]:
                running_the_shop.save_homebrew(wares=wares, by=me)
                saved = f"{wares[0]} is" if len(wares) == 1 else f"{len(wares)} wares are"
                return success_redirect(request, f"{saved} in the shop.", _market_page(me))
    known = {ware.name.casefold() for ware in shop.homebrew.values()}
    rows = [(ware, shop.homebrew_quote(ware), ware.name.casefold() in known) for ware in wares]
    context = {"form": form, "rows": rows, "text": text, "ignored": ignored}
    context["workings"] = homebrew.ware_form(me.campaign.rules)
    return render(request, "market/import.html", context)
