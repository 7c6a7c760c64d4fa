from typing import Any

from django import forms

from campaign import games
from campaign.characters.models import Character
from campaign.core.forms import MoneyField, WholeNumberField
from campaign.crews.models import Member
from campaign.market.models import OrderKind
from campaign.market.models.loans import with_progress
from campaign.market.services.inventory import MOST_IN_A_STACK
from campaign.market.services.shop import Shop
from campaign.market.services.standing_orders import loan_label

ITEM_ACTIONS = ("sell", "return", "return-upgrade", "pawn", "redeem", "use", "give", "take")


def who(
    me: Member, label: str, crew: str, *, mine: bool = False
) -> forms.ModelChoiceField[Character]:
    """A choice of character. Choosing none means the crew."""
    characters = me.campaign.characters.active()
    return forms.ModelChoiceField(
        characters.controlled_by(me) if mine else characters,
        label=label,
        required=False,
        empty_label=crew,
        error_messages={"invalid_choice": "Choose one of the characters listed."},
    )


def by_shelf(shop: Shop, bases_only: bool = False) -> list[tuple[str, list[tuple[str, str]]]]:
    """Choices of listing. A base is one that is not a design made from another."""
    shelves: dict[str, list[tuple[str, str]]] = {}
    for key, listing in shop.catalogue.items():
        if not bases_only or listing.goods["kind"] == listing.kind:
            shelves.setdefault(listing.entry.section, []).append((key, listing.entry.name))
    return list(shelves.items())


def quantity_field() -> forms.IntegerField:
    return forms.IntegerField(min_value=1, max_value=MOST_IN_A_STACK, initial=1)


class SpendingForm(forms.Form):
    """A form that moves money, so only its button sends it: Enter in a field does not."""

    template_name = "market/spending_form.html"


class PriceShownField(forms.IntegerField):
    """Carries the price that a page shows. A page that is refused shows, and carries, today's."""

    widget = forms.HiddenInput

    def __init__(self) -> None:
        super().__init__(required=False, min_value=0)

    def bound_data(self, data: Any, initial: Any) -> Any:
        return initial


class PriceShownForm(forms.Form):
    """For a lone button that pays what is shown beside it."""

    at_most = PriceShownField()


class PurchaseForm(forms.Form):
    quantity = quantity_field()
    deposit = MoneyField(required=False, help_text="Blank for the least: a tenth of the price.")
    agreed = MoneyField(
        label="The price that was agreed", required=False, help_text="Blank for today's."
    )
    paid = MoneyField(label="Paid so far", required=False, help_text="Blank if it has no loan.")
    arrears = MoneyField(label="In arrears", required=False)
    terms = forms.IntegerField(
        required=False, help_text="The market's version, as the page saw it."
    )
    quoted = forms.CharField(required=False, help_text="Stands for the goods that it priced.")
    at_most = PriceShownField()

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["buyer"] = who(
            me, "For", "The crew" if me.campaign.has_money else "Choose…", mine=True
        )
        self.fields["crew_pays"] = forms.BooleanField(
            label="Pay from the crew purse", required=False
        )


class ItemActionForm(forms.Form):
    action = forms.ChoiceField(choices=[(key, key) for key in ITEM_ACTIONS])
    quantity = quantity_field()
    reason = forms.CharField(label="Reason for taking it", max_length=200, required=False)
    upgrades_seen = forms.IntegerField(required=False)

    def __init__(self, me: Member, holder: Character | None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["to"] = who(me, "Hand it to", "The crew locker")
        if not holder:
            self.initial["to"] = me.characters.active().first()

    def clean_reason(self) -> str:
        reason: str = self.cleaned_data["reason"]
        if self.cleaned_data.get("action") == "take" and not reason:
            raise forms.ValidationError("Give a reason, for the log.")
        return reason


class GiftForm(SpendingForm):
    amount = MoneyField()
    note = forms.CharField(label="What for?", max_length=200, required=False)

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["giver"] = who(me, "From", "The crew purse", mine=True)
        self.fields["to"] = who(me, "To", "The crew purse")
        self.order_fields(["giver", "to"])


class PaymentForm(SpendingForm):
    amount = MoneyField()

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["payer"] = who(me, "From", "The crew purse", mine=True)


class PledgeForm(PaymentForm):
    at_most = PriceShownField()


class OrderForm(forms.Form):
    """The recurring kinds. A purchase is ordered from its own page."""

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        offered: dict[str, dict[str, Any]] = {
            f"{kind}-{loan.pk}": {"kind": kind, "label": loan_label(kind, loan), "loan": loan}
            for loan in with_progress(me.campaign.loans.filter(called_in=False))
            if loan.remaining
            for kind in (OrderKind.INSTALMENT, OrderKind.REST)
        }
        for kind, label in games.upkeep(me.campaign.game).orders(me.campaign).items():
            offered[kind] = {"kind": kind, "label": label}
        self.fields["order"] = forms.TypedChoiceField(
            label="Every shore leave",
            choices=[(key, each["label"]) for key, each in offered.items()],
            coerce=offered.get,
        )


class GrantForm(forms.Form):
    sign = forms.TypedChoiceField(
        label="Give or take",
        choices=[(1, "Give"), (-1, "Take away")],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
    )
    money = MoneyField(required=False)
    xp = WholeNumberField(required=False, max_value=10_000_000)
    reason = forms.CharField(max_length=200, help_text="The log shows this.")

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["xp"].label = me.campaign.xp.unit
        self.fields["to"] = who(me, "Who", "The crew purse" if me.campaign.has_money else "Choose…")
        if not me.campaign.has_money:
            del self.fields["money"]
        self.order_fields(["to"])


class FoundItemForm(forms.Form):
    title = "Found items"
    name = forms.CharField(
        max_length=120, required=False, help_text="Needed only if it is not in the catalogue."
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
        shop = Shop(me.campaign)
        self.fields["goods"] = forms.TypedChoiceField(
            label="From the catalogue",
            choices=[("", "Something else"), *by_shelf(shop)],
            coerce=lambda key: shop.catalogue[key].goods,
            empty_value=None,
            required=False,
        )
        self.fields["to"] = who(me, "Goes to", "The crew locker")
        if not me.campaign.rules.evaporates:
            del self.fields["treasure"]
        if not me.campaign.has_money:
            del self.fields["value"]
        self.order_fields(["goods", "name", "value", "quantity", "to"])


class GrantItemForm(FoundItemForm):
    reason = forms.CharField(max_length=200, help_text="The log shows this.")
