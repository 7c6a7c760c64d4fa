from typing import Any

from django import forms

from campaign.characters.models import Character
from campaign.crews.models import Member
from campaign.forms import MoneyField, WholeNumberField
from campaign.market.inventory import MOST_IN_A_STACK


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


def quantity_field() -> forms.IntegerField:
    return forms.IntegerField(min_value=1, max_value=MOST_IN_A_STACK, initial=1)


class PurchaseForm(forms.Form):
    quantity = quantity_field()

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["buyer"] = who(me, "For", "The crew locker", mine=True)
        self.fields["crew_pays"] = forms.BooleanField(
            label="Pay from the crew purse", required=False
        )


class ItemActionForm(forms.Form):
    action = forms.ChoiceField(
        choices=[(key, key) for key in ("sell", "return", "use", "give", "take")]
    )
    quantity = quantity_field()
    reason = forms.CharField(label="GM's reason", max_length=200, required=False)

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


class GiftForm(forms.Form):
    amount = MoneyField()
    note = forms.CharField(label="What for?", max_length=200, required=False)

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["giver"] = who(me, "From", "The crew purse", mine=True)
        self.fields["to"] = who(me, "To", "The crew purse")
        self.order_fields(["giver", "to"])


class GrantForm(forms.Form):
    sign = forms.TypedChoiceField(
        label="Give or take",
        choices=[(1, "Give"), (-1, "Take away")],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
    )
    money = MoneyField(required=False)
    xp = WholeNumberField(label="XP", required=False, max_value=10_000_000)
    reason = forms.CharField(max_length=200, help_text="The log shows this.")

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["to"] = who(me, "Who", "The crew purse")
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

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        shelves: dict[str, list[tuple[str, str]]] = {}
        for kind, entry, *_ in me.campaign.rules.listings:
            shelves.setdefault(entry.section, []).append((f"{kind}/{entry.key}", entry.name))
        self.fields["goods"] = forms.TypedChoiceField(
            label="From the catalogue",
            choices=[("", "Something else"), *shelves.items()],
            coerce=lambda key: dict(zip(("kind", "base"), key.split("/"), strict=True)),
            empty_value=None,
            required=False,
        )
        self.fields["to"] = who(me, "Goes to", "The crew locker")
        self.order_fields(["goods", "name", "value", "quantity", "to"])


class GrantItemForm(FoundItemForm):
    reason = forms.CharField(max_length=200, help_text="The log shows this.")
