from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.core.forms import changes, editing, name_field, tick
from campaign.crews.models import Member
from rules.errors import Conflict, Invalid
from rules.expressions import MOST_CHARACTERS
from rules.fights import play
from rules.fights.moves import Ask, Choice, Move, Number, Option, Outlook, Several, Tick
from rules.fights.scene import Offer
from rules.parsing import Json

GONE = {"invalid_choice": "That is not on offer now. Choose again."}


def offer_secrecy(form: forms.Form, me: Member) -> None:
    if me.is_gm:
        form.fields["secret"] = tick("Roll in secret")


class DiceForm(forms.Form):
    expression = forms.CharField(
        label="What to roll",
        max_length=MOST_CHARACTERS,
        widget=forms.TextInput(
            {
                "placeholder": "2d6+1, d6 x 100, 4d6d1, 2d6!",
                "autocapitalize": "off",
                "autocomplete": "off",
            }
        ),
    )
    label = name_field("What for")

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        offer_secrecy(self, me)


class FightForm(forms.Form):
    name = name_field("Name")


class StageForm(FightForm):
    move = forms.SlugField(max_length=40)
    ask = forms.SlugField(max_length=40)
    option = forms.SlugField(max_length=80)


class OffersForm(forms.Form):
    def __init__(self, offers: Sequence[Offer], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["chosen"] = forms.TypedMultipleChoiceField(
            label="The defeated",
            choices=[(at, each.label) for at, each in enumerate(offers)],
            initial=[at for at, each in enumerate(offers) if each.suggested],
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )


class MoveForm(forms.Form):
    """The questions of any move. `hints`, from an address, choose among its options."""

    def __init__(self, move: Move, hints: QueryDict, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.move = move
        self.has_outlook = bool(move.outlook)
        for ask in move.asks:
            if type(ask) is Choice and ask.name in hints:
                ask.recall(str(hints[ask.name]))
            self.fields[ask.name] = _field(ask)
            if ask.follows:
                self.fields[ask.name].widget.attrs["data-follows"] = ask.follows
        self.rare = [ask.name for ask in move.asks if ask.rare]
        if move.edits:
            editing(self)

    @property
    def answers(self) -> Json:
        sent = changes(self) if self.move.edits else self.cleaned_data
        asked = {ask.name for ask in self.move.asks}
        return {name: each for name, each in sent.items() if name in asked and each is not None}

    @property
    def is_unfolded(self) -> bool:
        return self.is_bound and bool({*self.rare} & {*self.changed_data})

    def outlook(self) -> Outlook | None:
        """For what is in the form now, or else the reason that it would be refused."""
        if self.errors:
            return None
        try:
            return play.outlook(self.move, self.answers if self.is_bound else {})
        except (Conflict, Invalid) as why:
            return Outlook(problem=str(why))


def _field(ask: Ask) -> forms.Field:
    common: Json = {
        "label": ask.label,
        "help_text": ask.help,
        "initial": ask.initial,
        "required": False,
    }
    match ask:
        case Several():
            choices = [(each.key, each.label) for each in ask.options]
            widget = forms.CheckboxSelectMultiple
            return forms.MultipleChoiceField(
                choices=choices, widget=widget, error_messages=GONE, **common
            )
        case Choice():
            return forms.ChoiceField(choices=_sections(ask.options), error_messages=GONE, **common)
        case Number():
            return forms.IntegerField(min_value=ask.least, max_value=ask.most, **common)
        case Tick():
            return forms.BooleanField(**common)
    return forms.CharField(max_length=80, **common)


def _sections(options: Sequence[Option]) -> list[Any]:
    found: list[Any] = []
    for section, among in groupby(options, lambda each: each.section):
        pairs = [(each.key, each.label) for each in among]
        found += [(section, pairs)] if section else pairs
    return found
