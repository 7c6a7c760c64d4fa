"""What games and higher apps plug into characters."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from django.dispatch import Signal
from rest_framework.fields import Field

from campaign.characters.models import Draft
from campaign.core.export.checks import FieldCheck
from campaign.crews.models import Campaign, Member
from campaign.pictures.faces import Face
from rules.parsing import Json


class GameCharacters(NamedTuple):
    """What an import needs to know about one game's characters."""

    check_imported_build: FieldCheck
    highest_level: int = 1
    check_imported_draft: Callable[[Draft], None] | None = None
    """None for a game whose builder keeps no draft."""
    without_its_dice: Callable[[Json], Json] = lambda build: build
    """Returns a build as it can stand in a campaign that never saw its dice rolled."""


GAMES: dict[str, GameCharacters] = {}

FACES: dict[str, Callable[[Json, int], Face]] = {}
"""By game, what turns a build and a seed into a face."""

API_FIELDS: dict[str, Field] = {}  # type: ignore[type-arg]
"""The fields that other apps add to a character in the API, by name."""

got_player = Signal()
"""Sent inside locked() when a `character` is made for a player or handed to one, `by` a member."""

levelled_up = Signal()
"""Sent inside locked() when a `character` has gained a level, with any `notice` to its player."""

rolled_back = Signal()
"""Sent inside locked() when a `character` has gone back to an earlier build."""


class Fights(Protocol):
    """What a character's sheet needs from the combat tracker."""

    def is_in_running_fight(self, campaign: Campaign, kind: str, pk: int) -> bool:
        """Say whether this row is fighting now. Its `kind` is "character" or "item"."""

    def add_to_log(self, text: str, by: Member) -> None:
        """Write a line in the table's log, for everyone to read."""


fights: Fights
"""Set by `combat`."""
