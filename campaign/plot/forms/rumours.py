"""The forms for a rumour, and for a table of the generators."""

from typing import Any

from django import forms

from campaign.core.forms import LinkingTextarea, ProseField, checkbox_field
from campaign.encounters.forms.throwing import OnAWorld
from campaign.plot.services.rumours import LONGEST_RUMOUR


class RumourForm(OnAWorld):
    text = ProseField(label="What people say", max_length=LONGEST_RUMOUR, widget=LinkingTextarea(3))
    is_true = checkbox_field("It is true")
    is_heard = checkbox_field("The crew has heard it")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["world"].label = "Where it is told"


class TableForm(forms.Form):
    lines = ProseField(required=False, strip=False, widget=forms.Textarea({"rows": 22}))
