"""Forms for planning a session, replying to it, and setting its deadline."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.db.models import Q
from django.utils import timezone

from campaign.characters.models import Status
from campaign.core.forms import MomentField, changed_values, field_of, track_changes
from campaign.crews.models import Member
from campaign.sessions.models import Answer, Session, State


class PlanForm(forms.Form):
    title = field_of(Session, "title")
    planned_for = MomentField(
        label="When",
        required=False,
        help_text="Optional. In your time zone: everyone else sees it in theirs.",
    )
    is_past = forms.BooleanField(
        label="Yes, that time has passed", required=False, widget=forms.HiddenInput
    )

    def __init__(self, me: Member, present: Collection[int] = (), **kwargs: Any) -> None:
        super().__init__(**kwargs)
        offered = me.campaign.characters.filter(Q(status=Status.ACTIVE) | Q(pk__in=present))
        self.characters = {str(each.pk): each for each in offered}
        self.fields["attending"] = forms.TypedMultipleChoiceField(
            choices=[(pk, each.name) for pk, each in self.characters.items()],
            coerce=self.characters.get,
            label="Who attends",
            required=False,
            widget=forms.CheckboxSelectMultiple,
            initial=list(self.characters),
            help_text="Only they get what the session pays. Players’ replies tick and untick "
            "their own characters, and you can change this during play.",
        )

    def clean(self) -> None:
        """Ask before accepting a new time that has passed, which is usually a slip."""
        when = self.cleaned_data.get("planned_for")
        is_meant = self.cleaned_data.pop("is_past", False)
        is_in_play = self.initial.get("state") == State.OPEN
        if when and when < timezone.now() and "planned_for" in self.changed_data and not is_in_play:
            self.fields["is_past"].widget = forms.CheckboxInput()
            if not is_meant:
                said = "That time has already passed. Change it, or tick the box below."
                self.add_error("planned_for", said)


class ReplanForm(PlanForm):
    ticked = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, me: Member, session: Session, **kwargs: Any) -> None:
        present = [each.character_id for each in session.attendances.all()]
        initial = {"attending": present, "ticked": " ".join(map(str, present))}
        super().__init__(me, present, initial=forms.model_to_dict(session) | initial, **kwargs)
        track_changes(self)

    @property
    def details(self) -> dict[str, Any]:
        """What was edited. An untouched tick follows the session, which may have changed."""
        present = {self.characters[str(pk)] for pk in self.initial["attending"]}
        before = {self.characters.get(pk) for pk in self.cleaned_data["ticked"].split()}
        after = set(self.cleaned_data["attending"])
        return changed_values(self) | {"attending": (present - (before - after)) | (after - before)}


class ReplyForm(forms.Form):
    answer = forms.ChoiceField(choices=Answer)


class DeadlineForm(forms.Form):
    shore_leave_ends = MomentField(
        required=False, help_text="In your time zone. Left blank, it lasts until you close it."
    )
