"""One app for each game, holding what only that game has.

Shared pages reach it by its key: its forms through `get`, its part in a session through `upkeep`,
its templates under `games/<key>/`, and its routes in the URL namespace `<key>`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol, cast

from django import forms

from rules.parsing import Json

if TYPE_CHECKING:  # This package is imported before any model can be.
    from campaign.characters.models import Character
    from campaign.crews.models import Member
    from campaign.sessions.models import Session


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
    """Takes `me` and a `listing`, and asks for whatever other `details` its goods need."""


class Upkeep(Protocol):
    """What a game adds to the opening of a session and the closing of its shore leave.

    Each function is called under the campaign's lock.
    """

    ORDERS: Mapping[str, str]
    """Its own kinds of standing order, with their labels."""

    def fill(self, kind: str, owner: Character | None, by: Member) -> str: ...

    def arrive(self, session: Session, character: Character, by: Member) -> None:
        """The character has joined an open session, and has had its income."""

    def depart(self, session: Session, character: Character, by: Member) -> None:
        """Undo that."""

    def close(self, session: Session, losses: Mapping[Character, int]) -> None: ...

    def stories(self, session: Session) -> Mapping[Character, Sequence[str]]:
        """For the recap. Each follows its character's name."""


def upkeep(key: str) -> Upkeep:
    return cast(Upkeep, import_module(f"campaign.games.{key}.upkeep"))


def get(key: str) -> GameForms:
    return cast(GameForms, import_module(f"campaign.games.{key}.forms"))
