"""Forms for a character who dies or retires."""

from typing import Any

from django import forms

from campaign.characters.forms import character_field
from campaign.characters.models import Character, Status
from campaign.core.forms import field_of
from campaign.crews.models import Member


class FarewellForm(forms.Form):
    status = forms.ChoiceField(
        label="What happened",
        choices=[(Status.DEAD, "They died"), (Status.RETIRED, "They retired")],
        widget=forms.RadioSelect,
    )
    epitaph = field_of(Character, "epitaph", help_text="For the memorial.")

    def __init__(self, me: Member, character: Character, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["heir"] = heir_field(me, besides=[character])


def heir_field(me: Member, besides: list[Character]) -> forms.ModelChoiceField[Character]:
    """Return a choice of who inherits, from the active characters `besides` these."""
    if me.campaign.has_money:
        field = character_field(me, "Everything goes to", "The crew purse and locker")
    else:
        field = character_field(me, "Their things go to", "The crew locker")
    field.queryset = me.campaign.characters.active().exclude(pk__in=[each.pk for each in besides])
    return field
