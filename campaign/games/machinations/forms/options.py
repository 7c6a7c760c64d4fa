"""What a GM decides for a Machinations campaign."""

from django import forms

from campaign.crews.hooks import GameOptionsForm
from rules.machinations.content.ability_methods import METHODS


class OptionsForm(GameOptionsForm):
    rolling_method = forms.ChoiceField(
        label="How players roll abilities",
        choices=[
            ("", "As they like, real dice included"),
            *((each.key, f"{each.name}: {each.summary}") for each in METHODS),
        ],
        required=False,
    )
