from django import forms

from campaign.starships.colours import COLOURS

CHOICES = [("", "Factory"), *((key, key.title()) for key in COLOURS)]


class PaintForm(forms.Form):
    """A craft's two colours. A blank one is chosen from its design."""

    paint = forms.ChoiceField(
        label="Hull", choices=CHOICES, required=False, widget=forms.RadioSelect
    )
    trim = forms.ChoiceField(choices=CHOICES, required=False, widget=forms.RadioSelect)
