from django import forms

from campaign.journal.models import LONGEST_TITLE


class SceneForm(forms.Form):
    title = forms.CharField(label="A new scene", max_length=LONGEST_TITLE)
