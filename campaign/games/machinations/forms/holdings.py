"""The forms for retainers, businesses and lifestyles."""

from typing import Any

from django import forms

from campaign.characters.forms import character_field
from campaign.core.forms import MoneyField, field_of
from campaign.crews.models import Member
from campaign.games.machinations.models import Business, Retainer
from campaign.market.forms.spending import SpendingForm
from rules.machinations.equipment.holdings import INVESTMENTS, LIFESTYLES, RETAINERS


def priced_choices(catalogue: Any) -> list[tuple[str, str]]:
    """Return a catalogue's entries as choices, each labelled with its price."""
    return [(each.key, f"{each.name}: {each.cost}") for each in catalogue]


class HireForm(SpendingForm):
    key = forms.ChoiceField(label="Retainer", choices=priced_choices(RETAINERS))
    name = field_of(Retainer, "name", required=False)

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["employer"] = character_field(me, "Works for", "The crew", mine=True)


class BusinessForm(SpendingForm):
    name = field_of(Business, "name", label="Name of the business")

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["owner"] = forms.ModelChoiceField(
            me.campaign.characters.active().controlled_by(me), empty_label=None
        )


class SetBusinessForm(BusinessForm):
    """A business at any level, for the GM to enter or correct."""

    level = forms.IntegerField(min_value=0, max_value=len(INVESTMENTS), help_text="0 closes it.")


class WageForm(forms.Form):
    wage = MoneyField(label="A day's wage")


class DaysForm(SpendingForm):
    days = forms.IntegerField(label="Days that have passed", min_value=1, max_value=3650)


class LifestyleForm(forms.Form):
    lifestyle = forms.ChoiceField(choices=priced_choices(LIFESTYLES))
