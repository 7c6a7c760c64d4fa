"""What the shared apps need from a game to give it homebrew."""

from collections.abc import Collection
from typing import Any, Protocol

from rules.game import Game
from rules.homebrew.changes import Changes
from rules.homebrew.definitions import Kinds
from rules.parsing import Json


class ChangeableGame(Game, Protocol):
    """A game whose catalogues a campaign can add to, and hide entries of."""

    content: Any
    """Its catalogues as one value, which only the game and its definitions look inside."""
    homebrew_kinds: Kinds
    hideable: Collection[str]
    """The keys of the `catalogues` whose entries a GM can hide."""
    can_be_emptied: Collection[str]
    """Those of them that can have every entry hidden, because nothing has to choose from them."""
    sample_build: Json
    """A plain character to try an entry on, in a campaign that has none yet."""

    def with_changes(self, changes: Changes) -> "ChangeableGame":
        """Return the book's game with these changes, or raise `BadAddition`."""
