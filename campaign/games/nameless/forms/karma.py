"""Awarding and spending Yin, Yang and Second Chances."""

from typing import Any

from django import forms

from campaign.core.forms import name_field
from campaign.crews.models import Member
from campaign.games.nameless.services import karma
from rules.nameless.karma import CHANCES, YANG, YIN

KINDS = [
    (YANG, "Yang, for a good deed"),
    (YIN, "Yin, for a wicked one"),
    (CHANCES, "Second Chances"),
]


class AwardForm(forms.Form):
    kind = forms.ChoiceField(label="What", choices=KINDS, initial=YANG, widget=forms.RadioSelect)
    amount = forms.IntegerField(
        min_value=-999, max_value=999, initial=1, help_text="Negative to take some away."
    )
    reason = name_field("What for?")

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["character"] = forms.ModelChoiceField(
            me.campaign.characters.active(), label="Who", empty_label=None
        )
        self.order_fields(["character"])


class ExchangeForm(forms.Form):
    wanted = forms.ChoiceField(choices=[(key, key) for key in karma.PRICES])


class DeedForm(forms.Form):
    deed = forms.CharField(label="What it undoes", max_length=200)
