"""The form in which a GM rewrites the story of a session."""

from django import forms

from campaign.core.forms import LinkingTextarea, ProseField
from campaign.sessions.services.stories import LONGEST_STORY


class StoryForm(forms.Form):
    story = ProseField(
        required=False,
        max_length=LONGEST_STORY,
        widget=LinkingTextarea(16),
        help_text="Markdown, with [[Name]] for a link.",
    )
    opened_with = ProseField(required=False, widget=forms.HiddenInput)
