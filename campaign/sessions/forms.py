from collections.abc import Collection
from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils import timezone

from campaign import games
from campaign.characters.models import Character, Status
from campaign.combat.models import Fight
from campaign.combat.services import unawarded
from campaign.core.forms import MomentField, MoneyField, changes, editing, problems
from campaign.crews.models import Member
from campaign.market.forms import FoundItemForm, who
from campaign.sessions.models import Answer, Attendance, Division, Session, Share, State
from campaign.sessions.services.payout import attendances_of, loans_due
from campaign.sessions.services.reports import Report, unrecorded_deaths
from rules.fights.scene import Offer

MOST_ROWS = 30


class PlanForm(forms.Form):
    title = forms.CharField(max_length=120)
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
        if session.is_paid and session.campaign.rules.levels:
            self.fields["take_back_levels"] = forms.BooleanField(
                label="Take back any level that the XP no longer earns",
                required=False,
                initial=True,
                help_text="The character goes back to its last build before that level.",
            )
        self.fields["strike"] = forms.TypedMultipleChoiceField(
            label="Logged so far: tick only what should be struck out",
            choices=[(award.pk, award.label) for award in session.awards.all()],
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )


class ShareForm(forms.Form):
    attended = forms.BooleanField(required=False)
    xp_share = forms.ChoiceField(label="XP share", choices=Share, required=False)
    loot_share = forms.ChoiceField(label="Loot share", choices=Share, required=False)
    loot_by_hand = MoneyField(label="Loot", required=False)

    def __init__(self, attendance: Attendance, data: QueryDict | None) -> None:
        initial = forms.model_to_dict(attendance) | {"attended": bool(attendance.pk)}
        prefix = f"share-{attendance.character_id}"
        super().__init__(_if_sent(data, prefix), prefix=prefix, initial=initial)
        self.character = attendance.character
        self.fields["attended"].label = self.character.name
        if not self.character.campaign.rules.levels:
            del self.fields["xp_share"]
        if not self.character.campaign.has_money:
            del self.fields["loot_share"], self.fields["loot_by_hand"]

    def clean(self) -> None:
        if self.data.get("division") != Division.HAND:
            self.errors.pop("loot_by_hand", None)  # The field is out of sight.

    @property
    def share(self) -> dict[str, Any]:
        blank = {"xp_share": Share.FULL, "loot_share": Share.FULL, "loot_by_hand": 0}
        changed = changes(self) if self.is_bound else {}
        if changed and not self.cleaned_data["attended"]:  # Its shares are out of sight.
            return {"attended": False} if "attended" in changed else {}
        return {name: value or blank[name] for name, value in changed.items()}


class DeathForm(forms.Form):
    """Asks about a character whom the rules hold dead."""

    record = forms.ChoiceField(
        choices=[("yes", "Record the death"), ("no", "Decide later")], widget=forms.RadioSelect
    )

    def __init__(
        self, me: Member, character: Character, dead: list[Character], **kwargs: Any
    ) -> None:
        super().__init__(prefix=f"death-{character.pk}", **kwargs)
        self.character = character
        self.fields["record"].label = f"{character} is dead by the rules"
        self.fields["record"].error_messages["required"] = "Record the death, or decide later."
        self.fields["heir"] = heir_field(me, besides=dead)


class RunningFightForm(forms.Form):
    leave = forms.BooleanField(error_messages={"required": "Tick this, or finish the fight."})

    def __init__(self, fight: Fight, **kwargs: Any) -> None:
        super().__init__(prefix=f"running-{fight.pk}", **kwargs)
        self.fight = fight
        self.fields["leave"].label = f"Leave “{fight}” running"
        if fight.campaign.rules.evaporates:
            self.fields["leave"].help_text = "Nobody in it heals when shore leave closes."


