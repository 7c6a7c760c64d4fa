"""The forms on the page of a ship or a vehicle."""

from typing import Any

from django import forms
from django.db.models import Q

from campaign.characters.forms import character_field
from campaign.characters.models import Character
from campaign.crews.models import Member
from campaign.games.machinations.models import Retainer, Station
from campaign.market.forms.fields import PriceShownField
from campaign.market.forms.spending import SpendingForm
from campaign.market.models import Item


class StationForm(forms.Form):
    """Which character or retainer takes which station."""

    role = forms.ChoiceField(label="Station", choices=Station.Role, initial=Station.Role.PILOT)

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        everyone: list[Character | Retainer] = [*me.campaign.characters.active()]
        everyone += me.campaign.retainers.all()
        hands = {f"{type(each).__name__}-{each.pk}": each for each in everyone}
        choices = [(key, each.name) for key, each in hands.items()]
        self.fields["who"] = forms.TypedChoiceField(choices=choices, coerce=hands.get)


class CargoForm(forms.Form):
    """Which item to stow, from those that the member controls."""

    def __init__(self, me: Member, craft: Item, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        items = me.campaign.items.filter(aboard=None, fitted=False, pawned_for=0).exclude(
            pk=craft.pk
        )
        mine = items if me.is_gm else items.filter(Q(holder=None) | Q(holder__player=me))
        cargo = forms.ModelChoiceField(
            mine.select_related("holder"), label="Stow", empty_label="Choose something"
        )
        cargo.label_from_instance = lambda obj: f"{obj} ({obj.holder or 'the locker'})"  # type: ignore[method-assign]
        self.fields["cargo"] = cargo


class RepairForm(SpendingForm):
    at_most = PriceShownField()
    points = forms.IntegerField(label="Hit points", min_value=1, max_value=9999)

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["payer"] = character_field(me, "Who pays", "The crew purse", mine=True)
