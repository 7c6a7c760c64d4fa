"""The forms that load and unload a ship."""

from typing import Any

from django import forms
from django.db.models import Q

from campaign.characters.forms import character_field
from campaign.core.forms import checkbox_field, count_field, field_of
from campaign.crews.models import Member
from campaign.starships.forms.fields import world_field
from campaign.starships.models import Cargo, Passengers, Ship
from rules.machinations.equipment.capacity import as_tons, parse_tons

MOST_PASSENGERS = 9_999


class TonsField(forms.Field):
    """A weight that is typed in tons, and cleaned to kilograms."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})

    def prepare_value(self, value: Any) -> Any:
        return f"{as_tons(value):,f}" if isinstance(value, int) else value

    def to_python(self, value: Any) -> int | None:
        if not (typed := str(value or "").strip()):
            return None
        try:
            return parse_tons(typed)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class LoadingForm(forms.Form):
    """A form that takes up room aboard, so a GM's has a box to overrule the limit."""

    def __init__(self, me: Member, ship: Ship | None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.add_fields(me, ship)
        if me.is_gm:
            self.fields["overrule"] = checkbox_field("Allow it even if there is no room")

    def add_fields(self, me: Member, ship: Ship | None) -> None:
        """Add the fields whose choices depend on who is asking."""


def ship_field(me: Member, label: str, besides: Ship | None = None) -> forms.Field:
    """Return a choice of the campaign's craft that can take a load. Choosing none means ashore."""
    ships = me.campaign.ships.select_related("item").exclude(pk=besides.pk if besides else 0)
    return forms.ModelChoiceField(ships, label=label, required=False, empty_label="Ashore")


class CargoForm(LoadingForm):
    name = field_of(Cargo, "name", label="What it is")
    kilograms = TonsField(label="Tons")

    def add_fields(self, me: Member, ship: Ship | None) -> None:
        self.fields["owner"] = character_field(me, "Owner", "The crew, or a consignee")
        self.fields["consignee"] = field_of(Cargo, "consignee")
        self.fields["destination"] = world_field(me, empty_label="None")
        self.fields["is_contraband"] = field_of(Cargo, "is_contraband")


class EditCargoForm(CargoForm):
    def add_fields(self, me: Member, ship: Ship | None) -> None:
        super().add_fields(me, ship)
        self.fields["ship"] = ship_field(me, "Where it is")


class PassengersForm(LoadingForm):
    name = field_of(Passengers, "name", label="Who")
    count = forms.IntegerField(label="How many", min_value=1, max_value=MOST_PASSENGERS, initial=1)

    def add_fields(self, me: Member, ship: Ship | None) -> None:
        self.fields["destination"] = world_field(me, empty_label="None")


class StowForm(LoadingForm):
    """Which gear or craft to stow, from those that the member controls."""

    def add_fields(self, me: Member, ship: Ship | None) -> None:
        items = me.campaign.items.filter(aboard=None, fitted=False, pawned_for=0).exclude(ship=ship)
        mine = items if me.is_gm else items.filter(Q(holder=None) | Q(holder__player=me))
        field = forms.ModelChoiceField(
            mine.select_related("holder"), label="What", empty_label="Choose something"
        )
        field.label_from_instance = lambda obj: f"{obj} ({obj.holder or 'the locker'})"  # type: ignore[method-assign]
        self.fields["item"] = field


class EmptyingForm(LoadingForm):
    def add_fields(self, me: Member, ship: Ship | None) -> None:
        self.fields["to"] = ship_field(me, "Where it all goes", besides=ship)


class BerthsForm(forms.Form):
    berths = count_field("Berths", 0, MOST_PASSENGERS, "Blank for the house rule’s number.")
