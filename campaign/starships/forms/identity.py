from django import forms

from campaign.core.forms import LinkingTextarea, ProseField, field_of
from campaign.starships.models import LogLine, Ship
from campaign.starships.services.identity import LONGEST_NAME


class IdentityForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_NAME)
    registry = field_of(Ship, "registry")
    motto = field_of(Ship, "motto")
    quirks = field_of(
        Ship,
        "quirks",
        form_class=ProseField,
        widget=LinkingTextarea(3),
        help_text="One to a line.",
    )


class NoteForm(forms.Form):
    text = field_of(
        LogLine,
        "text",
        form_class=ProseField,
        widget=LinkingTextarea(2),
        label="Add a line",
    )
