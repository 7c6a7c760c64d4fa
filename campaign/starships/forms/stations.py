from typing import Any

from django import forms

from campaign.crews.models import Member
from campaign.starships.models import Role
from campaign.starships.selectors.stations import everyone_in, hand_key
from rules.machinations.equipment.goods import MOST_WEAPONS


class PostForm(forms.Form):
    """Which station: its role and, for a gunner, which turret."""

    role = forms.ChoiceField(label="Station", choices=Role, initial=Role.PILOT)
    turret = forms.IntegerField(min_value=0, max_value=MOST_WEAPONS, required=False)

    def clean_turret(self) -> int:
        is_gunner = self.cleaned_data.get("role") == Role.GUNNER
        return int(self.cleaned_data["turret"] or 0) if is_gunner else 0


class StationForm(PostForm):
    """Which character or retainer takes which station."""

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        hands = {hand_key(each): each for each in everyone_in(me.campaign)}
        self.fields["who"] = forms.TypedChoiceField(
            choices=[(key, key) for key in hands],
            coerce=hands.get,
            error_messages={"invalid_choice": "They are no longer in the crew."},
        )
