from collections.abc import Collection
from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict

from campaign import games
from campaign.characters.models import Character, Status
from campaign.crews.models import Member
from campaign.forms import MomentField, MoneyField, changes, editing, problems
from campaign.market.forms import FoundItemForm, who
from campaign.sessions.models import Answer, Attendance, Division, Session, Share
from campaign.sessions.payout import attendances_of, loans_due
from campaign.sessions.reports import Report

MOST_ROWS = 30


class PlanForm(forms.Form):
    title = forms.CharField(max_length=120)
    planned_for = MomentField(
        label="When",
        required=False,
        help_text="Optional. In your time zone: everyone else sees it in theirs.",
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


class ReplanForm(PlanForm):
    ticked = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, me: Member, session: Session, **kwargs: Any) -> None:
        present = [each.character_id for each in session.attendances.all()]
        initial = {"attending": present, "ticked": " ".join(map(str, present))}
        super().__init__(me, present, initial=forms.model_to_dict(session) | initial, **kwargs)
        editing(self)

    @property
    def details(self) -> dict[str, Any]:
        """A tick that was left alone follows the session, which may have changed meanwhile."""
        present = {self.characters[str(pk)] for pk in self.initial["attending"]}
        before = {self.characters.get(pk) for pk in self.cleaned_data["ticked"].split()}
        after = set(self.cleaned_data["attending"])
        return changes(self) | {"attending": (present - (before - after)) | (after - before)}


class ReplyForm(forms.Form):
    answer = forms.ChoiceField(choices=Answer)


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
        if not session.campaign.has_money:
            del self.fields["division"]
        if session.loans_first or loans_due(session):
            self.fields["loans_first"] = forms.BooleanField(
                label="Pay the ship first",
                required=False,
                initial=any(session.loans_first.values()),
                help_text="What is due on the crew's loans comes off the top.",
            )
        self.fields["strike"] = forms.TypedMultipleChoiceField(
            label="Logged so far: tick only what should be struck out",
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
        if not self.character.campaign.rules.levels:
            del self.fields["xp_share"]

    def clean(self) -> None:
        if self.data.get("division") != Division.HAND:
            self.errors.pop("loot_by_hand", None)  # The field is out of sight.

    @property
    def share(self) -> dict[str, Any]:
        blank = {"xp_share": Share.FULL, "loot_share": Share.FULL, "loot_by_hand": 0}
        return {name: value or blank[name] for name, value in changes(self).items()}


class ReportForms:
    """The forms of the page that ends or corrects a session, validated together."""

    def __init__(self, me: Member, session: Session, data: QueryDict | None) -> None:
        game, has_leave = games.get(me.campaign.game), me.campaign.rules.evaporates
        self.ending = editing(game.EndingForm(data=data, initial=session.ending))
        self.log = editing(LogForm(session, data=data))
        self.next = NextForm(data=data) if has_leave and not session.is_paid else None
        self.shares = [
            editing(ShareForm(each, data=data))
            for each in attendances_of(session)
            if me.campaign.has_money
        ]
        self.awards = {
            kind: _rows(form, kind, data, session=session)
            for kind, form in game.AWARD_FORMS.items()
        }
        self.finds = _rows(FoundItemForm, "find", data, extra=0, me=me)
        self.rows = [*self.awards.values(), self.finds]

    @property
    def problems(self) -> list[str]:
        return [
            *problems(*filter(None, [self.ending, self.log, self.next])),
            *(f"{rows.title} › {said}" for rows in self.rows for said in problems(*rows)),
            *(f"{form.character} › {said}" for form in self.shares for said in problems(form)),
            *(error for rows in self.rows for error in rows.non_form_errors()),
        ]

    def is_valid(self) -> bool:
        return self.log.is_bound and not self.problems

    @property
    def report(self) -> Report:
        return Report(
            ending=changes(self.ending),
            shares={form.character.pk: form.share for form in self.shares},
            add=[row.award for rows in self.awards.values() for row in rows if row.has_changed()],
            finds=[row.cleaned_data for row in self.finds if row.has_changed()],
            **changes(self.log),
        )


class Row(forms.Form):
    def has_changed(self) -> bool:
        """A row is ignored until something is entered in it. Clearing a default is not that."""
        return any(self[name].data for name in self.changed_data)


def _rows(form: Any, prefix: str, data: QueryDict | None, extra: int = 1, **kwargs: Any) -> Any:
    row = type(form.__name__, (Row, form), {})
    rows: Any = forms.formset_factory(
        row, extra=extra, max_num=MOST_ROWS, absolute_max=MOST_ROWS + 1, validate_max=True
    )
    rows.title = form.title
    return rows(data, prefix=prefix, form_kwargs=kwargs)


class FenceForm(forms.Form):
    amount = MoneyField(label="What the buyer pays")


class FarewellForm(forms.Form):
    status = forms.ChoiceField(
        label="What happened",
        choices=[(Status.DEAD, "They died"), (Status.RETIRED, "They retired")],
        widget=forms.RadioSelect,
    )
    epitaph = forms.CharField(max_length=200, required=False, help_text="For the memorial.")

    def __init__(self, me: Member, character: Character, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["heir"] = heir = who(
            me,
            *(
                ("Everything goes to", "The crew purse and locker")
                if me.campaign.has_money
                else ("Their things go to", "The crew locker")
            ),
        )
        heir.queryset = me.campaign.characters.active().exclude(pk=character.pk)