class OffersForm(forms.Form):
    """A finished fight's XP. One from before this session may have been logged by hand."""

    shown = forms.BooleanField(initial=True, widget=forms.HiddenInput)

    def __init__(self, fight: Fight, offers: list[Offer], data: QueryDict | None) -> None:
        prefix = f"fight-{fight.pk}"
        super().__init__(_if_sent(data, prefix), prefix=prefix)
        self.fight = fight
        is_recent = fight.steps.filter(era=fight.campaign.era).exists()
        self.fields["offers"] = forms.TypedMultipleChoiceField(
            label=fight.name if is_recent else f"{fight}, from before this session",
            choices=[(at, offer.label) for at, offer in enumerate(offers)],
            initial=[at for at, offer in enumerate(offers) if offer.suggested and is_recent],
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )


class LooseEndForms:
    """What ending a session asks about: deaths, a running fight, and XP that was not awarded."""

    def __init__(self, me: Member, data: QueryDict | None) -> None:
        dead = unrecorded_deaths(me.campaign)
        fight = me.campaign.fights.running().first()
        self.deaths = [DeathForm(me, character, dead, data=data) for character in dead]
        self.running = RunningFightForm(fight, data=data) if fight else None
        self.fights = [OffersForm(*each, data) for each in unawarded(me).items()]
        self.is_sent = data is not None

    @property
    def problems(self) -> list[str]:
        unseen = [form.fight for form in self.fights if self.is_sent and not form.is_bound]
        return [
            *problems(*filter(None, [*self.deaths, self.running, *self.fights])),
            *(
                f"{fight} has finished since this page opened. Check its awards."
                for fight in unseen
            ),
        ]

    @property
    def heirs(self) -> dict[Character, Character | None]:
        """By each character whose death is to be recorded."""
        recorded = [form for form in self.deaths if form.cleaned_data["record"] == "yes"]
        return {form.character: form.cleaned_data["heir"] for form in recorded}

    @property
    def offers(self) -> dict[int, list[int]]:
        return {f.fight.pk: f.cleaned_data["offers"] for f in self.fights if f.is_valid()}


class ReportForms:
    """The forms of the page that ends or corrects a session, validated together."""

    def __init__(self, me: Member, session: Session, data: QueryDict | None) -> None:
        game = games.get(me.campaign.game)
        has_leave = me.campaign.rules.evaporates
        self.ending = editing(game.EndingForm(data=data, initial=session.ending))
        self.log = editing(LogForm(session, data=data))
        self.next = NextForm(data=data) if has_leave and not session.is_paid else None
        self.loose_ends = None if session.is_paid else LooseEndForms(me, data)
        dead = [form.character for form in self.loose_ends.deaths] if self.loose_ends else []
        absent = me.campaign.characters.active().exclude(attendances__session=session)
        self.shares = []
        for each in (*attendances_of(session), *(Attendance(character=c) for c in absent)):
            if each.character in dead:
                each.loot_share = Share.NONE
            self.shares.append(editing(ShareForm(each, data)))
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

    @property
    def left_out(self) -> list[Character]:
        return [form.character for form in self.shares if not form["attended"].value()]

    def is_valid(self) -> bool:
        return self.log.is_bound and not self.problems

    @property
    def report(self) -> Report:
        takes_back = self.log.cleaned_data.get("take_back_levels", False)
        return Report(
            ending=changes(self.ending),
            shares={form.character.pk: form.share for form in self.shares if form.share},
            add=[row.award for rows in self.awards.values() for row in rows if row.has_changed()],
            finds=[row.cleaned_data for row in self.finds if row.has_changed()],
            **changes(self.log) | {"take_back_levels": takes_back},
        )


def _if_sent(data: QueryDict | None, prefix: str) -> QueryDict | None:
    """Return the data, unless it comes from a page that was too old to have this form."""
    return data if data and any(f"{prefix}-" in name for name in data) else None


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
        self.fields["heir"] = heir_field(me, besides=[character])


def heir_field(me: Member, besides: list[Character]) -> forms.ModelChoiceField[Character]:
    if me.campaign.has_money:
        field = who(me, "Everything goes to", "The crew purse and locker")
    else:
        field = who(me, "Their things go to", "The crew locker")
    field.queryset = me.campaign.characters.active().exclude(pk__in=[each.pk for each in besides])
    return field
