"""This game's awards, and what the GM says at the end of a session."""

import re
from decimal import ROUND_UP, Decimal
from typing import Any

from django import forms

from campaign.core.forms import name_field
from campaign.sessions.forms.awards import AwardForm
from rules.machinations.content.effects import titled
from rules.machinations.sessions import awards


class KillForm(AwardForm):
    kind = "kill"
    title = "Kills"
    count = forms.IntegerField(label="How many", min_value=1, max_value=1000, initial=1)
    hit_dice = forms.IntegerField(
        label="Hit Dice",
        min_value=0,
        max_value=100,
        widget=forms.NumberInput({"placeholder": "0 if under 1"}),
    )
    grade = forms.ChoiceField(choices=awards.GRADE_NAMES.items(), initial="goon")
    name = name_field("Who")


class TrapForm(AwardForm):
    kind = "trap"
    title = "Traps"
    effect = forms.ChoiceField(
        choices=[("", "—"), *((key, key.capitalize()) for key in awards.TRAP_EFFECTS)]
    )
    disarm = forms.TypedChoiceField(
        label="To disarm", choices=[(n, f"{n:+}") for n in range(-2, 3)], coerce=int, initial=0
    )
    name = name_field("What")


class HoursField(forms.DecimalField):
    """Reads 2.5, 2,5, 2.5 hours, 2:30 and 2h 30m alike."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
    default_error_messages = {"invalid": "Enter hours as a number, such as 2.5 or 2:30."}

    def to_python(self, value: Any) -> Any:
        typed = re.sub(r"h(ou)?rs?", "h", str(value or "").lower().strip())
        if clock := re.fullmatch(r"(\d{1,3}) *[:h] *([0-5]\d) *(m|mins?|minutes)?", typed):
            # Rounded up, so that a third of an hour is not a hair short of its XP.
            return (
                int(clock[1])
                + (Decimal(clock[2]) / 60).quantize(Decimal("0.0001"), ROUND_UP).normalize()
            )
        return super().to_python(typed.removesuffix("h").replace(",", "."))


class EndingForm(forms.Form):
    hours = HoursField(label="Hours played", min_value=0, max_value=48)
    outcome = forms.ChoiceField(
        label="The adventure",
        choices=[
            (key, "Goes on" if key == "none" else f"{titled(key)} (+{xp} XP)")
            for key, xp in awards.OUTCOMES.items()
        ],
    )
