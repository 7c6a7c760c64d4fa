"""One app for each game, holding what only that game has.

Shared pages reach it by its key: its forms through `get`, its templates under `games/<key>/`, and
its routes in the URL namespace `<key>`.
"""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, Protocol, cast

from django import forms

from rules.parsing import Json


class AwardForm(forms.Form):
    """Logs one kind of award. Its fields are named as the game's rules name them."""

    kind: str
    title: str

    @property
    def award(self) -> Json:
        return {"kind": self.kind, **self.cleaned_data}


class GameForms(Protocol):
    AWARD_FORMS: Mapping[str, type[AwardForm]]
    EndingForm: type[forms.Form]
    GoodsForm: Any
    """Takes a `listing`, and asks for whatever else its goods need."""


def get(key: str) -> GameForms:
    return cast(GameForms, import_module(f"campaign.games.{key}.forms"))
