from typing import Any

from django import forms

from campaign.core.forms import LinkingTextarea, ProseField, checkbox_field
from campaign.crews.models import Member
from campaign.journal.models import JOURNAL_KINDS, LONGEST_TEXT, LONGEST_TITLE, Subject
from campaign.sessions.models import Session


def markdown_field(label: str, rows: int) -> ProseField:
    """Return an optional field for a note's text."""
    field = ProseField(
        label=label, required=False, max_length=LONGEST_TEXT, widget=LinkingTextarea(rows)
    )
    del field.widget.attrs["maxlength"]  # A browser would cut a long paste short, and not say so.
    return field


class SessionField(forms.ModelChoiceField[Session]):
    def label_from_instance(self, session: Session) -> str:
        return f"{session.number or 'Planned'}: {session.title}"


class NoteForm(forms.Form):
    title = forms.CharField(max_length=LONGEST_TITLE)
    kind = forms.ChoiceField(
        label="Kind of note",
        choices=[(kind.value, kind.label) for kind in JOURNAL_KINDS],
        widget=forms.RadioSelect,
    )
    session = SessionField(None, label="Which session", required=False, empty_label="None")
    done = checkbox_field("This job is done")
    body = markdown_field("Text", rows=12)
    gm_part = markdown_field("Secret part", rows=4)
    secret = checkbox_field("Keep the whole note secret")
    version = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["session"].queryset = me.campaign.sessions.all()  # type: ignore[attr-defined]
        self.fields["gm_part"].help_text = "Players never see this, and their edits leave it alone."
        if not me.is_gm:
            del self.fields["gm_part"], self.fields["secret"]
        elif self.initial.get("id") and self.initial["kind"] == Subject.SCENE:
            for name in ("kind", "session", "done", "secret"):
                del self.fields[name]
