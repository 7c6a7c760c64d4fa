from typing import Any

from django import forms

from campaign.crews.models import Member
from campaign.starships.models import Role


class StationForm(forms.Form):
    """Which character or retainer takes which station. The member's own character comes first."""

    role = forms.ChoiceField(label="Station", choices=Role, initial=Role.PILOT)

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        characters = me.campaign.characters.active()
        everyone = [
            *sorted(characters, key=lambda each: each.player_id != me.pk),
            *me.campaign.retainers.all(),
        ]
        hands = {f"{type(each).__name__}-{each.pk}": each for each in everyone}
        choices = [(key, str(each)) for key, each in hands.items()]
        if not any(each.player_id == me.pk for each in characters):
            choices.insert(0, ("", "Choose someone"))
        self.fields["who"] = forms.TypedChoiceField(choices=choices, coerce=hands.get)
