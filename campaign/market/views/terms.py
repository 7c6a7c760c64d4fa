"""The GM's side of the counter."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.forms import MoneyField, changes, editing, refusals
from campaign.core.pages import bound, done, form_view
from campaign.crews.access import gm_view
from campaign.crews.models import Campaign, Member
from campaign.market.forms import by_shelf
from campaign.market.models import Homebrew, Offer
from campaign.market.services import homebrew, terms, ware_import
from campaign.market.services.shop import Shop
from campaign.players.request import Request
from rules.errors import Fault, Invalid


class TermsForm(forms.Form):
    is_open = forms.BooleanField(
        label="The market is open",
        required=False,
        help_text="While it is closed, the shop does no business.",
    )
    level = forms.IntegerField(
        label="Prices, in percent of the list", min_value=1, max_value=10_000
    )

    def __init__(self, shop: Shop, **kwargs: Any) -> None:
        super().__init__(initial=forms.model_to_dict(shop.market), **kwargs)
        self.fields["hidden"] = forms.MultipleChoiceField(
            label="Shelves to hide",
            choices=[(shelf, shelf) for shelf, _ in by_shelf(shop)],
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )


class OfferForm(forms.Form):
    price = MoneyField(required=False, help_text="It ignores the percentage. Blank for the usual.")
    stock = forms.IntegerField(
        min_value=0, max_value=1_000_000, required=False, help_text="Blank for no limit."
    )

    def __init__(self, shop: Shop, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["price"].currency = shop.campaign.coin  # type: ignore[attr-defined]
        choices = by_shelf(shop, bases_only=True)
        self.fields["listing"] = forms.ChoiceField(label="What", choices=choices)
        self.order_fields(["listing"])


class HomebrewForm(forms.Form):
    name = forms.CharField()
    price = forms.CharField()
    shelf = forms.CharField(required=False, help_text="One of the shop's, or a new one.")
    summary = forms.CharField(required=False)

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        workings = homebrew.workings(campaign.rules)
        self.fields["price"].label = f"Price in {campaign.coin.unit}"
        self.fields |= workings.fields
        self.fields["effects"] = forms.CharField(
            required=False, help_text=f"While equipped, such as “{workings.example_effects}”."
        )


class ImportForm(forms.Form):
    file = forms.FileField(
        label="CSV file", required=False, widget=forms.FileInput({"accept": ".csv,.tsv,.txt"})
    )
    encoding = forms.ChoiceField(
        label="Saved as", choices=ware_import.ENCODINGS.items(), required=False
    )
    text = forms.CharField(
        # A browser sends each line break back as two characters.
        max_length=2 * ware_import.MOST_BYTES,
        required=False,
        strip=False,
        widget=forms.HiddenInput,
    )

    @property
    def contents(self) -> str:
        if not (file := self.cleaned_data["file"]):
            if not self.cleaned_data["text"]:
                raise Invalid(Fault("file", "Choose a file."))
            return str(self.cleaned_data["text"])
        if file.size > ware_import.MOST_BYTES:
            raise Invalid(Fault("file", "A list can be at most 500 kB."))
        return ware_import.decode(file.read(), self.cleaned_data["encoding"] or "utf-8-sig")


def home(me: Member) -> str:
    return reverse("market", args=[me.campaign_id])


@gm_view
def market(request: Request, me: Member) -> HttpResponse:
    shop = Shop(me.campaign)
    form = editing(bound(request, TermsForm, shop=shop))
    if form.is_valid():
        return done(request, terms.set_terms(by=me, **changes(form)), home(me))
    context = {
        "form": form,
        "offers": [(each, shop.catalogue[key]) for key, each in shop.offers.items()],
        "homebrew": [shop.catalogue[key] for key in shop.homebrew],
    }
    return render(request, "market/terms.html", context)


@gm_view
def offer(request: Request, me: Member) -> HttpResponse:
    shop = Shop(me.campaign)
    opened = request.GET.get("listing", "")
    initial = forms.model_to_dict(shop.offers.get(opened) or Offer(listing=opened))
    form = editing(bound(request, OfferForm, shop=shop, initial=initial))

    def save(listing: str, **shown: Any) -> str:
        if opened in ("", listing):
            changed = {name: shown[name] for name in shown if name in form.changed_data}
            return terms.set_offer(listing=listing, by=me, **changed)
        return terms.set_offer(listing=listing, replacing=opened, by=me, **shown)

    lead = (
        "This also covers whatever is built on it. A price puts even what has to be found on sale."
    )
    title = "A one-off price or limited stock"
    return form_view(request, form, save, title, "Save", home(me), lead)


@gm_view
def edit_homebrew(request: Request, me: Member, pk: int | None = None) -> HttpResponse:
    campaign = me.campaign
    initial = {}
    if pk is not None:
        initial = homebrew.cells_of(get_object_or_404(campaign.homebrew, pk=pk))

    def save(**typed: str) -> str:
        read = homebrew.read_ware(campaign.rules, typed | initial | changes(form))
        if pk is None and homebrew.named(read.name, campaign.homebrew.all()):
            raise Invalid(Fault("name", f"There is already a ware called {read}."))
        read.pk = pk
        return terms.save_homebrew(wares=[read], by=me)

    form = editing(bound(request, HomebrewForm, campaign=campaign, initial=initial))
    return form_view(request, form, save, "A homebrew ware", "Save", home(me))


@require_POST
@gm_view
def drop_homebrew(request: Request, me: Member, pk: int) -> HttpResponse:
    ware = get_object_or_404(me.campaign.homebrew, pk=pk)
    return done(request, terms.drop_homebrew(ware=ware, by=me), home(me))


@gm_view
def import_homebrew(request: Request, me: Member) -> HttpResponse:
    """A file is previewed. The preview carries its text, and sending that back imports it."""
    form = bound(request, ImportForm)
    shop = Shop(me.campaign)
    text = ""
    wares: list[Homebrew] = []
    ignored: list[str] = []
    if form.is_valid():
        with refusals(form):
            text = form.contents
            wares, ignored = ware_import.read_csv(me.campaign.rules, text, shop.homebrew.values())
            if not form.cleaned_data["file"]:
                return done(request, terms.save_homebrew(wares=wares, by=me), home(me))
    known = {ware.name.casefold() for ware in shop.homebrew.values()}
    rows = [(ware, shop.homebrew_quote(ware), ware.name.casefold() in known) for ware in wares]
    context = {"form": form, "rows": rows, "text": text, "ignored": ignored}
    context["workings"] = homebrew.workings(me.campaign.rules)
    return render(request, "market/import.html", context)
