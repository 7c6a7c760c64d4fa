"""The builder's two plain forms. Its steps read their other fields themselves."""

from django import forms

from campaign.characters.models import Draft
from campaign.core.forms import MoneyField, WholeNumberField, field_of


class PaperForm(forms.Form):
    """What a character brings from a paper campaign."""

    xp = WholeNumberField(label="XP so far", required=False, max_value=20_000_000)
    money = MoneyField(label="Money in hand", required=False)
    gear = forms.CharField(
        required=False,
        max_length=12_000,
        widget=forms.Textarea(
            {"rows": 4, "placeholder": "Medium Armour\n2 x Climbing Rope\nIdol @ 300"}
        ),
        help_text="One item a line. Shop names bring their statistics; “@ 300” sets a value.",
    )


class NameForm(forms.Form):
    name = field_of(Draft, "name")
