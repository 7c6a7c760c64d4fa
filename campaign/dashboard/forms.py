from typing import Any

from django import forms
from django.template.loader import render_to_string

from campaign.core.forms import WholeNumberField, changed_values, field_of
from campaign.crews.models import Campaign
from rules.registry import DEFAULT, GAMES

MOST_XP = 20_000_000


class CampaignForm(forms.Form):
    name = field_of(Campaign, "name", label="Campaign name")
    game = forms.ChoiceField(
        choices=[(key, game.name) for key, game in GAMES.items()], initial=DEFAULT
    )


class SettingsForm(forms.Form):
    name = field_of(Campaign, "name", label="Campaign name")
    newcomer_xp = WholeNumberField(label="XP that newcomers start with", max_value=MOST_XP)
    has_fleet = forms.BooleanField(
        label="Fleet battles",
        required=False,
        help_text="Fate starships, fought on a map. Switching it off deletes nothing.",
    )
    has_downtime = forms.BooleanField(label="Play between sessions (a house rule)", required=False)
    ticked = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        initial = forms.model_to_dict(campaign) | {"ticked": " ".join(campaign.house_rules)}
        initial["has_downtime"] = bool(campaign.has_downtime)
        super().__init__(initial=initial, **kwargs)
        rule = render_to_string("dashboard/downtime_rule.html", {"game": campaign.rules})
        self.fields["has_downtime"].help_text = f"{rule} Switching it off deletes nothing."
        if not campaign.rules.levels:
            del self.fields["newcomer_xp"]
        self.fields["house_rules"] = forms.MultipleChoiceField(
            choices=campaign.rules.house_rules.choices, required=False
        )

    @property
    def settings(self) -> dict[str, Any]:
        """What was changed on the page. A house rule that was left alone stays as it now is."""
        before = set(self.cleaned_data["ticked"].split())
        after = set(self.cleaned_data["house_rules"])
        house_rules = (set(self.initial["house_rules"]) - (before - after)) | (after - before)
        changed = {name: value for name, value in changed_values(self).items() if name != "ticked"}
        return changed | {"house_rules": house_rules}
