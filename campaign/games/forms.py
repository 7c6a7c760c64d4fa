"""What the games' forms are made from."""

from collections.abc import Mapping
from typing import Any

from django import forms

from campaign.core.forms import MoneyField, WholeNumberField, name_field
from campaign.crews.models import Member
from campaign.sessions.models import Session
from rules import money
from rules.catalogue import words
from rules.game import Game
from rules.goods import Listing
from rules.parsing import Json


class Folded(forms.CheckboxSelectMultiple):
    """Groups of checkboxes, each folded away under its heading."""

    template_name = "forms/folded.html"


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
        return {"kind": self.kind, **self.cleaned_data}


def recipients(label: str) -> forms.Field:
    """For an award form's `characters`."""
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
    amount = WholeNumberField(min_value=1, max_value=10_000_000)
    each = forms.ChoiceField(
        label="Each or shared", choices=[("no", "To share"), ("yes", "Each")], initial="no"
    )
    name = name_field("For")

    def __init__(self, session: Session, **kwargs: Any) -> None:
        super().__init__(session, **kwargs)
        self.fields["amount"].label = session.campaign.xp.unit


class GoodsForm(forms.Form):
    """Asks for whatever other `details` a listing's goods need."""

    def __init__(self, me: Member, listing: Listing, **kwargs: Any) -> None:
        super().__init__(**kwargs)

    @property
    def details(self) -> Json:
        return {key: value for key, value in self.cleaned_data.items() if value}


class WareForm(forms.Form):
    """What a homebrew ware does, as text. Its fields are also the columns of an imported list."""

    headings: Mapping[str, tuple[str, ...]]
    """What a spreadsheet may call each field."""
    example_effects: str

    def __init__(self, game: Game, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.game = game

    @property
    def goods(self) -> Json:
        raise NotImplementedError

    def typed(self, goods: Json) -> Json:
        """The text that would give these goods."""
        raise NotImplementedError


class WorksAsForm(WareForm):
    """A ware that borrows the rules of something in the shop."""

    headings = {"like": ("works as", "like", "based on")}
    kinds: tuple[str, ...]
    like = forms.CharField(label="Works as", required=False)

    def clean_like(self) -> Json:
        if not (wanted := words(self.cleaned_data["like"])):
            return {}
        for listing in self.game.listings:
            is_named = wanted in (words(listing.entry.name), words(listing.entry.key))
            if is_named and listing.price and listing.goods["kind"] in self.kinds:
                return listing.goods
        raise forms.ValidationError(str(self.fields["like"].help_text))

    @property
    def goods(self) -> Json:
        goods: Json = self.cleaned_data["like"]
        return goods

    def typed(self, goods: Json) -> Json:
        return {"like": self.game.quote(goods, ()).name}
