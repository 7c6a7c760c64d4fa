"""The GM's forms for handing out money, XP and items."""

from typing import Any

from django import forms

from campaign.characters.forms import character_field
from campaign.core.forms import MoneyField, WholeNumberField, field_of, reason_field
from campaign.core.limits import MOST_XP_AT_ONCE
from campaign.crews.models import Member
from campaign.market.forms.fields import by_shelf, quantity_field
from campaign.market.models import Item
from campaign.market.services.shop import Shop


class GrantForm(forms.Form):
    sign = forms.TypedChoiceField(
        label="Give or take",
        choices=[(1, "Give"), (-1, "Take away")],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
    )
    money = MoneyField(required=False)
    xp = WholeNumberField(required=False, max_value=MOST_XP_AT_ONCE)
    reason = reason_field()

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["xp"].label = me.campaign.xp.unit
        self.fields["to"] = character_field(
            me, "Who", "The crew purse" if me.campaign.has_money else "Choose…"
        )
        if not me.campaign.has_money:
            del self.fields["money"]
        self.order_fields(["to"])


class FoundItemForm(forms.Form):
    title = "Found items"
    name = field_of(
        Item, "name", required=False, help_text="Needed only if it is not in the catalogue."
    )
    value = MoneyField(
        label="Worth, each", required=False, help_text="Blank for the shop's price, or nothing."
    )
    quantity = quantity_field()
    treasure = forms.BooleanField(
        required=False, help_text="It keeps until you fence it, and is then loot."
    )

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        shop = Shop(me.campaign, me)
        self.fields["goods"] = forms.TypedChoiceField(
            label="From the catalogue",
            choices=[("", "Something else"), *by_shelf(shop)],
            coerce=lambda key: shop.catalogue[key].goods,
            empty_value=None,
            required=False,
        )
        self.fields["to"] = character_field(me, "Goes to", "The crew locker")
        if not me.campaign.rules.evaporates:
            del self.fields["treasure"]
        if not me.campaign.has_money:
            del self.fields["value"]
        self.order_fields(["goods", "name", "value", "quantity", "to"])


class GrantItemForm(FoundItemForm):
    reason = reason_field()
