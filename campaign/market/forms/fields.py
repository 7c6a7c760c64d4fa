"""Fields and choices that several of the market's forms share."""

from typing import Any

from django import forms

from campaign.market.services.inventory import MOST_IN_A_STACK
from campaign.market.services.shop import Shop


def by_shelf(shop: Shop, bases_only: bool = False) -> list[tuple[str, list[tuple[str, str]]]]:
    """Return the shop's listings as choices, grouped by shelf.

    With `bases_only`, designs that are made from another listing are left out.
    """
    shelves: dict[str, list[tuple[str, str]]] = {}
    for key, listing in shop.catalogue.items():
        if not bases_only or listing.goods["kind"] == listing.kind:
            shelves.setdefault(listing.entry.section, []).append((key, listing.entry.name))
    return list(shelves.items())


def quantity_field() -> forms.IntegerField:
    return forms.IntegerField(min_value=1, max_value=MOST_IN_A_STACK, initial=1)


class PriceShownField(forms.IntegerField):
    """Carries the price that a page shows. A page that is refused shows, and carries, today's."""

    widget = forms.HiddenInput

    def __init__(self) -> None:
        super().__init__(required=False, min_value=0)

    def bound_data(self, data: Any, initial: Any) -> Any:
        """Show today's price again, whatever was posted."""
        return initial
