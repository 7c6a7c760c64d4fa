"""The form that rewords a proposed consequence."""

from django import forms

from campaign.core.forms import ProseField
from campaign.core.limits import LONGEST_NAME
from campaign.plot.services.consequences import LONGEST_WORDS


def _prose(label: str, help_text: str, required: bool = False) -> ProseField:
    return ProseField(
        label=label,
        help_text=help_text,
        required=required,
        max_length=LONGEST_WORDS,
        widget=forms.Textarea({"rows": 4}),
    )


class WordsForm(forms.Form):
    title = forms.CharField(
        max_length=LONGEST_NAME, help_text="Also the name of any job, fight or favour."
    )
    text = _prose("What happens", "Players never see this.", required=True)
    news = _prose("News", "Every player can read this. Leave it empty for no news.")
    read_aloud = _prose("To read aloud", "For its scene. It is also the text of any job.")
