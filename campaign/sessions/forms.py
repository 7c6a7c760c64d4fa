from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict

from campaign import games
from campaign.characters.models import Character, Status
from campaign.crews.models import Member
from campaign.forms import MomentField, MoneyField, problems
from campaign.market.forms import FoundItemForm, who
from campaign.sessions.models import Attendance, Division, Session, Share
from campaign.sessions.payout import attendances_of
from campaign.sessions.reports import Report

MOST_ROWS = 30


class PlanForm(forms.Form):
    title = forms.CharField(max_length=120)
    planned_for = MomentField(label="When", required=False, help_text="Optional.")

    def __init__(self, me: Member, session: Session | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        present = [each.character_id for each in session.attendances.all()] if session else []
        offered = me.campaign.characters.filter(Q(status=Status.ACTIVE) | Q(pk__in=present))
        characters = {str(each.pk): each for each in offered}
        self.fields["attending"] = forms.TypedMultipleChoiceField(
            choices=[(pk, each.name) for pk, each in characters.items()],
            coerce=characters.get,
            label="Who attends",
            required=False,
            widget=forms.CheckboxSelectMultiple,
            initial=present if session else list(characters),
            help_text="Only they get the stipend, XP and loot. You can change this during play.",
        )
        if session:
            self.initial = {"title": session.title, "planned_for": session.planned_for}


class DeadlineForm(forms.Form):
    shore_leave_ends = MomentField(
        required=False, help_text="In your time zone. Left blank, it lasts until you close it."
    )


class NextForm(DeadlineForm):
    continued = forms.BooleanField(
        label="To be continued",
        required=False,
        help_text="Pay out with no shore leave: nothing evaporates or heals, and the next "
        "session has no stipend.",
    )


class LogForm(forms.Form):
    division = forms.ChoiceField(
        label="Divide the loot", choices=Division, widget=forms.RadioSelect
    )

    def __init__(self, session: Session, **kwargs: Any) -> None:
        super().__init__(initial={"division": session.division}, **kwargs)
        self.fields["strike"] = forms.TypedMultipleChoiceField(
            label="Logged so far",
            help_text="Tick anything that should be struck out.",
            choices=[(award.pk, award.label) for award in session.awards.all()],
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )


class ShareForm(forms.Form):
    xp_share = forms.ChoiceField(label="XP share", choices=Share, required=False)
    loot_share = forms.ChoiceField(label="Loot share", choices=Share, required=False)
    loot_by_hand = MoneyField(label="Loot", required=False)

    def __init__(self, attendance: Attendance, **kwargs: Any) -> None:
        initial = forms.model_to_dict(attendance)
        super().__init__(prefix=f"share-{attendance.character_id}", initial=initial, **kwargs)
        self.character = attendance.character

    @property
    def share(self) -> dict[str, Any]:
        """Someone who joined after the page was opened has no fields in it, and keeps theirs."""
        sent = self.cleaned_data
        if not (sent["xp_share"] and sent["loot_share"]):
            return {}
        return sent | {"loot_by_hand": sent["loot_by_hand"] or 0}


class ReportForms:
    """The forms of the page that ends or corrects a session, validated together."""

    def __init__(self, me: Member, session: Session, data: QueryDict | None) -> None:
        game = games.get(me.campaign.game)
        if data is not None and (more := f"{data.get('more')}-TOTAL_FORMS") in data:
            data, rows = data.copy(), str(data[more])[:3]
            data[more] = str(min(MOST_ROWS, int(rows) + 1 if rows.isdecimal() else 1))
        self.ending = game.EndingForm(data=data, initial=session.ending)
        self.log = LogForm(session, data=data)
        self.next = None if session.is_paid else NextForm(data=data)
        self.shares = [ShareForm(each, data=data) for each in attendances_of(session)]
        self.awards = {kind: _rows(form, kind, data) for kind, form in game.AWARD_FORMS.items()}
        self.finds = _rows(FoundItemForm, "find", data, extra=0, me=me)
        self.rows = [*self.awards.values(), self.finds]

    @property
    def problems(self) -> list[str]:
        singles = filter(None, [self.ending, self.log, *self.shares, self.next])
        return [
            *problems(*singles, *(row for rows in self.rows for row in rows)),
            *(error for rows in self.rows for error in rows.non_form_errors()),
        ]

    def is_valid(self) -> bool:
        return self.log.is_bound and not self.problems

    @property
    def report(self) -> Report:
        return Report(
            ending=self.ending.cleaned_data,
            shares={form.character.pk: form.share for form in self.shares},
            add=[row.award for rows in self.awards.values() for row in rows if row.has_changed()],
            finds=[row.cleaned_data for row in self.finds if row.has_changed()],
            **self.log.cleaned_data,
        )


def _rows(form: Any, prefix: str, data: QueryDict | None, extra: int = 1, **kwargs: Any) -> Any:
    rows = forms.formset_factory(
        form, extra=extra, max_num=MOST_ROWS, absolute_max=MOST_ROWS + 1, validate_max=True
    )
    rows.title = form.title  # type: ignore[attr-defined]
    return rows(data, prefix=prefix, form_kwargs=kwargs)


class FarewellForm(forms.Form):
    status = forms.ChoiceField(
        label="What happened",
        choices=[(Status.DEAD, "They died"), (Status.RETIRED, "They retired")],
        widget=forms.RadioSelect,
    )
    epitaph = forms.CharField(max_length=200, required=False, help_text="For the memorial.")

    def __init__(self, me: Member, character: Character, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["heir"] = heir = who(me, "Everything goes to", "The crew purse and locker")
        heir.queryset = me.campaign.characters.active().exclude(pk=character.pk)
