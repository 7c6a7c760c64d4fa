"""This game's forms on the shared pages: awards, options and homebrew wares."""

from itertools import groupby

from django import forms

from campaign.core.forms import WholeNumberField, name_field
from campaign.crews.hooks import GameOptionsForm
from campaign.market.forms.goods import WorksAsForm
from campaign.sessions.forms import awards as base
from rules.mother.awards import HOSTILE_EQUIPMENT
from rules.mother.bestiary import ENEMIES


def enemy_choices(detail: str) -> list[tuple[str, list[tuple[str, str]]]]:
    """Return the enemies as choices, by group. `detail` formats what follows each name."""
    return [
        (group, [(each.key, f"{each.name} ({detail.format(each)})") for each in enemies])
        for group, enemies in groupby(ENEMIES, lambda each: each.section)
    ]


class DefeatForm(base.AwardForm):
    kind = "defeat"
    title = "Defeated enemies"
    enemy = forms.ChoiceField(
        choices=[
            ("", "Something else"),
            *enemy_choices("{0.xp} XP"),
            (
                "Equipment",
                [(key, f"{name} ({xp} XP)") for key, (name, xp) in HOSTILE_EQUIPMENT.items()],
            ),
        ],
        required=False,
    )
    count = forms.IntegerField(label="How many", min_value=1, max_value=100, initial=1)
    xp = WholeNumberField(label="Or XP for each", min_value=1, max_value=10_000, required=False)
    name = name_field("Note")
    characters = base.recipients("Who fought")


class BonusForm(base.BonusForm):
    characters = base.recipients("Who")


class OptionsForm(GameOptionsForm):
    starting_xp = WholeNumberField(
        label="Starting XP",
        max_value=100_000,
        help_text="A pistol is 10. A change reaches everyone who has not yet played.",
    )
    free_assets = WholeNumberField(label="Free assets to start with", max_value=10)
    rolled = forms.BooleanField(
        label="Players roll their liabilities and those assets", required=False
    )


class WareForm(WorksAsForm):
    kinds = ("weapon", "equipment")
    example_effects = "+1 Accuracy, -2 Speed"
    like = forms.CharField(
        label="Works as",
        required=False,
        help_text="Name a weapon or a piece of equipment from the shop.",
    )
