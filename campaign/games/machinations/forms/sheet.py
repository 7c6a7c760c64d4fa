"""The forms behind the buttons on a sheet."""

from itertools import groupby
from typing import Any

from django import forms

from campaign.crews.models import Member
from campaign.games.machinations.selectors.content import content_seen_by
from campaign.games.machinations.selectors.experimental_tech import BoostSlot
from rules.machinations.character.recovery import CARE


class TuningForm(forms.Form):
    """Which Experimental Tech boost to put on, and which to take off."""

    def __init__(self, slots: dict[str, BoostSlot], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        in_use = [key for key in slots if slots[key].boosts]
        for name, label, keys in (("add", "Put on", [*slots]), ("remove", "Take off", in_use)):
            choices: list[tuple[str, Any]] = [("", "Nothing")]
            for (_, thing), its in groupby(keys, lambda key: (slots[key].item, slots[key].thing)):
                choices.append((thing, [(key, slots[key].label) for key in its]))
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)
        self.fields["add"].help_text = "Each thing in a stack takes a boost of its own."


class RestForm(forms.Form):
    nights = forms.IntegerField(min_value=1, max_value=365)
    care = forms.ChoiceField(choices=[(key, key) for key in CARE])


class TreatmentForm(forms.Form):
    """Who rests in a medical bay, and for how long."""

    nights = forms.IntegerField(min_value=1, max_value=365, initial=1)

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["patient"] = forms.ModelChoiceField(
            me.campaign.characters.active(),
            error_messages={"invalid_choice": "They are no longer in the crew."},
        )


class ConditionForm(forms.Form):
    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        offered = content_seen_by(me).conditions.choices
        self.fields["condition"] = forms.ChoiceField(choices=[("roll", "roll"), *offered])
