"""The forms that log an award, on which each game builds its own."""

from typing import Any

from django import forms

from campaign.core.forms import MoneyField, WholeNumberField, name_field
from campaign.core.limits import MOST_XP_AT_ONCE
from campaign.sessions.models import Session
from rules import money
from rules.parsing import Json


class AwardForm(forms.Form):
    """Logs one kind of award. Its fields are named as the game's rules name them."""

    kind: str
    title: str

    def __init__(self, session: Session, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if field := self.fields.get("characters"):
            party = [each.character for each in session.attendances.select_related("character")]
            field.choices = [  # type: ignore[attr-defined]
                (each.pk, each.name if each.is_active else f"{each} ({each.status})")
                for each in party
            ]

    @property
    def award(self) -> Json:
        """What was entered, as the game's rules read an award."""
        return {"kind": self.kind, **self.cleaned_data}


def recipients(label: str) -> forms.Field:
    """Return the field in which an award form asks which attendees share it."""
    return forms.TypedMultipleChoiceField(
        label=f"{label} (tick nobody for everyone)",
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


class LootForm(AwardForm):
    kind = "loot"
    title = "Loot"
    amount = MoneyField()
    name = name_field("From")

    def __init__(self, session: Session, **kwargs: Any) -> None:
        super().__init__(session, **kwargs)
        self.fields["amount"].label = f"Loot in {session.campaign.coin.unit}"

    def clean_amount(self) -> str:
        if not (amount := self.cleaned_data["amount"]):
            raise forms.ValidationError("Enter more than 0, or leave this empty.")
        return money.decimal(amount)


class BonusForm(AwardForm):
    kind = "xp"
    title = "Bonus XP"
    amount = WholeNumberField(min_value=1, max_value=MOST_XP_AT_ONCE)
    each = forms.ChoiceField(
        label="Each or shared", choices=[("no", "To share"), ("yes", "Each")], initial="no"
    )
    name = name_field("For")

    def __init__(self, session: Session, **kwargs: Any) -> None:
        super().__init__(session, **kwargs)
        self.fields["amount"].label = session.campaign.xp.unit


class FenceForm(forms.Form):
    amount = MoneyField(label="What the buyer pays")
