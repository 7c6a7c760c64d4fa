"""The form that starts or changes a clock."""

from typing import Any

from django import forms
from django.db.models import Q

from campaign.core.forms import checkbox_field, field_of
from campaign.crews.models import Member
from campaign.plot.models import Clock
from campaign.plot.models.clocks import FEWEST_SEGMENTS, MOST_SEGMENTS
from campaign.plot.services.clocks import OWNER_KINDS


def owner_key(clock: Clock) -> str:
    """Return the choice that stands for a clock's owner."""
    if clock.note_id:
        return f"note-{clock.note_id}"
    return f"character-{clock.character_id}" if clock.character_id else ""


class ClockForm(forms.Form):
    name = field_of(Clock, "name", label="What is coming")
    segments = forms.IntegerField(min_value=FEWEST_SEGMENTS, max_value=MOST_SEGMENTS, initial=6)
    filled = forms.IntegerField(min_value=0, max_value=MOST_SEGMENTS, initial=0, required=False)
    per_shore_leave = forms.IntegerField(
        min_value=0, max_value=MOST_SEGMENTS, initial=0, required=False
    )
    owner = forms.ChoiceField(label="Belongs to", required=False)
    is_secret = checkbox_field("Keep it secret from the players")

    def __init__(self, *, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        campaign = me.campaign
        can_own = Q(kind__in=OWNER_KINDS) | Q(pk__in=campaign.clocks.values("note"))
        notes = campaign.notes.kept().filter(can_own).order_by("title")
        self.notes = {f"note-{note.pk}": note for note in notes.only("title", "kind", "campaign")}
        self.characters = {f"character-{each.pk}": each for each in campaign.characters.kept()}
        groups = {
            heading: {key: note.title for key, note in self.notes.items() if note.kind == kind}
            for heading, kind in zip(("Factions", "People", "Jobs"), OWNER_KINDS, strict=True)
        }
        groups["Other notes"] = {
            key: note.title for key, note in self.notes.items() if note.kind not in OWNER_KINDS
        }
        groups["A project of"] = {key: each.name for key, each in self.characters.items()}
        owner: Any = self.fields["owner"]
        owner.choices = {"": "Nobody"} | {name: group for name, group in groups.items() if group}
        pace = self.fields["per_shore_leave"]
        when = "each shore leave" if campaign.rules.evaporates else "after each session"
        pace.label = f"Ticks {when}"
        pace.help_text = "With 0, it ticks only by hand."
        if not campaign.has_downtime:
            pace.help_text = "It ticks only by hand while play between sessions is switched off."

    def clean_filled(self) -> int:
        return self.cleaned_data["filled"] or 0

    def clean_per_shore_leave(self) -> int:
        return self.cleaned_data["per_shore_leave"] or 0

    def as_fields(self, values: dict[str, Any]) -> dict[str, Any]:
        """Return these cleaned values with the `owner` as a clock's `note` and `character`."""
        fields = dict(values)
        if "owner" in fields:
            key = fields.pop("owner")
            fields |= {"note": self.notes.get(key), "character": self.characters.get(key)}
        return fields
