from typing import Any

from django import forms

from campaign.core.forms import LinkingTextarea, ProseField, checkbox_field
from campaign.core.limits import MOST_PICTURE_MEGABYTES
from campaign.crews.models import Member
from campaign.journal.models import JOURNAL_KINDS, LONGEST_TEXT, LONGEST_TITLE, Subject
from campaign.journal.vault.zips import MOST_BYTES
from campaign.sessions.models import Session


class NoteTextarea(LinkingTextarea):
    """A box for a note's text, which also takes pictures."""

    template_name = "journal/textarea.html"


class LinesField(forms.CharField):
    """A list of names, typed one to a line."""

    widget = forms.Textarea({"rows": 1})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> Any:
        return super().clean(value).splitlines()


def markdown_field(label: str, rows: int) -> ProseField:
    """Return an optional field for a note's text."""
    field = ProseField(
        label=label, required=False, max_length=LONGEST_TEXT, widget=NoteTextarea(rows)
    )
    field.widget.attrs["data-most-picture-megabytes"] = MOST_PICTURE_MEGABYTES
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
    aliases = LinesField(
        label="Other names",
        required=False,
        help_text="One to a line. They link here too, and whoever reads the note sees them.",
    )
    version = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["session"].queryset = me.campaign.sessions.all()  # type: ignore[attr-defined]
        self.fields["gm_part"].help_text = "Players never see this, and their edits leave it alone."
        if self.initial.get("kind") in (Subject.PERSON, Subject.FACTION, Subject.PLACE):
            self.fields["title"].label = "Name"
        if not me.is_gm:
            del self.fields["gm_part"], self.fields["secret"]
        elif self.initial.get("id") and self.initial["kind"] == Subject.SCENE:
            for name in ("kind", "session", "done", "secret", "aliases"):
                del self.fields[name]
            if not (self.initial["gm_part"] or self.data.get("gm_part")):  # All of it is secret.
                del self.fields["gm_part"]


class VaultForm(forms.Form):
    vault = forms.FileField(
        label="The vault, zipped",
        help_text="Up to 30 MB, 1,000 notes and 200 pictures.",
        widget=forms.FileInput({"accept": ".zip,application/zip", "data-most-bytes": MOST_BYTES}),
    )
