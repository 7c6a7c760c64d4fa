from typing import Any

from django import forms

from campaign.crews.models import Campaign
from campaign.forms import WholeNumberField
from rules.registry import DEFAULT, GAMES

MOST_XP = 20_000_000


class CampaignForm(forms.Form):
    name = forms.CharField(label="Campaign name", max_length=80)
    game = forms.ChoiceField(
        choices=[(key, game.name) for key, game in GAMES.items()], initial=DEFAULT
    )


class SettingsForm(forms.Form):
    name = forms.CharField(label="Campaign name", max_length=80)
    newcomer_xp = WholeNumberField(label="XP that newcomers start with", max_value=MOST_XP)
    has_fleet = forms.BooleanField(
        label="Fleet battles",
        required=False,
        help_text="Fate starships, fought on a map. Switching it off deletes nothing.",
    )

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(initial=forms.model_to_dict(campaign), **kwargs)
        if not campaign.rules.levels:
            del self.fields["newcomer_xp"]
        self.fields["house_rules"] = forms.MultipleChoiceField(
            choices=campaign.rules.house_rules.choices, required=False
        )
