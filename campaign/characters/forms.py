from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from campaign.characters.models import Character, Condition
from campaign.characters.services.portraits import MOST_BYTES
from campaign.core.forms import ProseField, field_of, reason_field
from campaign.core.limits import PICTURE_FORMATS, PICTURE_TOO_LARGE
from campaign.crews.models import Campaign, Member
from campaign.pictures.faces import SEEDS

LONGEST_BIOGRAPHY = 10_000
LONGEST_NOTES = 20_000
LONGEST_POOL_KEY = 40
LARGEST_POOL_CHANGE = 9999


class StoryForm(forms.Form):
    biography = ProseField(
        required=False,
        max_length=LONGEST_BIOGRAPHY,
        help_text="The whole crew can read this.",
    )
    notes = ProseField(
        label="Private notes",
        required=False,
        max_length=LONGEST_NOTES,
        help_text="Only this character's player and whoever runs the game can read these. "
        "They do not go with it if it changes hands.",
    )
    player = forms.IntegerField(required=False, widget=forms.HiddenInput)
    version = forms.IntegerField(widget=forms.HiddenInput)


class NameForm(forms.Form):
    name = field_of(Character, "name")


class FaceForm(forms.Form):
    seed = forms.IntegerField(min_value=0, max_value=SEEDS - 1)


class PortraitForm(forms.Form):
    picture = forms.FileField(
        help_text=f"{PICTURE_FORMATS} It is cropped square.",
        widget=forms.FileInput({"accept": "image/*,.heic,.heif"}),
    )

    def clean_picture(self) -> "UploadedFile[bytes]":
        picture: UploadedFile[bytes] = self.cleaned_data["picture"]
        if (picture.size or 0) > MOST_BYTES:
            raise forms.ValidationError(PICTURE_TOO_LARGE)
        return picture


class PoolForm(forms.Form):
    pool = forms.CharField(max_length=LONGEST_POOL_KEY)
    amount = forms.IntegerField(min_value=1, max_value=LARGEST_POOL_CHANGE)
    sign = forms.TypedChoiceField(choices=[(-1, "Lose"), (1, "Regain")], coerce=int)


class ModifierForm(forms.Form):
    target = forms.ChoiceField()
    amount = forms.IntegerField(min_value=-99, max_value=99, help_text="Negative for a penalty.")
    label = field_of(
        Condition, "label", label="Reason", help_text="Shown on the sheet and in the log."
    )

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["target"] = forms.ChoiceField(
            label="Total or skill", choices=campaign.rules.targets.items()
        )


class HandOverForm(forms.Form):
    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["to"] = forms.ModelChoiceField(
            campaign.members.present(),
            label="Played by",
            required=False,
            empty_label=f"Nobody ({campaign.rules.gm} acts for them)",
        )


class ReasonForm(forms.Form):
    reason = reason_field()


def character_field(
    me: Member, label: str, crew: str, *, mine: bool = False
) -> forms.ModelChoiceField[Character]:
    """Return a choice of active character, or with `mine`, of those that the member controls.

    Choosing none means the crew, and `crew` is the label for that.
    """
    characters = me.campaign.characters.active()
    return forms.ModelChoiceField(
        characters.controlled_by(me) if mine else characters,
        label=label,
        required=False,
        empty_label=crew,
        error_messages={"invalid_choice": "Choose one of the characters listed."},
    )
