from django import forms

from campaign.core.forms import field_of
from campaign.plot.models import Comment


class CommentForm(forms.Form):
    text = field_of(Comment, "text", label="Say something", help_text="Up to 500 characters.")
