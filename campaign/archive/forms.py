from typing import Any

from django import forms

from campaign.core.limits import MB, MOST_EXPORT_MEGABYTES
from campaign.crews.models import Member, new_code


class ImportForm(forms.Form):
    # Not `once`, whose middleware would hold one transaction open for the whole import.
    key = forms.CharField(widget=forms.HiddenInput, initial=new_code, required=False)
    file = forms.FileField(
        label="Export file",
        widget=forms.FileInput(
            {"accept": ".json,application/json", "data-most-bytes": MOST_EXPORT_MEGABYTES * MB}
        ),
        help_text=f"At most {MOST_EXPORT_MEGABYTES} MB. If any of it is wrong, none is imported.",
    )


class NameForm(forms.Form):
    name = forms.CharField(
        label="Type its name", max_length=200, widget=forms.TextInput({"autocomplete": "off"})
    )


class WelcomeForm(forms.Form):
    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["player"] = forms.ModelChoiceField(
            me.campaign.members.present(),
            label="Played by",
            empty_label="Nobody yet",
            required=False,
        )
