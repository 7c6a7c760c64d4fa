"""The forms of the page that ends or corrects a session."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaign.characters.models import Character
from campaign.core.forms import MoneyField, changed_values, data_if_sent, error_list, track_changes
from campaign.crews.models import Member
from campaign.market.forms.grants import FoundItemForm
from campaign.sessions import hooks
from campaign.sessions.forms.loose_ends import LooseEndForms
from campaign.sessions.forms.planning import DeadlineForm
from campaign.sessions.models import Attendance, Award, Division, Session, Share
from campaign.sessions.services.payout import attendances_of, loans_due
from campaign.sessions.services.reports import Report

MOST_ROWS = 30


class NextForm(DeadlineForm):
    """Asks what follows the session: a shore leave and its deadline, or another session."""

    continued = forms.BooleanField(
        label="To be continued",
        required=False,
        help_text="Pay out with no shore leave: nothing evaporates or heals, and the next "
        "session has no stipend.",
    )


class LogForm(forms.Form):
    """Asks how to divide the loot and, in a correction, whether to take back levels."""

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
        if session.is_paid and session.campaign.rules.levels:
            self.fields["take_back_levels"] = forms.BooleanField(
                label="Take back any level that the XP no longer earns",
                required=False,
                initial=True,
                help_text="The character goes back to its last build before that level.",
            )


class LoggedAwardForm(forms.Form):
    """Asks whether to keep an award that is already logged. One that the page lacked is kept."""

    awarded = forms.BooleanField(required=False, initial=True)

    def __init__(self, award: Award, data: QueryDict | None) -> None:
        prefix = f"logged-{award.pk}"
        super().__init__(data_if_sent(data, prefix), prefix=prefix)
        self.award = award
        self.fields["awarded"].label = award.label


class ShareForm(forms.Form):
    """Asks whether one character attended, and for what share of the XP and loot."""

    attended = forms.BooleanField(required=False)
    xp_share = forms.ChoiceField(label="XP share", choices=Share, required=False)
    loot_share = forms.ChoiceField(label="Loot share", choices=Share, required=False)
    loot_by_hand = MoneyField(label="Loot", required=False)

    def __init__(self, attendance: Attendance, data: QueryDict | None) -> None:
        initial = forms.model_to_dict(attendance) | {"attended": bool(attendance.pk)}
        prefix = f"share-{attendance.character_id}"
        super().__init__(data_if_sent(data, prefix), prefix=prefix, initial=initial)
        self.character = attendance.character
        self.fields["attended"].label = self.character.name
        if not self.character.campaign.rules.levels:
            del self.fields["xp_share"]
        if not self.character.campaign.has_money:
            del self.fields["loot_share"], self.fields["loot_by_hand"]

    def clean(self) -> None:
        """Ignore a bad amount of loot, unless loot is being divided by hand."""
        if self.data.get("division") != Division.HAND:
            self.errors.pop("loot_by_hand", None)  # The field is out of sight.

    @property
    def share(self) -> dict[str, Any]:
        """What was edited, as `Report.shares` holds it."""
        blank = {"xp_share": Share.FULL, "loot_share": Share.FULL, "loot_by_hand": 0}
        changed = changed_values(self) if self.is_bound else {}
        if changed and not self.cleaned_data["attended"]:  # Its shares are out of sight.
            return {"attended": False} if "attended" in changed else {}
        return {name: value or blank[name] for name, value in changed.items()}


class ReportForms:
    """The forms of the page that ends or corrects a session, validated together."""

    def __init__(self, me: Member, session: Session, data: QueryDict | None) -> None:
        game = hooks.GAMES[me.campaign.game]
        has_leave = me.campaign.rules.evaporates
        self.ending = track_changes(game.ending_form(data=data, initial=session.ending))
        self.log = track_changes(LogForm(session, data=data))
        self.logged = [track_changes(LoggedAwardForm(each, data)) for each in session.awards.all()]
        self.next = NextForm(data=data) if has_leave and not session.is_paid else None
        self.loose_ends = None if session.is_paid else LooseEndForms(me, data)
        dead = [form.character for form in self.loose_ends.deaths] if self.loose_ends else []
        absent = me.campaign.characters.active().exclude(attendances__session=session)
        self.shares = []
        for each in (*attendances_of(session), *(Attendance(character=c) for c in absent)):
            if each.character in dead:
                each.loot_share = Share.NONE
            self.shares.append(track_changes(ShareForm(each, data)))
        usual = game.award_forms[0]  # Only this kind of award starts with a row to fill in.
        self.awards = {usual.kind: _formset_of(usual, usual.kind, data, extra=1, session=session)}
        for form in (*game.award_forms[1:], hooks.rewards.form):
            self.awards[form.kind] = _formset_of(form, form.kind, data, session=session)
        self.finds = _formset_of(FoundItemForm, "find", data, me=me)
        self.rows = [*self.awards.values(), self.finds]

    @property
    def problems(self) -> list[str]:
        """Every error on the page, each saying where it is."""
        return [
            *error_list(*filter(None, [self.ending, self.log, self.next])),
            *(f"{rows.title} › {said}" for rows in self.rows for said in error_list(*rows)),
            *(f"{form.character} › {said}" for form in self.shares for said in error_list(form)),
            *(error for rows in self.rows for error in rows.non_form_errors()),
        ]

    @property
    def left_out(self) -> list[Character]:
        """The characters who are not ticked as attending."""
        return [form.character for form in self.shares if not form["attended"].value()]

    def is_valid(self) -> bool:
        return self.log.is_bound and not self.problems

    @property
    def report(self) -> Report:
        """What was edited on the page, as a `Report`."""
        takes_back = self.log.cleaned_data.get("take_back_levels", False)
        return Report(
            ending=changed_values(self.ending),
            shares={form.character.pk: form.share for form in self.shares if form.share},
            add=[row.award for rows in self.awards.values() for row in rows if row.has_changed()],
            finds=[row.cleaned_data for row in self.finds if row.has_changed()],
            strike=[form.award.pk for form in self.logged if not form["awarded"].value()],
            **changed_values(self.log) | {"take_back_levels": takes_back},
        )


class Row(forms.Form):
    """A base for a form in a formset, which is ignored until something is entered in it."""

    def has_changed(self) -> bool:
        """Say whether anything was entered. Clearing a default does not count."""
        return any(self[name].data for name in self.changed_data)


def _formset_of(
    form: Any, prefix: str, data: QueryDict | None, extra: int = 0, **kwargs: Any
) -> Any:
    """Return a formset of this form, in which empty rows are ignored."""
    row = type(form.__name__, (Row, form), {})
    rows: Any = forms.formset_factory(
        row, extra=extra, max_num=MOST_ROWS, absolute_max=MOST_ROWS + 1, validate_max=True
    )
    rows.title = form.title
    return rows(data_if_sent(data, prefix), prefix=prefix, form_kwargs=kwargs)
