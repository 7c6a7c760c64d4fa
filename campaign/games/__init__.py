"""One app for each game, holding what only that game has.

Shared pages reach it by its key: its forms through `get`, its part in a session through `upkeep`,
what it adds to the story through `lore`, its templates under `games/<key>/`, and its routes in the
URL namespace `<key>`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Protocol, cast

from django.forms import Form

if TYPE_CHECKING:  # This package is imported before any model can be.
    from campaign.characters.models import Character
    from campaign.crews.models import Campaign, Member
    from campaign.games import forms as base
    from campaign.market.models import Item
    from campaign.sessions.models import Session
    from rules.catalogue import Entry


class GameForms(Protocol):
    """The names in a game's `forms` module. `campaign.games.forms` has their base classes."""

    AWARD_FORMS: Mapping[str, type[base.AwardForm]]
    EndingForm: type[Form]
    OptionsForm: type[Form]
    GoodsForm: type[base.GoodsForm]
    WareForm: type[base.WareForm]


class Upkeep(Protocol):
    """What a game with shore leave does when a session opens, and when its shore leave closes.

    Each function is called under the campaign's lock.
    """

    def orders(self, campaign: Campaign) -> Mapping[str, str]:
        """Its own kinds of standing order, with their labels."""

    def fill(self, kind: str, owner: Character | None, by: Member) -> str: ...

    def arrive(self, session: Session, character: Character, by: Member) -> None:
        """The character has joined a session that has opened. A repeat does nothing."""

    def depart(self, session: Session, character: Character, by: Member) -> None:
        """Undo that."""

    def close(self, session: Session, losses: Mapping[Character, int]) -> None: ...

    def stories(self, session: Session) -> Mapping[Character, Sequence[str]]:
        """For the recap. Each follows its character's name."""


class Lore:
    """What a game adds to the journal and to search. Its app's `lore` module can replace these."""

    def page_of(self, item: Item) -> str:
        return item.get_absolute_url()

    def bestiary(self, campaign: Campaign) -> Iterable[tuple[Entry, str]]:
        """The GM's own enemies, each with its address."""
        return ()

    def grudges(self, campaign: Campaign) -> Sequence[tuple[Character, str]]:
        """The enemies that the game's own rules have made, and whose they are."""
        return ()


@cache
def lore(key: str) -> Lore:
    module = f"campaign.games.{key}.lore"
    return cast(Lore, import_module(module)) if find_spec(module) else Lore()


def upkeep(key: str) -> Upkeep:
    return cast(Upkeep, import_module(f"campaign.games.{key}.upkeep"))


def library(campaign: Campaign) -> Mapping[str, Any]:
    """What the game's fights can draw on, where its app has a `library` module."""
    module = f"campaign.games.{campaign.game}.library"
    return import_module(module).of(campaign) if find_spec(module) else {}


def get(key: str) -> GameForms:
    return cast(GameForms, import_module(f"campaign.games.{key}.forms"))
