"""What a game plugs into homebrew."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from campaign.crews.models import Campaign, Member
from rules.homebrew.games import ChangeableGame
from rules.parsing import Json


class Impact(NamedTuple):
    """What a change to homebrew would do to one sheet, item or design."""

    name: str
    url: str
    changes: Sequence[tuple[str, str, str]]
    """Each line that would differ: its name, its value now, and its value then."""
    new_faults: Sequence[str] = ()
    """The rules that it would break from then on, which are let stand."""


IMPACTS: list[Callable[[Campaign, ChangeableGame], Iterable[Impact]]] = []
"""Each yields what would change if the campaign had these other rules, besides sheets and items.

It raises `Conflict`, naming the thing, for one that could not exist under them.
"""


class Packable(NamedTuple):
    """A sort of thing besides entries that a pack can hold. Its name tells one from another."""

    title: str
    read: Callable[[Campaign], dict[str, Json]]
    """Returns each that the campaign has, by name, with no ids in it."""
    save: Callable[[str, Json, Member], None]
    """Checks one from a file and saves it under this name, in place of any that has the name."""
    game: str = ""
    """The key of the only game that has them, if there is one."""


PACKABLES: dict[str, Packable] = {}
"""By their keys in a pack's file, which never change."""


def packables_of(campaign: Campaign) -> dict[str, Packable]:
    return {key: each for key, each in PACKABLES.items() if each.game in ("", campaign.game)}
