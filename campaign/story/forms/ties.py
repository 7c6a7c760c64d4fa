"""The forms for a tie, and for a place on the map."""

from typing import Any

from django import forms

from campaign.core.forms import checkbox_field, field_of
from campaign.crews.models import Member
from campaign.galaxy.selectors.labels import world_labels
from campaign.story.models import Tie
from campaign.story.models.ties import Tieable, key_of
from campaign.story.selectors import ties

GROUPS = {
    "contact": "People and factions",
    "character": "The crew",
    "job": "Jobs",
    "world": "Worlds",
}


class EndField(forms.TypedChoiceField):
    """One end of a tie. It is sent as a key, and cleaned to the row that the key names."""

    default_error_messages = {"invalid_choice": "That is gone. Choose again."}

    def offer(self, me: Member, choices: list[Any]) -> None:
        self.choices = choices
        self.coerce = lambda key: ties.find(key, me)

    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool(initial != data)


class TieForm(forms.Form):
    source = EndField(label="From")
    label = field_of(
        Tie,
        "label",
        label="Tie",
        help_text="It goes between the two names: “owes a favour to”, “is the sister of”, “rules”.",
    )
    target = EndField(label="To")
    is_secret = checkbox_field("Keep this tie secret")

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        choices = [("", "Choose…"), *_grouped_choices(me)]
        for field in self.fields.values():
            if isinstance(field, EndField):
                field.offer(me, choices)


def _grouped_choices(me: Member) -> list[tuple[str, list[tuple[str, str]]]]:
    """Return all that can be tied, by kind and then by name."""
    rows = ties.tieable(me)
    worlds = world_labels(me.campaign, me.campaign.worlds.seen_by(me))

    def options(kind: str) -> list[tuple[str, str]]:
        if kind == "world":
            return [(f"world/{pk}", label) for pk, label in worlds.items()]
        things: list[Tieable] = [*rows[kind]]
        return [(key_of(each), str(each)) for each in things]

    groups = {title: options(kind) for kind, title in GROUPS.items()}
    return [
        (title, sorted(each, key=lambda option: option[1].casefold()))
        for title, each in groups.items()
        if each
    ]


class PlaceForm(forms.Form):
    key = forms.CharField(max_length=40)
    x = forms.IntegerField()
    y = forms.IntegerField()
