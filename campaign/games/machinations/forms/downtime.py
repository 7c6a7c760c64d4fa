"""Choosing a downtime action, and retelling its result."""

from functools import lru_cache
from typing import Any

from django import forms
from django.utils.safestring import SafeString

from campaign.characters.models import Character
from campaign.core.forms import field_of
from campaign.games.machinations.models import Downtime
from campaign.games.machinations.selectors.downtime import Option
from campaign.games.machinations.selectors.sheets import sheet_of
from campaign.games.machinations.services.downtime import LONGEST_STORY
from campaign.plot.models import Clock
from rules.machinations.downtime import rolling
from rules.machinations.downtime.actions import OWN_WORDS, PROJECT, Aim

QUESTIONS = {
    Aim.CONTACT: "Who?",
    Aim.CREWMATE: "Who?",
    Aim.JOB: "Which job?",
    Aim.SHIP: "Which ship?",
    Aim.CLOCK: "Which project?",
}
GONE = {"invalid_choice": "That is no longer on the list. Choose again."}


class RememberedSelect(forms.Select):
    """A menu that is drawn once for its choices. The port has seven, which seldom change."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        choices: Any = tuple(self.choices)
        return _menu(name, value, tuple((attrs or {}).items()), choices)


@lru_cache(maxsize=256)
def _menu(name: str, value: Any, attrs: tuple[Any, ...], choices: Any) -> SafeString:
    return forms.Select(choices=choices).render(name, value, dict(attrs))


class ChoiceForm(forms.Form):
    """The questions that one action asks, if any."""

    def __init__(self, option: Option, character: Character, **kwargs: Any) -> None:
        super().__init__(auto_id=f"{option.action.key}-%s", **kwargs)
        self.option = option
        action = option.action
        if action.aim:
            choices = [(str(each.pk), str(each)) for each in option.targets]
            if option.new_target:
                choices.append(("", option.new_target))
            self.fields["target"] = forms.TypedChoiceField(
                label=QUESTIONS[action.aim],
                choices=choices,
                widget=RememberedSelect,
                coerce=int,
                empty_value=None,
                required=False,
                error_messages=GONE,
            )
            own = (each.pk for each in option.targets if _is_project_of(each, character))
            self.initial.setdefault("target", next(own, ""))
        if action == PROJECT:
            self.fields["words"] = field_of(Downtime, "words", label="A new project’s name")
        if action == OWN_WORDS:
            self.fields["words"] = field_of(Downtime, "words", label="The plan", required=True)
            rolls = rolling.approaches(sheet_of(character))
            self.fields["skill"] = forms.ChoiceField(
                label="What it rolls",
                choices=[(each.key, f"{each.name}: {float(each.odds):.0%}") for each in rolls],
                initial=option.team[0].key,
                widget=RememberedSelect,
                error_messages=GONE,
            )
        for field in self.fields.values():
            field.help_text = ""


def _is_project_of(target: object, character: Character) -> bool:
    return isinstance(target, Clock) and target.character_id == character.pk


class StoryForm(forms.Form):
    story = forms.CharField(max_length=LONGEST_STORY, required=False)
