"""The bases of a game's forms for choosing goods and for describing a homebrew ware."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms

from campaign.crews.models import Member
from rules.catalogue import Entry, words
from rules.game import Game
from rules.goods import Listing
from rules.parsing import Json
from rules.registry import GAMES


class GoodsForm(forms.Form):
    """Asks for whatever other `details` a listing's goods need."""

    def __init__(self, me: Member, listing: Listing, **kwargs: Any) -> None:
        super().__init__(**kwargs)

    @property
    def details(self) -> Json:
        """What was chosen, to be added to the listing's goods."""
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
        """The game's own goods that the ware works as, if any."""
        raise NotImplementedError

    def typed(self, goods: Json) -> Json:
        """Return the text for each field that would give these goods."""
        raise NotImplementedError


class WorksAsForm(WareForm):
    """A ware that borrows the rules of something in the shop."""

    headings = {"like": ("works as", "like", "based on")}
    kinds: tuple[str, ...]
    like = forms.CharField(label="Works as", required=False)

    def originals(self) -> Iterable[tuple[Entry, Json]]:
        """Return the entry and the goods of each thing that can be named, even if it is hidden."""
        listings = (*self.game.listings, *GAMES[self.game.key].listings)
        return [(each.entry, each.goods) for each in listings if each.price]

    def clean_like(self) -> Json:
        """Return the goods of the shop's listing that was named, or none for a blank."""
        if not (wanted := words(self.cleaned_data["like"])):
            return {}
        for entry, goods in self.originals():
            if goods["kind"] in self.kinds and wanted in (words(entry.name), words(entry.key)):
                return goods
        raise forms.ValidationError(str(self.fields["like"].help_text))

    @property
    def goods(self) -> Json:
        goods: Json = self.cleaned_data["like"]
        return goods

    def typed(self, goods: Json) -> Json:
        return {"like": self.game.quote(goods, ()).name}
