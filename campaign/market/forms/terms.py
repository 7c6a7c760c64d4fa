"""The GM's forms for running the market."""

from typing import Any

from django import forms

from campaign.core.forms import MoneyField, changed_values
from campaign.crews.models import Campaign
from campaign.market.forms.fields import by_shelf
from campaign.market.models import Market
from campaign.market.services import homebrew, ware_import
from campaign.market.services.shop import Shop
from rules.errors import Fault, Invalid


class TermsForm(forms.Form):
    is_open = forms.BooleanField(
        label="The shop is open",
        required=False,
        help_text="While it is closed, the shop does no business.",
    )
    level = forms.IntegerField(
        label="Prices, in percent of the usual", min_value=1, max_value=Market.HIGHEST_LEVEL
    )

    def __init__(self, shop: Shop, **kwargs: Any) -> None:
        super().__init__(initial=forms.model_to_dict(shop.market), **kwargs)
        self.hidden = set(shop.market.hidden)
        shelves = [shelf for shelf, _ in by_shelf(shop)]
        self.fields["on_sale"] = forms.MultipleChoiceField(
            label="Shelves on sale",
            choices=[(shelf, shelf) for shelf in shelves],
            initial=[shelf for shelf in shelves if shelf not in self.hidden],
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )

    @property
    def changes(self) -> dict[str, Any]:
        """The terms that were edited. A shelf whose tick was left alone stays as it is now."""
        changes = changed_values(self)
        if changes.pop("on_sale", None) is not None:
            before = set(self.data.getlist("initial-on_sale"))  # type: ignore[attr-defined]
            after = set(self.cleaned_data["on_sale"])
            changes["hidden"] = (self.hidden | (before - after)) - (after - before)
        return changes


class OfferForm(forms.Form):
    price = MoneyField(required=False, help_text="It ignores the percentage. Blank for the usual.")
    stock = forms.IntegerField(
        min_value=0, max_value=1_000_000, required=False, help_text="Blank for no limit."
    )

    def __init__(self, shop: Shop, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["price"].currency = shop.campaign.coin  # type: ignore[attr-defined]
        choices = by_shelf(shop, bases_only=True)
        unlisted = [shop.any_listing(key) for key in shop.offers if key not in shop.catalogue]
        if unlisted:
            choices.append(("Not on offer", [(each.key, each.entry.name) for each in unlisted]))
        self.fields["listing"] = forms.ChoiceField(label="What", choices=choices)
        self.order_fields(["listing"])


class HomebrewForm(forms.Form):
    name = forms.CharField()
    price = forms.CharField()
    shelf = forms.CharField(required=False, help_text="One of the shop's, or a new one.")
    summary = forms.CharField(required=False)

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        workings = homebrew.ware_form(campaign.rules)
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
        """The text of the uploaded list or, once that has been previewed, of the preview."""
        if not (file := self.cleaned_data["file"]):
            if not self.cleaned_data["text"]:
                raise Invalid(Fault("file", "Choose a file."))
            return str(self.cleaned_data["text"])
        if file.size > ware_import.MOST_BYTES:
            raise Invalid(Fault("file", "A list can be at most 500 kB."))
        return ware_import.decode(file.read(), self.cleaned_data["encoding"] or "utf-8-sig")
